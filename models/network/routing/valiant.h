// Valiant and Brebner (1981).
#pragma once

#include "models/network/routing/parts/ordered_dimensions.h"

namespace mpesim::routing_rows {

/// Each of the two legs has classes of its own.
class Valiant final : public Routing {
 public:
  explicit Valiant(const RoutingContext& context)
      : Routing({.classes = 2 * context.basic->traits().classes,
                 .selection = Selection::random,
                 .detours = true,
                 .is_proven = context.basic->traits().is_proven}),
        leg_(*context.basic) {}

  NextChannels next(const Head& head) const override {
    if (head.via == no_router) return next_in_classes(leg_, leg_.traits().classes, head);
    return leg_.next({head.router, head.via, head.port, head.vc_class});
  }

 private:
  const Routing& leg_;
};

inline constexpr RoutingKind valiant{
    "valiant", "By way of a node drawn at random, with the default routing on each leg",
    make_routing<Valiant>};

}  // namespace mpesim::routing_rows
