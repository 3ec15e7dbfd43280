#pragma once

#include "models/core/topologies/parts/shaped.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind ring{
    .name = "ring",
    .summary = "Wormhole routers in a ring, with links both ways",
    .interconnect = InterconnectKind::network,
    .reads = {.routers = true, .concentration = true},
    .switching = wormhole,
    .fault = concentration_fault,
    .graph =
        [](const BusSettings& bus, int nodes) {
          return RouterGraph(Lattice({nodes / bus.concentration}, Lattice::Rows::ring),
                             bus.concentration, bus.link_cycles);
        },
};

}  // namespace mpesim::topology_rows
