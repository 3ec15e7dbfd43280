#include "models/bus/network/lone_journeys.h"

#include <algorithm>

#include "models/bus/network/fabric.h"

namespace mpesim {

Journey LoneJourneys::of_control(NodeId from, NodeId to) {
  return {.arrived = lone_control_time(*routes_, from, to)};
}

Journey LoneJourneys::of_packet(NodeId from, NodeId to, int words, int hops) {
  const RouterGraph& graph = routes_->graph();
  Route route{
      .first = graph.cycles_to_router(from), .hops = hops, .last = graph.cycles_to_router(to)};
  if (!routes_->has_equal_links()) {
    route.between = routes_->link_cycles(from, to);
    route.hops = static_cast<int>(route.between.size());
  }
  const auto [entry, is_new] = known_.try_emplace({route, words});
  if (is_new) entry->second = simulate(route, words);
  return entry->second;
}

Journey LoneJourneys::simulate(const Route& route, int words) const {
  const Lattice line({route.hops + 1}, Lattice::Rows::line);
  RouterGraph row(std::vector(line.routers(), line.ports()));
  row.lattice = line;
  for (int router = 0; router < route.hops; ++router) {
    const int cycles = route.between.empty() ? routes_->bus().link_cycles : route.between[router];
    row.link({router, east}, {router + 1, west}, cycles, cycles);
  }
  row.attach({0, west}, route.first);
  row.attach({route.hops, east}, route.last);

  Fabric fabric(
      std::make_shared<Routes>(std::move(row), BusSettings{.router = routes_->bus().router}));
  fabric.send_packet(NodeId{0}, NodeId{1}, 0, words);
  Journey journey;
  for (Cycles now;; now += Cycles{1}) {
    const Fabric::Events& events = fabric.step();
    if (!events.packets_sent.empty()) journey.entered = now + Cycles{1};
    if (std::ranges::none_of(events.leaving, &Flit::is_tail)) continue;
    journey.arrived = now + fabric.until_shown(/*is_control=*/false);
    return journey;
  }
}

}  // namespace mpesim
