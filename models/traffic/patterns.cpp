#include "models/traffic/patterns.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>

#include "models/traffic/chance.h"

namespace mpesim {
namespace {

using Sender = TrafficPattern::Sender;

int side_of_square(int nodes) { return static_cast<int>(std::lround(std::sqrt(nodes))); }

NodeId uniform(const Sender& sender) {
  return NodeId{static_cast<int>(sender.random.below(sender.grid.nodes()))};
}

NodeId transpose(const Sender& sender) {
  const int side = side_of_square(sender.grid.nodes());
  return NodeId{sender.node.value % side * side + sender.node.value / side};
}

NodeId bit_complement(const Sender& sender) {
  return NodeId{sender.grid.nodes() - 1 - sender.node.value};
}

NodeId bit_reverse(const Sender& sender) {
  int reversed = 0;
  for (int weight = 1; weight < sender.grid.nodes(); weight *= 2) {
    reversed = 2 * reversed + sender.node.value / weight % 2;
  }
  return NodeId{reversed};
}

NodeId shuffle(const Sender& sender) {
  const int doubled = 2 * sender.node.value;
  return NodeId{doubled % sender.grid.nodes() + doubled / sender.grid.nodes()};
}

/// To the same place on the router that lies `steps(side)` on in each dimension.
NodeId shifted(const Sender& sender, int (*steps)(int side)) {
  int stride = sender.grid.nodes();
  int node = sender.node.value;
  for (const int side : sender.sides) stride /= side;
  for (const int side : sender.sides) {
    const int here = node / stride % side;
    node += ((here + steps(side)) % side - here) * stride;
    stride *= side;
  }
  return NodeId{node};
}

NodeId tornado(const Sender& sender) {
  return shifted(sender, [](int side) { return (side - 1) / 2; });
}

NodeId neighbor(const Sender& sender) {
  return shifted(sender, [](int /*side*/) { return 1; });
}

NodeId hotspot(const Sender& sender) {
  const TrafficSettings& settings = sender.settings;
  if (draw_fraction(sender.random) > settings.hotspot_fraction) return uniform(sender);
  const std::vector<NodeId>& nodes = settings.hotspots;
  if (nodes.empty()) return settings.hotspot;
  return nodes[nodes.size() > 1 ? sender.random.below(nodes.size()) : 0];
}

NodeId random_permutation(const Sender& sender) { return sender.permutation[sender.node.value]; }

void add_uniform_demand(const Sender& sender, Demand& demand) {
  demand.uniform_rate = sender.settings.rate;
}

void add_hotspot_demand(const Sender& sender, Demand& demand) {
  const TrafficSettings& settings = sender.settings;
  const std::span<const NodeId> nodes =
      settings.hotspots.empty() ? std::span(&settings.hotspot, 1) : std::span(settings.hotspots);
  const double hot_rate = settings.rate * settings.hotspot_fraction;
  demand.uniform_rate = settings.rate - hot_rate;
  for (const NodeId node : nodes)
    demand.streams.push_back({sender.node, node, hot_rate / static_cast<double>(nodes.size())});
}

}  // namespace

std::optional<std::string> TrafficPattern::unmet_need(const BusSettings& bus, int nodes) const {
  if (needs == Needs::power_of_two && !std::has_single_bit(static_cast<unsigned>(nodes))) {
    return fmt::format("a number of nodes that is a power of two, not {}", nodes);
  }
  if (needs != Needs::square) return std::nullopt;
  const Grid grid = bus.grid(nodes);
  if (bus.kind().reads.shape && grid.columns != grid.rows) {
    return fmt::format("a square grid, not {} by {}", grid.columns, grid.rows);
  }
  if (side_of_square(nodes) * side_of_square(nodes) == nodes) return std::nullopt;
  return fmt::format("a square number of nodes, not {}", nodes);
}

std::span<const TrafficPattern> traffic_patterns() {
  using enum TrafficPattern::Needs;
  static constexpr std::array<TrafficPattern, 9> table{{
      {"uniform", uniform, nothing, "To any node, the sender included", add_uniform_demand},
      {"transpose", transpose, square, "From column x, row y to column y, row x"},
      {"bit_complement", bit_complement, power_of_two, "To the node with every bit inverted"},
      {"bit_reverse", bit_reverse, power_of_two, "To the node with the bits in reverse order"},
      {"shuffle", shuffle, power_of_two, "To the node with the bits rotated left by one"},
      {"tornado", tornado, nothing, "Just under half way round each dimension"},
      {"neighbor", neighbor, nothing, "One step on in each dimension"},
      {"hotspot", hotspot, nothing, "A fraction to the hotspots, and the rest to any node",
       add_hotspot_demand},
      {"random_permutation", random_permutation, nothing,
       "Each to a different node, which the seed picks"},
  }};
  return table;
}

}  // namespace mpesim
