// What the crossbar and the buses share: a burst has one link to itself, whatever its length.
#pragma once

#include "models/core/topologies/kind.h"

namespace mpesim::topology_rows {

std::string lone_burst(const BusSettings& bus, int words);

inline constexpr Switching circuit{
    .hops = [](const Grid& /*layout*/, NodeId /*from*/, NodeId /*to*/) { return 1; },
    .largest_packet = [](Bytes /*width*/, int /*packet_words*/) { return max_message; },
    .lone_packet = lone_burst};

}  // namespace mpesim::topology_rows
