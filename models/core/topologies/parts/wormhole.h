// What the networks share: bursts are cut into packets, which cross routers.
#pragma once

#include <algorithm>

#include "models/core/topologies/kind.h"

namespace mpesim::topology_rows {

std::string lone_routed_packet(const BusSettings& bus, int words);

inline constexpr Switching wormhole{
    .hops = [](const Grid& layout, NodeId from, NodeId to) { return layout.hops(from, to); },
    .largest_packet = [](Bytes width, int words) { return std::min(max_message, width * words); },
    .lone_packet = lone_routed_packet};

/// Where the nodes lie, if their routers do not put them in rows.
inline Grid squarest_grid(const BusSettings& /*bus*/, int nodes) { return Grid::squarest(nodes); }

/// The fault of a router with too many ports, if it has.
std::optional<SettingFault> radix_fault(std::string_view key, std::string_view router, int ports);

}  // namespace mpesim::topology_rows
