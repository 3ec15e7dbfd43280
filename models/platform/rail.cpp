#include "models/platform/rail.h"

namespace mpesim {

Rail::Nic::Nic(const sc_core::sc_module_name& name, Context& context, Node& node)
    : sc_module(name),
      from_core("cmd", context.queue),
      to_memory("ram"),
      mpe("mpe", context, node.mpe.node()) {
  node.core.add_nic(from_core);
  from_core.bind(mpe.commands);
  to_memory.bind(*node.memory.socket.get_base_export().operator->());
  mpe.memory.bind(to_memory);
}

Rail::Rail(const sc_core::sc_module_name& name, Context& context,
           std::vector<std::optional<Node>>& nodes, const MakeInterconnect& make_interconnect)
    : sc_module(name),
      context_(context),
      bus_(make_interconnect(context, static_cast<int>(nodes.size()))),
      status_("status", context, static_cast<int>(nodes.size())),
      nics_(nodes.size()) {
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    Nic& nic = nics_[id].emplace(nodes[id]->basename(), context, *nodes[id]);
    attach(nic.mpe, *bus_, status_);
  }
}

void Rail::reset() {
  bus_->reset();
  status_.reset();
  for (int id = 0; id < context_.machine.nodes; ++id) {
    // The memory, which each run makes anew, tells only its own socket so.
    nics_[id]->to_memory->invalidate_direct_mem_ptr(0, UINT64_MAX);
    nics_[id]->mpe.reset();
  }
}

}  // namespace mpesim
