#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/core/machine.h"
#include "models/deprecated.h"
#include "models/workload/program.h"
#include "models/workload/workload.h"

namespace mpesim {

/// Where a script's messages lie in its node's memory. Those with an offset lie where they say.
/// The others share a buffer for each kind, which is safe as each port serves one at a time.
struct MessageLayout {
  /// An eager message reaches its receive without the port. So on a machine that has those, each
  /// receive that may be posted beside another needs a buffer of its own.
  explicit MessageLayout(const Script& script, const Machine& machine = {});

  /// The buffers of one such instruction, which it takes in turn.
  struct OwnInboxes {
    std::uint32_t place = 0;
    Extent all;
  };

  Extent outbox;
  Extent inbox;
  Extent relay;
  std::vector<OwnInboxes> own_inboxes;  ///< By place.

  /// Where a receive of `size` at `place` lies, when it has been posted `passes` times before.
  Extent inbox_of(std::uint32_t place, Bytes size, std::uint64_t passes) const;

  Bytes end() const { return own_inboxes.empty() ? relay.end() : own_inboxes.back().all.end(); }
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

  /// `id` is the instruction's place, at which it has been posted `passes` times before.
  void post(Processor& core, OperationId id, const Instruction& instruction,
            std::uint64_t passes = 0) const;
  void completed(const Instruction& instruction, const Operation& operation) const;

 private:
  NodeId node_;
  ByteSpan memory_;
  const MessageLayout& layout_;
  DeliveryChecker& deliveries_;
};

}  // namespace mpesim
