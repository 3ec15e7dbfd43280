#pragma once

#include <span>

#include "models/network/routing.h"

namespace mpesim {

std::span<const RoutingKind> routings();

/// `dimension_order` on a lattice with all its links, and `up_down` on any other graph.
const RoutingKind& default_routing(const RouterGraph& graph);

}  // namespace mpesim
