#pragma once

#include <optional>
#include <string>

#include "models/collective/transfers.h"
#include "models/workload/call.h"
#include "models/workload/environment.h"

namespace mpesim {

/// A broadcast whose algorithm is a plugin's. A plugin may answer anew for each status, with
/// transfers that the cores then post, so this keeps its latest answer.
class PluginBroadcast {
 public:
  /// All three must outlive this.
  PluginBroadcast(const Call& call, const Order& order, const Environment& environment)
      : call_(call), order_(order), environment_(environment) {}

  /// The plan has no chain if the answer is transfers, or is wrong.
  Plan ask(const Snapshot& snapshot);

  Schedule schedule_of(Rank rank) const { return schedules_(rank); }

  /// What was wrong with the first wrong answer.
  const std::optional<std::string>& fault() const { return fault_; }

 private:
  const Call& call_;
  const Order& order_;
  const Environment& environment_;
  Schedules schedules_;
  std::optional<std::string> fault_;
};

}  // namespace mpesim
