#include "models/bus/network/lone_journeys.h"

#include <algorithm>

#include "models/bus/network/fabric.h"

namespace mpesim {

Journey LoneJourneys::of_packet(NodeId from, NodeId to, int words) {
  const int hops = grid_.hops(from, to);
  const auto [entry, is_new] = known_.try_emplace({hops, words});
  if (is_new) entry->second = simulate(hops, words);
  return entry->second;
}

Journey LoneJourneys::simulate(int hops, int words) const {
  Fabric fabric(Grid{.columns = hops + 1}, settings_);
  if (words == control) {
    fabric.send_control(NodeId{0}, NodeId{hops}, 0);
  } else {
    fabric.send_packet(NodeId{0}, NodeId{hops}, 0, words);
  }
  Journey journey;
  for (Cycles now;; now += Cycles{1}) {
    const Fabric::Events& events = fabric.step();
    if (!events.packets_sent.empty()) journey.entered = now + Cycles{1};
    if (std::ranges::none_of(events.leaving, &Flit::is_tail)) continue;
    journey.arrived = now + fabric.until_shown(words == control);
    return journey;
  }
}

}  // namespace mpesim
