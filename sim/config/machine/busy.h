#pragma once

#include "models/workload/random_busy.h"
#include "sim/config/keys/point.h"

namespace mpesim {

/// What `busy` lists, or `random_busy` draws.
BusyNodes busy_nodes(const Point& point);

}  // namespace mpesim
