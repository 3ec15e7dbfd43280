// Glass and Ni (1992).
#pragma once

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind north_last{
    "north_last", "Adaptive, but never turns once it goes north",
    [](const RoutingContext& context) {
      return forbidding_turns(context, 2,
                              [](int /*router*/, Turn turn) { return turn.from == north; });
    }};

}  // namespace mpesim::routing_rows
