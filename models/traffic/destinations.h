#pragma once

#include <cstdint>
#include <vector>

#include "models/core/machine.h"
#include "models/core/random.h"
#include "models/core/topology.h"
#include "models/network/link_loads.h"
#include "models/traffic/settings.h"

namespace mpesim {

/// Where the packets of one run go: by its pattern, its flows or its trace.
class Destinations {
 public:
  Destinations(TrafficSettings settings, const Machine& machine);

  /// For the packet that `node` sends after `earlier` others.
  NodeId draw(NodeId node, std::uint64_t earlier, Random& random) const;

  /// The mean of what is drawn. That of a trace is over the cycles until its last packet is made.
  Demand demand() const;

 private:
  NodeId draw_flow(NodeId node, Random& random) const;

  TrafficSettings settings_;
  Grid grid_;
  std::vector<int> sides_;
  std::vector<NodeId> permutation_;
  std::vector<double> rate_so_far_;  // Of each flow and those before it from the same node.
};

}  // namespace mpesim
