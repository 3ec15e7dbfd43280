// GOAL is the schedule language of LogGOPSim (Hoefler, Schneider and Lumsdaine, 2010).

#pragma once

#include "models/workload/program.h"
#include "sim/config/yaml/source.h"

namespace mpesim {

inline constexpr std::size_t max_goal_mib = 1024;

struct GoalSchedule {
  int ranks = 0;
  Program program;
};

/// Throws BadInput, with the line and the token.
GoalSchedule read_goal(const SharedSource& source);

}  // namespace mpesim
