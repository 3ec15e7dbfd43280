#pragma once

#include "models/network/routing.h"

namespace mpesim::routing_rows {

/// Dimension order on rings, with its classes chosen as in BookSim 2: a packet that will cross the
/// dateline is in the second for the whole of that ring. No such route passes the far side of the
/// ring, so neither class goes all the way round. Half way round, it takes either way at random.
class WrapClasses final : public Routing {
 public:
  explicit WrapClasses(const RoutingContext& context)
      : Routing({.classes = 2, .selection = Selection::random, .is_proven = true}),
        lattice_(rings_of(context.graph)) {}

  NextChannels next(const Head& head) const override {
    int dimension = 0;
    while (lattice_.coordinate(head.router, dimension) == lattice_.coordinate(head.to, dimension))
      ++dimension;
    if (head.port && *head.port / 2 == dimension)
      return by_ports(only(opposite(*head.port)), head.vc_class);

    const int ahead =
        lattice_.coordinate(head.to, dimension) - lattice_.coordinate(head.router, dimension);
    const int side = lattice_.sides()[dimension];
    const int direct = 2 * dimension + (ahead > 0 ? 0 : 1);
    return {2 * std::abs(ahead) <= side ? only(direct) : 0,
            2 * std::abs(ahead) >= side ? only(direct ^ 1) : 0};
  }

 private:
  static const Lattice& rings_of(const RouterGraph& graph) {
    if (!graph.lattice || graph.lattice->rows() != Lattice::Rows::ring || !graph.is_intact())
      throw RoutingNeeds("a ring or torus with all its links");
    return *graph.lattice;
  }

  const Lattice& lattice_;
};

inline constexpr RoutingKind wrap_classes{
    "wrap_classes",
    "Dimension order, where routes that wrap have their own channels from the start",
    make_routing<WrapClasses>};

}  // namespace mpesim::routing_rows
