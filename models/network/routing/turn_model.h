#pragma once

#include <algorithm>

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind turn_model{
    "turn_model", "Adaptive, without the turns of bus.forbidden_turns",
    [](const RoutingContext& context) {
      return forbidding_turns(context, 2, [&](int /*router*/, Turn turn) {
        return std::ranges::count(context.bus.routing.forbidden_turns, turn) > 0;
      });
    }};

}  // namespace mpesim::routing_rows
