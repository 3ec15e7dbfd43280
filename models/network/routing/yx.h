#pragma once

#include "models/network/routing/parts/ordered_dimensions.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind yx{"yx", "Dimension order, from the last dimension to the first",
                                [](const RoutingContext& context) -> std::unique_ptr<Routing> {
                                  return std::make_unique<OrderedDimensions>(
                                      context.graph, OrderedDimensions::Order::last_to_first);
                                }};

}  // namespace mpesim::routing_rows
