// Seo, Ali, Lim, Rafique and Thottethodi (2005).
#pragma once

#include <algorithm>
#include <functional>

#include "models/network/routing/parts/ordered_dimensions.h"

namespace mpesim::routing_rows {

/// Each order has classes of its own, so a packet's class says which it drew.
class O1Turn final : public Routing {
 public:
  explicit O1Turn(const RoutingContext& context)
      : Routing({.classes = 2 * context.basic->traits().classes,
                 .selection = Selection::random,
                 .is_proven = true}),
        xy_(context.graph, OrderedDimensions::Order::first_to_last),
        yx_(context.graph, OrderedDimensions::Order::last_to_first) {}

  NextChannels next(const Head& head) const override {
    const int first_of_yx = xy_.traits().classes;
    if (head.port) {
      return head.vc_class < first_of_yx ? xy_.next(head) : next_in_classes(yx_, first_of_yx, head);
    }
    NextChannels both = xy_.next(head);
    std::ranges::transform(both, next_in_classes(yx_, first_of_yx, head), both.begin(),
                           std::bit_or());
    return both;
  }

 private:
  OrderedDimensions xy_;
  OrderedDimensions yx_;
};

inline constexpr RoutingKind o1turn{
    "o1turn", "Dimension order or its reverse, drawn for each packet", make_routing<O1Turn>};

}  // namespace mpesim::routing_rows
