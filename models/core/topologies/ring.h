#pragma once

#include "models/core/topologies/parts/wormhole.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind ring{
    .name = "ring",
    .summary = "Wormhole routers in a ring, with links both ways",
    .interconnect = InterconnectKind::network,
    .reads = {.routers = true},
    .switching = wormhole,
    .fault = network_fault,
};

}  // namespace mpesim::topology_rows
