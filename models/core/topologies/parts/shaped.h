// What the networks on a lattice share.
#pragma once

#include "models/core/topologies/parts/wormhole.h"

namespace mpesim::topology_rows {

/// The routers' own grid, if that has one node at each point of a plane; or else the squarest.
Grid shaped_grid(const BusSettings& bus, int nodes, bool wraps);

/// Whether the nodes do not fill whole routers, or overfill those of a ring.
std::optional<SettingFault> concentration_fault(const BusSettings& bus, int nodes);

std::optional<SettingFault> lattice_fault(const BusSettings& bus, int nodes, Lattice::Rows rows);

template <Lattice::Rows rows>
std::optional<SettingFault> shape_fault(const BusSettings& bus, int nodes) {
  return lattice_fault(bus, nodes, rows);
}

template <Lattice::Rows rows>
RouterGraph shaped_graph(const BusSettings& bus, int nodes) {
  return {Lattice(bus.sides(nodes), rows), bus.concentration, bus.link_cycles};
}

}  // namespace mpesim::topology_rows
