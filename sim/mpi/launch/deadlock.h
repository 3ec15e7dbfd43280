#pragma once

#include <deque>
#include <string>

#include "sim/mpi/library/process.h"

namespace mpesim::mpi {

/// Each stuck rank's call and what it waits for, and then the cycle and any setting that may help.
std::string explain_deadlock(const World& world, const std::deque<Process>& processes,
                             Cycles since);

}  // namespace mpesim::mpi
