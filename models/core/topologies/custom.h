#pragma once

#include "models/core/topologies/parts/wormhole.h"

namespace mpesim::topology_rows {

std::optional<SettingFault> custom_fault(const BusSettings& bus, int nodes);

/// A router's ports are its links, in the order of the list, and then its nodes.
RouterGraph custom_graph(const BusSettings& bus, int nodes);

inline constexpr TopologyKind custom{
    .name = "custom",
    .summary = "Routers joined as bus.links says: a list of pairs, or a BookSim anynet file",
    .interconnect = InterconnectKind::network,
    .reads = {.routers = true, .concentration = true, .links = true},
    .switching = wormhole,
    .layout = squarest_grid,
    .fault = custom_fault,
    .graph = custom_graph,
};

}  // namespace mpesim::topology_rows
