#pragma once

#include <functional>
#include <vector>

#include "models/network/routing.h"

namespace mpesim {

/// Of routers times all their ports, for a routing that keeps a table.
inline constexpr std::int64_t max_routing_entries = std::int64_t{1} << 25;

/// Throws RoutingNeeds if the graph is over that limit.
void require_room_for_table(const RouterGraph& graph);

/// Offers every quickest route that takes only the turns that a rule allows, and never turns back.
/// So it goes round failed links, and takes a longer way where the rule leaves no shortest one.
class AllowedTurns final : public Routing {
 public:
  /// Whether a packet that came into a router by one port may leave it by another.
  using Rule = std::function<bool(int router, Port in, Port out)>;

  AllowedTurns(const RoutingContext& context, Selection selection, const Rule& allows);

  NextChannels next(const Head& head) const override;

 private:
  using Cost = std::uint32_t;

  void find_costs_to(int target, const std::vector<PortSet>& entries, int router_cycles);

  const RouterGraph& graph_;
  std::vector<PortSet> links_;  // By router.
  std::vector<PortSet> exits_;  // For each input port.
  std::vector<Cost> costs_;     // By target and output port: the cycles from there.
};

/// The turn model of Glass and Ni (1992), on a mesh. `forbids` is never asked about going straight.
std::unique_ptr<Routing> forbidding_turns(const RoutingContext& context, int most_dimensions,
                                          const std::function<bool(int router, Turn)>& forbids);

}  // namespace mpesim
