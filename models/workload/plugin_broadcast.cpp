#include "models/workload/plugin_broadcast.h"

#include <fmt/core.h>

#include <algorithm>

namespace mpesim {

Plan PluginBroadcast::ask(const Snapshot& snapshot) {
  // Transfers are checked by the bytes that they bring, so an empty message is planned as one byte.
  Snapshot asked = snapshot;
  asked.size = std::max(call_.size, Bytes{1});
  try {
    const Environment::Proposal proposal = environment_.ask_plugin(call_.algorithm, asked);
    if (const auto* order = std::get_if<std::vector<NodeId>>(&proposal)) {
      check_order(*order, snapshot.group, snapshot.root);
      return {Order(snapshot.group, *order), false, call_.steps.value_or(rippled_steps)};
    }
    schedules_ = schedules_from(std::get<std::vector<Transfer>>(proposal), order_, asked.size);
  } catch (const WrongAlgorithm& wrong) {
    if (!fault_) fault_ = fmt::format("{}: {}", call_.algorithm, wrong.what());
    schedules_ = [](Rank) { return Schedule{}; };
  }
  untaken_.emplace(answers_++, Answer{schedules_, order_.size()});
  return {.barrier = call_.barrier};
}

Schedule PluginBroadcast::take_schedule(Rank rank) {
  const std::uint64_t number = taken_[rank.value]++;
  Answer& answer = untaken_.at(number);
  Schedule schedule = answer.schedules(rank);
  if (--answer.takers_left == 0) untaken_.erase(number);
  return schedule;
}

}  // namespace mpesim
