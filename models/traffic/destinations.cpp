#include "models/traffic/destinations.h"

#include <algorithm>
#include <utility>

#include "models/traffic/chance.h"
#include "models/traffic/patterns.h"

namespace mpesim {

Destinations::Destinations(TrafficSettings settings, const Grid& grid, std::uint64_t seed)
    : settings_(std::move(settings)), grid_(grid) {
  for (NodeId node; node.value < grid.nodes(); ++node.value) {
    permutation_.push_back(node);
    double sum = 0;
    for (const Flow& flow : settings_.flows_from(node)) rate_so_far_.push_back(sum += flow.rate);
  }
  Random(seed, first_traffic_stream - 1).shuffle(permutation_);
}

NodeId Destinations::draw(NodeId node, std::uint64_t earlier, Random& random) const {
  if (settings_.trace) return settings_.trace_from(node)[earlier].to;
  if (settings_.flows) return draw_flow(node, random);
  return settings_.pattern->destination({node, grid_, settings_, random, permutation_});
}

NodeId Destinations::draw_flow(NodeId node, Random& random) const {
  const std::span<const Flow> flows = settings_.flows_from(node);
  const auto sums =
      std::span(rate_so_far_).subspan(flows.data() - settings_.flows->data(), flows.size());
  return flows[std::ranges::lower_bound(sums, draw_fraction(random) * sums.back()) - sums.begin()]
      .to;
}

}  // namespace mpesim
