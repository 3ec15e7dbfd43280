#pragma once

#include "models/core/topologies/parts/circuit.h"

namespace mpesim::topology_rows {

inline constexpr TopologyKind crossbar{
    .name = "crossbar",
    .summary = "Joins any sender to any free receiver at once",
    .interconnect = InterconnectKind::crossbar,
    .switching = circuit,
    .has_formulas = true,
};

}  // namespace mpesim::topology_rows
