#pragma once

#include <cstdint>
#include <cstdlib>

#include "models/core/units.h"

namespace mpesim {

/// The number of a router's port. The names are those of a mesh of two dimensions, where east and
/// south lead to higher numbers. Other routers have other ports, and more.
enum Port : std::uint8_t { east, west, south, north, local };
inline constexpr int router_ports = 5;

/// The port at the other end of a link between routers.
constexpr Port opposite(Port port) { return static_cast<Port>(port ^ 1); }

/// The steps from one place on a line to another; negative if they go down.
inline int steps_along(int from, int to, int length, bool wraps) {
  const int direct = to - from;
  if (!wraps || 2 * std::abs(direct) < length) return direct;
  // Half way round, even places go up and odd ones down, so that both ways carry the same load.
  if (2 * std::abs(direct) == length) return from % 2 == 0 ? length / 2 : -length / 2;
  return direct > 0 ? direct - length : direct + length;
}

/// Nodes in rows, numbered along each row. A ring is one row that wraps.
struct Grid {
  int columns = 1;
  int rows = 1;
  bool wraps = false;

  /// The squarest grid of exactly this many nodes. It is never taller than it is wide.
  static Grid squarest(int nodes);

  int nodes() const { return columns * rows; }
  int column_of(NodeId node) const { return node.value % columns; }
  int row_of(NodeId node) const { return node.value / columns; }
  NodeId node_at(int column, int row) const {
    return NodeId{row % rows * columns + column % columns};
  }

  /// Whether this port points off the grid. If the grid wraps, its link is a dateline.
  bool at_edge(NodeId node, Port port) const;
  bool has_link(NodeId node, Port port) const;
  NodeId neighbor(NodeId node, Port port) const;

  /// The next step of the dimension-order route: along the row, then the column, the shorter way.
  Port route(NodeId here, NodeId to) const;

  /// The links between routers on that route.
  int hops(NodeId from, NodeId to) const;
};

}  // namespace mpesim
