// Chiu (2000).
#pragma once

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind odd_even{
    "odd_even", "Adaptive, with no turn from east in even columns, and none to west in odd ones",
    [](const RoutingContext& context) {
      return forbidding_turns(context, 2, [&](int router, Turn turn) {
        const bool is_even = context.graph.lattice->coordinate(router, 0) % 2 == 0;
        return is_even ? turn.from == east : turn.to == west;
      });
    }};

}  // namespace mpesim::routing_rows
