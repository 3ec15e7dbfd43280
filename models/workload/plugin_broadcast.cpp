#include "models/workload/plugin_broadcast.h"

#include <fmt/core.h>

namespace mpesim {

Plan PluginBroadcast::ask(const Snapshot& snapshot) {
  try {
    const Environment::Proposal proposal = environment_.ask_plugin(call_.algorithm, snapshot);
    if (const auto* order = std::get_if<std::vector<NodeId>>(&proposal)) {
      check_order(*order, snapshot.group, snapshot.root);
      return {Order(snapshot.group, *order), false, call_.steps.value_or(rippled_steps)};
    }
    schedules_ = schedules_from(std::get<std::vector<Transfer>>(proposal), order_, call_.size);
  } catch (const WrongAlgorithm& wrong) {
    if (!fault_) fault_ = fmt::format("{}: {}", call_.algorithm, wrong.what());
    schedules_ = [](Rank) { return Schedule{}; };
  }
  return {};
}

}  // namespace mpesim
