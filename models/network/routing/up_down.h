// Up*/down* routing, from Autonet (Schroeder and others, 1991).
#pragma once

#include <utility>

#include "models/network/routing/parts/allowed_turns.h"

namespace mpesim::routing_rows {

/// On a whole fat tree, which needs no table: up by any link, until the destination lies below.
class NearestCommonAncestor final : public Routing {
 public:
  explicit NearestCommonAncestor(const FatTree& tree)
      : Routing({.selection = Selection::random, .is_proven = true}), tree_(tree) {}

  NextChannels next(const Head& head) const override {
    const int k = tree_.radix;
    int leaves_below = 1;
    for (int level = head.router / tree_.routers_per_level; level > 0; --level) leaves_below *= k;
    if (head.router % tree_.routers_per_level / leaves_below != head.to / leaves_below)
      return by_ports((only(k) - 1) << k);
    return by_ports(only(head.to * k / leaves_below % k));
  }

 private:
  FatTree tree_;
};

/// A link leads up if it leads nearer to the root, which is node 0's router, or as near and to a
/// lower number. No route goes up once it has gone down.
inline std::unique_ptr<Routing> make_up_down(const RoutingContext& context) {
  const RouterGraph& graph = context.graph;
  if (graph.tree && graph.is_intact()) return std::make_unique<NearestCommonAncestor>(*graph.tree);

  const std::vector<int> depths = graph.distances_from(graph.router_of(NodeId{0}));
  const auto leads_up = [&](int router, Port port) {
    const int peer = graph.end_of(router, port).peer;
    return std::pair(depths[peer], peer) < std::pair(depths[router], router);
  };
  return std::make_unique<AllowedTurns>(context, Selection::random,
                                        [&](int router, Port in, Port out) {
                                          return !(leads_up(router, in) && leads_up(router, out));
                                        });
}

inline constexpr RoutingKind up_down{
    "up_down",
    "Up towards a root and then down, at random among the quickest such routes; for any graph",
    make_up_down};

}  // namespace mpesim::routing_rows
