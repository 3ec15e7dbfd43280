#pragma once

#include <vector>

#include "models/bus/network/fabric.h"
#include "models/core/deadlock.h"

namespace mpesim {

/// Packets that can never move again, each waiting for a channel of the next, and the last for one
/// of the first. It is empty unless the fabric has deadlocked, if only in a part of it.
std::vector<Wait> stuck_packets(const Fabric& fabric);

}  // namespace mpesim
