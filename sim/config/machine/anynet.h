#pragma once

#include "models/core/bus_settings.h"
#include "sim/config/yaml/source.h"

namespace mpesim {

/// Above any router's number in a config or a file. The largest fat tree has half as many.
inline constexpr int max_listed_routers = 1 << 20;

/// Reads a network file of BookSim 2's `anynet` topology. Each line names a router or a node, and
/// then what it is joined to, each with an optional latency: `router 0 node 0 router 1 15`. A
/// latency between routers holds only in that direction. Throws BadInput.
CustomGraph read_anynet(const SharedSource& source);

}  // namespace mpesim
