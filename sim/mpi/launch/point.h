#pragma once

#include <optional>

#include "sim/experiment/run.h"
#include "sim/mpi/host/executable.h"

namespace mpesim::mpi {

/// Runs the program on each node. It leaves this process fit only to report that, and to end.
/// `output` is the descriptor for its standard output; without one, that is kept as a detail.
void run_point(const Executable& executable, Run& run, std::optional<int> output);

}  // namespace mpesim::mpi
