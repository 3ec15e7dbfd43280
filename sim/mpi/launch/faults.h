#pragma once

#include "sim/mpi/library/world.h"

namespace mpesim::mpi {

/// From now on, a rank that crashes, or that is running when --timeout's alarm comes, ends the run
/// with its place in the program.
void catch_faults(World& world);
void stop_catching_faults();

}  // namespace mpesim::mpi
