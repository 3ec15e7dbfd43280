#pragma once

#include "models/core/topologies/parts/wormhole.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind torus{
    .name = "torus",
    .summary = "A mesh whose rows and columns wrap round",
    .interconnect = InterconnectKind::network,
    .reads = {.shape = true, .routers = true},
    .switching = wormhole,
    .layout = [](const BusSettings& bus,
                 int nodes) { return shaped_grid(bus, nodes, /*wraps=*/true); },
    .fault = network_fault,
};

}  // namespace mpesim::topology_rows
