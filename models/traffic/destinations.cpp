#include "models/traffic/destinations.h"

#include <algorithm>
#include <utility>

#include "models/traffic/chance.h"
#include "models/traffic/patterns.h"

namespace mpesim {

Destinations::Destinations(TrafficSettings settings, const Machine& machine)
    : settings_(std::move(settings)),
      grid_(machine.bus.grid(machine.nodes)),
      sides_{grid_.columns, grid_.rows} {
  if (machine.bus.is_network()) {
    const auto routes = routes_of(machine.bus, machine.nodes);
    if (const auto& lattice = routes->graph().lattice) sides_ = lattice->sides();
  }
  for (NodeId node; node.value < machine.nodes; ++node.value) {
    permutation_.push_back(node);
    double sum = 0;
    for (const Flow& flow : settings_.flows_from(node)) rate_so_far_.push_back(sum += flow.rate);
  }
  Random(machine.seed, first_traffic_stream - 1).shuffle(permutation_);
}

NodeId Destinations::draw(NodeId node, std::uint64_t earlier, Random& random) const {
  if (settings_.trace) return settings_.trace_from(node)[earlier].to;
  if (settings_.flows) return draw_flow(node, random);
  return settings_.pattern->destination({node, grid_, settings_, random, permutation_, sides_});
}

Demand Destinations::demand() const {
  Demand demand;
  if (settings_.trace) {
    const Cycles last =
        settings_.when_made(std::ranges::max(*settings_.trace, {}, &TracedPacket::born));
    const double mean_words = settings_.mean_words();
    for (const auto& [born, from, to, words] : *settings_.trace) {
      demand.streams.push_back(
          {from, to, (words != 0 ? words : mean_words) / (static_cast<double>(last.value) + 1)});
    }
  } else if (settings_.flows) {
    for (const auto& [from, to, rate] : *settings_.flows)
      demand.streams.push_back({from, to, rate * settings_.scale});
  } else {
    Random unused(0);
    const TrafficPattern& pattern = *settings_.pattern;
    for (NodeId node; node.value < grid_.nodes(); ++node.value) {
      const TrafficPattern::Sender sender{node, grid_, settings_, unused, permutation_, sides_};
      if (pattern.add_demand != nullptr) {
        pattern.add_demand(sender, demand);
      } else {
        demand.streams.push_back({node, pattern.destination(sender), settings_.rate});
      }
    }
  }
  return demand;
}

NodeId Destinations::draw_flow(NodeId node, Random& random) const {
  const std::span<const Flow> flows = settings_.flows_from(node);
  const auto sums =
      std::span(rate_so_far_).subspan(flows.data() - settings_.flows->data(), flows.size());
  return flows[std::ranges::lower_bound(sums, draw_fraction(random) * sums.back()) - sums.begin()]
      .to;
}

}  // namespace mpesim
