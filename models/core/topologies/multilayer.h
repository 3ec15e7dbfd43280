#pragma once

#include "models/core/topologies/parts/circuit.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind multilayer{
    .name = "multilayer",
    .summary = "A bus that carries bus.lanes bursts at a time",
    .interconnect = InterconnectKind::bus,
    .reads = {.lanes = true},
    .switching = circuit,
};

}  // namespace mpesim::topology_rows
