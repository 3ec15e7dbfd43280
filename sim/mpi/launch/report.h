#pragma once

#include <deque>

#include "sim/experiment/run.h"
#include "sim/mpi/library/process.h"

namespace mpesim::mpi {

/// The figures, tables and warnings of a program that has finished.
void report(Run& run, const World& world, const std::deque<Process>& processes);

}  // namespace mpesim::mpi
