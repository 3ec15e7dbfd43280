#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "models/protocol/interfaces.h"

namespace mpesim {

/// The sockets of a module that meets every node: one hop from each, and one hop to each.
///
/// A plain socket for each node costs too much memory, and binding is quadratic in the width of a
/// multi-socket, so these come in banks.
class SocketArray : public sc_core::sc_module {
 public:
  SocketArray(const sc_core::sc_module_name& name, EventQueue& queue, int nodes);
  ~SocketArray() override;

  /// Joins the next node, counting from 0.
  void attach(tlm::tlm_initiator_socket<>& from_node, tlm::tlm_target_socket<>& to_node);

  Target& from(NodeId node) { return hops_[node.value]->from; }
  Initiator& to(NodeId node) { return hops_[node.value]->to; }

  /// Resets the hops of the first `nodes` nodes.
  void reset(int nodes);

 private:
  struct Hops {
    explicit Hops(EventQueue& queue) : from(queue), to(queue) {}

    Target from;
    ForwardInterface forward{from};
    Initiator to;
    BackwardInterface backward{to};
  };
  struct Bank;

  void start_of_simulation() override;

  std::vector<std::optional<Hops>> hops_;  // In one block, though an interface cannot move.
  std::vector<std::unique_ptr<Bank>> banks_;
  int attached_ = 0;
};

}  // namespace mpesim
