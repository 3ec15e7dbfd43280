// The same work as sends, receives and computations with explicit dependencies, as in GOAL.

#pragma once

#include "models/collective/problem.h"
#include "models/collective/schedule.h"
#include "models/workload/cursor.h"

namespace mpesim {

/// Each send requires the one before it. Local steps become computations, which take no cycles
/// unless they combine at a cost to `problem`.
Script as_graph(const Schedule& schedule, const Order& order, const Problem* problem = nullptr);

/// Of a script without calls or `wait_any`. Repeats are unrolled, and a wait becomes a computation
/// of no cycles.
Script as_graph(const Script& script);

}  // namespace mpesim
