#pragma once

#include "models/workload/program.h"
#include "sim/config/keys/point.h"

namespace mpesim {

/// Refuses a program that names a node which is not there, whose Bcasts and collectives disagree
/// between nodes, or that is over a limit. What only running can show is left to the run.
void check_program(Point& point, const Program& program);

}  // namespace mpesim
