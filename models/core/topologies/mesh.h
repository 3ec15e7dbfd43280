#pragma once

#include "models/core/topologies/parts/wormhole.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind mesh{
    .name = "mesh",
    .summary = "Wormhole routers in a grid of bus.shape",
    .interconnect = InterconnectKind::network,
    .reads = {.shape = true, .routers = true},
    .switching = wormhole,
    .layout = [](const BusSettings& bus,
                 int nodes) { return shaped_grid(bus, nodes, /*wraps=*/false); },
    .fault = network_fault,
};

}  // namespace mpesim::topology_rows
