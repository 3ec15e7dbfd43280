#include "models/network/routing/parts/ordered_dimensions.h"

#include <algorithm>

namespace mpesim {
namespace {

const Lattice& whole_lattice_of(const RouterGraph& graph) {
  if (!graph.lattice) throw RoutingNeeds("a ring, mesh, torus or flattened butterfly");
  if (!graph.is_intact()) throw RoutingNeeds("every link, and cannot go round bus.failed_links");
  return *graph.lattice;
}

}  // namespace

OrderedDimensions::OrderedDimensions(const RouterGraph& graph, Order order)
    : Routing({.classes = whole_lattice_of(graph).rows() == Lattice::Rows::ring ? 2 : 1,
               .is_proven = true}),
      lattice_(whole_lattice_of(graph)),
      order_(order) {}

NextChannels OrderedDimensions::next(const Head& head) const {
  const bool is_forwards = order_ == Order::first_to_last;
  int dimension = is_forwards ? 0 : lattice_.dimensions() - 1;
  while (lattice_.coordinate(head.router, dimension) == lattice_.coordinate(head.to, dimension))
    dimension += is_forwards ? 1 : -1;

  const int here = lattice_.coordinate(head.router, dimension);
  const Port port = lattice_.port_toward(dimension, here, lattice_.coordinate(head.to, dimension));
  if (lattice_.rows() != Lattice::Rows::ring) return by_ports(only(port));

  const bool has_crossed = head.port == opposite(port) && head.vc_class == 1;
  const bool crosses = here == (port % 2 == 0 ? lattice_.sides()[dimension] - 1 : 0);
  return by_ports(only(port), has_crossed || crosses ? 1 : 0);
}

NextChannels next_in_classes(const Routing& routing, int first, Head head) {
  const int classes = routing.traits().classes;
  head.vc_class -= first;
  const bool is_new = head.vc_class < 0 || head.vc_class >= classes;
  const NextChannels own = routing.next(is_new ? head.afresh() : head);
  NextChannels moved{};
  std::copy_n(own.begin(), classes, moved.begin() + first);
  return moved;
}

}  // namespace mpesim
