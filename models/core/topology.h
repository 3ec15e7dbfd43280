#pragma once

#include <array>
#include <cstdint>

#include "models/core/topologies/crossbar.h"
#include "models/core/topologies/custom.h"
#include "models/core/topologies/fat_tree.h"
#include "models/core/topologies/flattened_butterfly.h"
#include "models/core/topologies/mesh.h"
#include "models/core/topologies/multilayer.h"
#include "models/core/topologies/ring.h"
#include "models/core/topologies/shared.h"
#include "models/core/topologies/torus.h"

namespace mpesim {

/// A row's place is its `Topology`, so new ones go last.
inline constexpr std::array topologies = [] {
  std::array rows{
      topology_rows::crossbar,   topology_rows::shared,
      topology_rows::multilayer, topology_rows::ring,
      topology_rows::mesh,       topology_rows::torus,
      topology_rows::fat_tree,   topology_rows::flattened_butterfly,
      topology_rows::custom,
  };
  for (std::uint8_t place = 0; TopologyKind & row : rows) row.topology = Topology{place++};
  return rows;
}();

/// The words that have crossed one link between routers. `from` and `to` are the routers'
/// numbers, which are their nodes' where each has one.
struct HopCount {
  NodeId from;
  NodeId to;
  Port port = east;
  std::uint64_t words = 0;
};

}  // namespace mpesim
