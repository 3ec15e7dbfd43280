#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "models/workload/point_to_point.h"
#include "models/workload/unmatched.h"

namespace mpesim {

/// Puts the messages of scripts with dependencies on their NICs. As in LogGOPSim, a message arrives
/// at the NIC with the number that it left by, so its receive must be posted there.
///
/// Where a rank is sent messages on several NICs, no one engine sees them all. They are then
/// matched here, in the order in which they were posted, and each receive is kept until it has one.
class Nics {
 public:
  explicit Nics(const Program& program);

  /// The machine needs NIC 0, and one for each other number that a send names.
  int count() const { return static_cast<int>(named_.size()); }

  /// Receives on different NICs overlap, so each NIC but the first has an inbox after the `layout`.
  Bytes extra_memory_of(NodeId node, const MessageLayout& layout) const;

  void post(Processor& core, const PointToPoint& node, OperationId id, Instruction instruction);

  /// Posts the kept receives that the node's latest sends match. Call it from `Task::after_posts`.
  void after_posts(NodeId sender);

  void list_kept(NodeId node, std::vector<Wait>& waits) const;

 private:
  struct Receive {
    Processor* core;
    const PointToPoint* node;
    OperationId id;
    Instruction instruction;
  };

  struct Receiver {
    std::vector<std::uint8_t> nics;  // Those that are sent to, as named and in ascending order.
    Unmatched<std::uint8_t> sends;
    Unmatched<Receive> receives;
  };

  void post_receive(Processor& core, const PointToPoint& node, OperationId id,
                    Instruction instruction);
  Receive matched(Receive receive, NodeId sender, std::uint8_t nic) const;
  void match_new_sends();

  std::vector<std::uint8_t> named_{0};    // In ascending order.
  std::map<NodeId, Receiver> receivers_;  // Empty if there is one NIC.
  std::multimap<NodeId, Instruction> new_sends_;
  std::multimap<NodeId, Receive> due_;  // By sender.
};

}  // namespace mpesim
