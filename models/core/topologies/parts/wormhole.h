// What the networks share: bursts are cut into packets, which cross a grid of routers.
#pragma once

#include <algorithm>

#include "models/core/topologies/kind.h"

namespace mpesim::topology_rows {

std::string lone_routed_packet(const BusSettings& bus, int words);

inline constexpr Switching wormhole{
    .hops = [](const Grid& layout, NodeId from, NodeId to) { return layout.hops(from, to); },
    .largest_packet = [](Bytes width, int words) { return std::min(max_message, width * words); },
    .lone_packet = lone_routed_packet};

/// The grid of the shape that is set, or else the squarest.
Grid shaped_grid(const BusSettings& bus, int nodes, bool wraps);

/// What is wrong with the shape, if the topology reads it, or else with the routers.
std::optional<SettingFault> network_fault(const BusSettings& bus, int nodes);

}  // namespace mpesim::topology_rows
