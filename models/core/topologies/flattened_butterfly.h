// Kim, Dally and Abts (2007).
#pragma once

#include "models/core/topologies/parts/shaped.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind flattened_butterfly{
    .name = "flattened_butterfly",
    .summary = "A grid of bus.shape, where a router is linked to all of its row and its column",
    .interconnect = InterconnectKind::network,
    .reads = {.shape = true, .routers = true, .concentration = true},
    .switching = wormhole,
    .layout = [](const BusSettings& bus,
                 int nodes) { return shaped_grid(bus, nodes, /*wraps=*/false); },
    .fault = shape_fault<Lattice::Rows::all_to_all>,
    .graph = shaped_graph<Lattice::Rows::all_to_all>,
};

}  // namespace mpesim::topology_rows
