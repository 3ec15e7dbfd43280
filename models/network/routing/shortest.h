#pragma once

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

inline constexpr RoutingKind shortest{
    "shortest", "Any quickest route, at random. It can deadlock on most graphs that have a loop",
    [](const RoutingContext& context) -> std::unique_ptr<Routing> {
      return std::make_unique<AllowedTurns>(
          context, Selection::random,
          [](int /*router*/, Port /*in*/, Port /*out*/) { return true; });
    }};

}  // namespace mpesim::routing_rows
