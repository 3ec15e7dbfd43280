// The k-ary n-tree of Petrini and Vanneschi (1997).
#pragma once

#include "models/core/topologies/parts/wormhole.h"

namespace mpesim::topology_rows {

/// The lowest tree that holds the nodes. They fill its leaves from the first.
inline RouterGraph fat_tree_graph(const BusSettings& bus, int nodes) {
  FatTree tree{.radix = bus.radix};
  const int k = tree.radix;
  for (; tree.routers_per_level * k < nodes; ++tree.levels) tree.routers_per_level *= k;
  const int width = tree.routers_per_level;

  std::vector radices(static_cast<std::size_t>(tree.levels - 1) * width, 2 * k);
  radices.resize(radices.size() + width, k);
  RouterGraph graph(radices);
  graph.tree = tree;
  for (int node = 0; node < nodes; ++node) graph.attach({node / k, static_cast<Port>(node % k)});

  // Written in base k, a router's place and its parents' differ only in the digit of its level.
  for (int level = 0, weight = 1; level + 1 < tree.levels; ++level, weight *= k) {
    for (int place = 0; place < width; ++place) {
      const int digit = place / weight % k;
      for (int parent = 0; parent < k; ++parent) {
        graph.link(
            {level * width + place, static_cast<Port>(k + parent)},
            {(level + 1) * width + place + (parent - digit) * weight, static_cast<Port>(digit)},
            bus.link_cycles, bus.link_cycles);
      }
    }
  }
  return graph;
}

inline constexpr TopologyKind fat_tree{
    .name = "fat_tree",
    .summary = "A tree whose routers have bus.radix links down, and as many up",
    .interconnect = InterconnectKind::network,
    .reads = {.routers = true, .radix = true},
    .switching = wormhole,
    .layout = squarest_grid,
    .fault = [](const BusSettings& bus,
                int /*nodes*/) { return radix_fault("bus.radix", "a router", 2 * bus.radix); },
    .graph = fat_tree_graph,
};

}  // namespace mpesim::topology_rows
