#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "models/platform/node.h"

namespace mpesim {

using MakeInterconnect = std::function<std::unique_ptr<Interconnect>(Context&, int nodes)>;

/// A further NIC for every node: an engine that shares the node's core and memory, and an
/// interconnect that joins those engines alone.
class Rail final : public sc_core::sc_module {
 public:
  Rail(const sc_core::sc_module_name& name, Context& context,
       std::vector<std::optional<Node>>& nodes, const MakeInterconnect& make_interconnect);

  /// Begins a run on the context's machine, once the nodes' memories have been reset.
  void reset();

  const Mpe& engine(NodeId node) const { return nics_[node.value]->mpe; }

 private:
  struct Nic final : sc_core::sc_module {
    Nic(const sc_core::sc_module_name& name, Context& context, Node& node);

    InitiatorSocket from_core;
    tlm::tlm_target_socket<> to_memory;
    Mpe mpe;
  };

  Context& context_;
  std::unique_ptr<Interconnect> bus_;
  StatusRegister status_;
  std::vector<std::optional<Nic>> nics_;
};

}  // namespace mpesim
