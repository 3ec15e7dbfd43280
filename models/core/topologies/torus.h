#pragma once

#include "models/core/topologies/parts/shaped.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind torus{
    .name = "torus",
    .summary = "A mesh whose rows and columns wrap round",
    .interconnect = InterconnectKind::network,
    .reads = {.shape = true, .routers = true, .concentration = true},
    .switching = wormhole,
    .layout = [](const BusSettings& bus,
                 int nodes) { return shaped_grid(bus, nodes, /*wraps=*/true); },
    .fault = shape_fault<Lattice::Rows::ring>,
    .graph = shaped_graph<Lattice::Rows::ring>,
};

}  // namespace mpesim::topology_rows
