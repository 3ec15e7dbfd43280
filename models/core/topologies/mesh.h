#pragma once

#include "models/core/topologies/parts/shaped.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind mesh{
    .name = "mesh",
    .summary = "Wormhole routers in a grid of bus.shape",
    .interconnect = InterconnectKind::network,
    .reads = {.shape = true, .routers = true, .concentration = true},
    .switching = wormhole,
    .layout = [](const BusSettings& bus,
                 int nodes) { return shaped_grid(bus, nodes, /*wraps=*/false); },
    .fault = shape_fault<Lattice::Rows::line>,
    .graph = shaped_graph<Lattice::Rows::line>,
};

}  // namespace mpesim::topology_rows
