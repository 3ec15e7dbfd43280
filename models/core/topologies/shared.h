#pragma once

#include "models/core/topologies/parts/circuit.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind shared{
    .name = "shared",
    .summary = "A bus that carries one burst at a time",
    .interconnect = InterconnectKind::bus,
    .switching = circuit,
};

}  // namespace mpesim::topology_rows
