#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/collective/transfers.h"
#include "models/workload/call.h"
#include "models/workload/environment.h"

namespace mpesim {

/// A broadcast whose algorithm is a plugin's. A plugin may answer anew for each status, with
/// transfers that the cores then post, and with no barrier the root can be several calls ahead of
/// a late member. So this keeps each answer until every member has taken its part.
class PluginBroadcast {
 public:
  /// All three must outlive this.
  PluginBroadcast(const Call& call, const Order& order, const Environment& environment)
      : call_(call), order_(order), environment_(environment), taken_(order.size()) {}

  /// The plan has no chain if the answer is transfers, or is wrong.
  Plan ask(const Snapshot& snapshot);

  /// In the latest answer that was transfers.
  Schedule schedule_of(Rank rank) const { return schedules_(rank); }

  /// In the oldest of those that this rank has yet to take.
  Schedule take_schedule(Rank rank);

  /// What was wrong with the first wrong answer.
  const std::optional<std::string>& fault() const { return fault_; }

 private:
  struct Answer {
    Schedules schedules;
    int takers_left;
  };

  const Call& call_;
  const Order& order_;
  const Environment& environment_;
  Schedules schedules_;
  std::map<std::uint64_t, Answer> untaken_;  // By their number, from 0.
  std::uint64_t answers_ = 0;
  std::vector<std::uint64_t> taken_;  // How many, by rank.
  std::optional<std::string> fault_;
};

}  // namespace mpesim
