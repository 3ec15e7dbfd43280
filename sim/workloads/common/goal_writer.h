#pragma once

#include <functional>

#include "models/workload/program.h"
#include "sim/common/files.h"

namespace mpesim {

/// Writes LogGOPSim's GOAL text. Each rank's graph has only sends, receives and computations.
void write_goal(int ranks, const std::function<Script(NodeId)>& graph_of, const Sink& sink);

}  // namespace mpesim
