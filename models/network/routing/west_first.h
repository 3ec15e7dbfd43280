// Glass and Ni (1992).
#pragma once

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind west_first{
    "west_first", "Adaptive, but never turns to the west", [](const RoutingContext& context) {
      return forbidding_turns(context, 2,
                              [](int /*router*/, Turn turn) { return turn.to == west; });
    }};

}  // namespace mpesim::routing_rows
