#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "models/collective/problem.h"
#include "models/collective/schedule.h"

namespace mpesim {

/// Every rank's schedule for one problem. Work that the ranks share is done once, in making it.
using Schedules = std::function<Schedule(Rank)>;

/// A closed form, to show beside a simulated result. No result comes from one.
struct Formula {
  std::string text;
  Cycles cycles;
};

/// An algorithm made of single transfers, which start behind a barrier.
struct TransferRule {
  Schedules (*schedules)(const Problem&);

  /// The number of transfers, so that a problem too large to hold is refused at once.
  std::uint64_t (*transfers)(const Problem&);

  /// The time after the barrier on a crossbar. Null if it has no closed form.
  Formula (*formula)(const Problem&) = nullptr;
};

}  // namespace mpesim
