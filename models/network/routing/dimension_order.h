#pragma once

#include "models/network/routing/parts/ordered_dimensions.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind dimension_order{
    "dimension_order", "Along the row, then the column, and so on; also known as XY",
    [](const RoutingContext& context) -> std::unique_ptr<Routing> {
      return std::make_unique<OrderedDimensions>(context.graph,
                                                 OrderedDimensions::Order::first_to_last);
    }};

}  // namespace mpesim::routing_rows
