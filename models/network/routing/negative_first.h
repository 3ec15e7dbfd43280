// Glass and Ni (1992).
#pragma once

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind negative_first{
    "negative_first", "Adaptive, but goes to lower coordinates (west and north) before higher ones",
    [](const RoutingContext& context) {
      return forbidding_turns(context, max_dimensions, [](int /*router*/, Turn turn) {
        const auto is_negative = [](Port port) { return port % 2 == 1; };
        return !is_negative(turn.from) && is_negative(turn.to);
      });
    }};

}  // namespace mpesim::routing_rows
