// Duato (1993).
#pragma once

#include "models/network/routing/shortest.h"

namespace mpesim::routing_rows {

/// The escape is the default routing. A packet that has taken it keeps to it, so the escape
/// channels wait only for each other.
class MinAdaptive final : public Routing {
 public:
  explicit MinAdaptive(const RoutingContext& context)
      : Routing({.classes = context.basic->traits().classes + 1,
                 .selection = Selection::adaptive,
                 .has_escape = true,
                 .is_proven = context.basic->traits().is_proven}),
        graph_(context.graph),
        escape_(*context.basic),
        shortest_(graph_.lattice && graph_.is_intact() ? nullptr : shortest.make(context)) {}

  NextChannels next(const Head& head) const override {
    const int adaptive = traits().classes - 1;
    if (head.port && head.vc_class != adaptive) return escape_.next(head);
    NextChannels next = escape_.next(head.afresh());
    next.at(adaptive) = shortest_ ? shortest_->next(head).front() : toward(*graph_.lattice, head);
    return next;
  }

 private:
  static PortSet toward(const Lattice& lattice, const Head& head) {
    PortSet ports = 0;
    for (int dimension = 0; dimension < lattice.dimensions(); ++dimension) {
      const int here = lattice.coordinate(head.router, dimension);
      const int there = lattice.coordinate(head.to, dimension);
      if (here != there) ports |= only(lattice.port_toward(dimension, here, there));
    }
    return ports;
  }

  const RouterGraph& graph_;
  const Routing& escape_;
  std::unique_ptr<Routing> shortest_;  // A whole lattice needs no table.
};

inline constexpr RoutingKind min_adaptive{
    "min_adaptive", "Any shortest route, with an escape channel that follows the default routing",
    make_routing<MinAdaptive>};

}  // namespace mpesim::routing_rows
