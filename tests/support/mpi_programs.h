// Random programs that MPI guarantees to finish. Call this inside `for_all`.

#pragma once

#include <vector>

#include "tests/support/programs.h"

namespace mpesim::arbitrary {

/// Each node's lines, which end with a wait for everything. A receive has room for only the message
/// that MPI's rules give it, unless any message would do.
std::vector<Lines> legal_mpi_program(int nodes);

}  // namespace mpesim::arbitrary
