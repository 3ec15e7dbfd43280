// What `explain` says of a network: its graph, and the way of one packet.
#pragma once

#include <string>

#include "models/probe/recorder.h"
#include "sim/config/keys/point.h"

namespace mpesim {

/// The point's interconnect must be a network.
Json explain_network(const Point& point, const Recorder& recorder);

/// `explanation` is the point's. The text is empty unless that has a `network`.
std::string network_text(const Json& explanation);

}  // namespace mpesim
