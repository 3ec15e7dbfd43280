#include "models/core/router_graph.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace mpesim {
namespace {

/// Visits the routers that can be reached from `start` and have no distance yet, nearest first.
std::vector<int> spread_from(const RouterGraph& graph, int start, std::vector<int>& distances) {
  std::vector<int> reached{start};
  distances[start] = 0;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const int router = reached[next];
    for (const PortEnd& end : graph.ports_of(router)) {
      if (!end.is_link() || distances[end.peer] >= 0) continue;
      distances[end.peer] = distances[router] + 1;
      reached.push_back(end.peer);
    }
  }
  return reached;
}

/// Adds the links that lead from a router up one dimension.
void link_upwards(RouterGraph& graph, const Lattice& lattice, int router, int dimension,
                  int cycles) {
  const int side = lattice.sides()[dimension];
  const int here = lattice.coordinate(router, dimension);
  if (lattice.rows() == Lattice::Rows::all_to_all) {
    for (int there = here + 1; there < side; ++there) {
      graph.link(
          {router, lattice.port_toward(dimension, here, there)},
          {lattice.moved(router, dimension, there), lattice.port_toward(dimension, there, here)},
          cycles, cycles);
    }
  } else if (here + 1 < side || (lattice.rows() == Lattice::Rows::ring && side > 1)) {
    const auto up = static_cast<Port>(2 * dimension);
    graph.link({router, up}, {lattice.moved(router, dimension, (here + 1) % side), opposite(up)},
               cycles, cycles);
  }
}

}  // namespace

RouterGraph::RouterGraph(std::span<const int> radices) {
  for (const int radix : radices) first_ports_.push_back(first_ports_.back() + radix);
  ends_.resize(all_ports());
}

RouterGraph::RouterGraph(const Lattice& shape, int concentration, int link_cycles)
    : RouterGraph(std::vector(shape.routers(), shape.ports() + concentration)) {
  lattice = shape;
  for (int router = 0; router < routers(); ++router) {
    for (int dimension = 0; dimension < shape.dimensions(); ++dimension)
      link_upwards(*this, shape, router, dimension, link_cycles);
    for (int node = 0; node < concentration; ++node)
      attach({router, static_cast<Port>(shape.ports() + node)});
  }
}

void RouterGraph::link(RouterPort one, RouterPort other, int cycles, int cycles_back) {
  ends_[index_of(one.router, one.port)] = {other.router, PortEnd::Kind::router, other.port,
                                           static_cast<std::uint16_t>(cycles)};
  ends_[index_of(other.router, other.port)] = {one.router, PortEnd::Kind::router, one.port,
                                               static_cast<std::uint16_t>(cycles_back)};
}

void RouterGraph::attach(RouterPort place, int cycles) {
  ends_[index_of(place.router, place.port)] = {nodes(), PortEnd::Kind::node, east,
                                               static_cast<std::uint16_t>(cycles)};
  places_.push_back(place);
}

bool RouterGraph::cut(int router, int other) {
  const PortSet ports = links_between(router, other);
  for_each_port(ports, [&](Port port) {
    ends_[index_of(other, end_of(router, port).peer_port)] = {};
    ends_[index_of(router, port)] = {};
    is_intact_ = false;
  });
  return ports != 0;
}

PortSet RouterGraph::links_of(int router) const {
  PortSet ports = 0;
  for (int port = 0; const PortEnd& end : ports_of(router)) {
    if (end.is_link()) ports |= only(port);
    ++port;
  }
  return ports;
}

PortSet RouterGraph::links_between(int router, int other) const {
  PortSet ports = 0;
  for_each_port(links_of(router), [&](Port port) {
    if (end_of(router, port).peer == other) ports |= only(port);
  });
  return ports;
}

std::vector<RouterLink> RouterGraph::links() const {
  std::vector<RouterLink> all;
  for (int router = 0; router < routers(); ++router) {
    for_each_port(links_of(router), [&](Port port) {
      all.push_back({router, port, end_of(router, port).peer, end_of(router, port).cycles});
    });
  }
  return all;
}

bool RouterGraph::is_plain_grid() const {
  return lattice && lattice->rows() != Lattice::Rows::all_to_all && lattice->dimensions() <= 2 &&
         routers() == nodes() && is_intact_;
}

std::vector<int> RouterGraph::distances_from(int router) const {
  std::vector<int> distances(routers(), -1);
  spread_from(*this, router, distances);
  return distances;
}

std::vector<std::vector<int>> RouterGraph::parts() const {
  std::vector<std::vector<int>> all;
  std::vector<int> distances(routers(), -1);
  for (int router = 0; router < routers(); ++router) {
    if (distances[router] < 0) all.push_back(spread_from(*this, router, distances));
  }
  return all;
}

std::string RouterGraph::port_name(int router, Port port) const {
  constexpr std::array compass{"east", "west", "south", "north"};
  if (end_of(router, port).is_node()) return "node";
  if (tree) return port < tree->radix ? "down" : "up";
  if (!lattice || lattice->rows() == Lattice::Rows::all_to_all) return "link";
  if (port < compass.size()) return compass.at(port);
  return fmt::format("{}_{}", port % 2 == 0 ? "plus" : "minus", port / 2);
}

std::string RouterGraph::port_label(int router, Port port) const {
  return fmt::format("{}_{}", port_name(router, port), end_of(router, port).peer);
}

Position RouterGraph::position_of(int router) const {
  if (tree)
    return {router % tree->routers_per_level, tree->levels - 1 - router / tree->routers_per_level};
  if (!lattice || lattice->dimensions() == 1) return {router, 0};
  const int columns = lattice->sides()[0];
  const int rows = lattice->sides()[1];
  const int planes = routers() / (columns * rows);
  const auto across = static_cast<int>(std::ceil(std::sqrt(planes)));
  const int plane = router / (columns * rows);
  return {plane % across * (columns + 1) + lattice->coordinate(router, 0),
          plane / across * (rows + 1) + lattice->coordinate(router, 1)};
}

}  // namespace mpesim
