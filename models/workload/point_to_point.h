#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/deprecated.h"
#include "models/workload/program.h"
#include "models/workload/workload.h"

namespace mpesim {

/// Where a script's messages lie in its node's memory. Those with an offset lie where they say.
/// The others share a buffer for each kind, which is safe as each port serves one at a time.
struct MessageLayout {
  explicit MessageLayout(const Script& script);

  Extent outbox;
  Extent inbox;
  Extent relay;

  Bytes end() const { return relay.end(); }
};

/// Shows whether each node received exactly what was sent to it, in whatever order.
class DeliveryChecker {
 public:
  void sent(NodeId from, NodeId to, int tag, ConstByteSpan bytes);
  void received(NodeId from, NodeId to, int tag, ConstByteSpan bytes);
  void too_long(NodeId node, const Operation& message, Bytes room);

  std::optional<std::string> fault() const;

 private:
  std::map<NodeId, std::uint64_t> balances_;  // Digests sent, less digests received.
  std::map<NodeId, std::string> overflows_;
};

/// Turns one node's send, recv and fwd instructions into operations, and accounts for their bytes.
class PointToPoint {
 public:
  PointToPoint(NodeId node, ByteSpan memory, const MessageLayout& layout,
               DeliveryChecker& deliveries)
      : node_(node), memory_(memory), layout_(layout), deliveries_(deliveries) {}

  NodeId node() const { return node_; }
  const MessageLayout& layout() const { return layout_; }

  /// Fills what the node can send from.
  void load(std::uint64_t seed) const;

  void post(Processor& core, OperationId id, const Instruction& instruction) const;
  void completed(const Instruction& instruction, const Operation& operation) const;

 private:
  NodeId node_;
  ByteSpan memory_;
  const MessageLayout& layout_;
  DeliveryChecker& deliveries_;
};

}  // namespace mpesim
