#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "models/network/routes.h"

namespace mpesim {

/// The cycles from when a message is handed to a network.
struct Journey {
  Cycles entered;  ///< Until its sender may hand over the next packet.
  Cycles arrived;  ///< Until its receiver is shown it.
};

/// What messages take with a network to themselves. Each route and length of packet is simulated
/// once, on an empty row of the same routers and links.
class LoneJourneys {
 public:
  explicit LoneJourneys(std::shared_ptr<const Routes> routes) : routes_(std::move(routes)) {}
  LoneJourneys(const Grid& grid, const RouterSettings& settings)
      : LoneJourneys(routes_of(grid, settings)) {}

  Journey of_control(NodeId from, NodeId to);

  /// On the route that control messages take.
  Journey of_packet(NodeId from, NodeId to, int words) {
    return of_packet(from, to, words, routes_->hops(from, to));
  }
  /// On a route of this many links, if those are all alike.
  Journey of_packet(NodeId from, NodeId to, int words, int hops);

 private:
  /// The cycles of each link, from the sender's own to the receiver's; or only the count of those
  /// between, where they are all alike.
  struct Route {
    int first = 1;
    int hops = 0;
    std::vector<int> between;
    int last = 1;

    // NOLINTNEXTLINE(readability-implicit-bool-conversion): it is in the generated code.
    auto operator<=>(const Route&) const = default;
  };

  Journey simulate(const Route& route, int words) const;

  std::shared_ptr<const Routes> routes_;
  std::map<std::pair<Route, int>, Journey> known_;
};

}  // namespace mpesim
