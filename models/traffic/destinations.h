#pragma once

#include <cstdint>
#include <vector>

#include "models/core/random.h"
#include "models/core/topology.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// Where the packets of one run go: by its pattern, its flows or its trace.
class Destinations {
 public:
  Destinations(TrafficSettings settings, const Grid& grid, std::uint64_t seed);

  /// For the packet that `node` sends after `earlier` others.
  NodeId draw(NodeId node, std::uint64_t earlier, Random& random) const;

 private:
  NodeId draw_flow(NodeId node, Random& random) const;

  TrafficSettings settings_;
  Grid grid_;
  std::vector<NodeId> permutation_;
  std::vector<double> rate_so_far_;  // Of each flow and those before it from the same node.
};

}  // namespace mpesim
