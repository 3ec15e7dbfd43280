#include "models/core/grid.h"

#include <cstdlib>

namespace mpesim {

Grid Grid::squarest(int nodes) {
  int rows = 1;
  for (int side = 2; side * side <= nodes; ++side) {
    if (nodes % side == 0) rows = side;
  }
  return {nodes / rows, rows};
}

bool Grid::at_edge(NodeId node, Port port) const {
  switch (port) {
    case east: return column_of(node) == columns - 1;
    case west: return column_of(node) == 0;
    case south: return row_of(node) == rows - 1;
    case north: return row_of(node) == 0;
    case local: break;
  }
  return false;
}

bool Grid::has_link(NodeId node, Port port) const {
  return neighbor(node, port) != node && (wraps || !at_edge(node, port));
}

NodeId Grid::neighbor(NodeId node, Port port) const {
  const int across = port == east ? 1 : port == west ? columns - 1 : 0;
  const int down = port == south ? 1 : port == north ? rows - 1 : 0;
  return node_at(column_of(node) + across, row_of(node) + down);
}

Port Grid::route(NodeId here, NodeId to) const {
  const int across = steps_along(column_of(here), column_of(to), columns, wraps);
  if (across != 0) return across > 0 ? east : west;
  const int down = steps_along(row_of(here), row_of(to), rows, wraps);
  return down > 0 ? south : down < 0 ? north : local;
}

int Grid::hops(NodeId from, NodeId to) const {
  return std::abs(steps_along(column_of(from), column_of(to), columns, wraps)) +
         std::abs(steps_along(row_of(from), row_of(to), rows, wraps));
}

}  // namespace mpesim
