// The values of the keys that describe a network.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "models/core/bus_settings.h"
#include "sim/config/values/types.h"

namespace mpesim::type {

Type<std::vector<int>> lattice_shape();

/// A list of links, or the path of a BookSim anynet file.
Type<std::shared_ptr<const CustomGraph>> custom_graph();

Type<std::vector<std::pair<int, int>>> router_pairs();

Type<std::vector<Turn>> turns();

}  // namespace mpesim::type
