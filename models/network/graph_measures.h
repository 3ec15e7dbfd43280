// The figures by which topologies are compared.
#pragma once

#include "models/core/router_graph.h"

namespace mpesim {

/// Whether the work of these measures, and of `peak_link_load`, is within some seconds. It grows
/// as the routers times all their ports.
bool is_small_enough_to_measure(const RouterGraph& graph);

/// In links between routers, on the shortest way from one node to another.
struct Distances {
  int diameter = 0;
  double mean = 0;  ///< Over all pairs, a node with itself included, as under uniform traffic.
};

Distances distances_in(const RouterGraph& graph);

/// The fewest links whose loss parts the routers that have nodes into two halves. To find that is
/// NP-hard, so on a large and irregular graph the two bounds may differ.
struct BisectionWidth {
  int at_least = 0;
  int at_most = 0;  ///< That of a cut which has been found.
};

BisectionWidth bisection_width_of(const RouterGraph& graph);

}  // namespace mpesim
