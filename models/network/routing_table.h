#pragma once

#include <memory>
#include <vector>

#include "models/network/routing.h"

namespace mpesim {

/// A user's own routing function on one graph, with every answer written out.
struct RoutingTable {
  /// Throws RoutingNeeds if the graph is too large.
  explicit RoutingTable(const RouterGraph& graph);

  /// The ports that the head may take.
  PortSet& at(const RouterGraph& graph, const Head& head) { return ports_[index_of(graph, head)]; }
  PortSet at(const RouterGraph& graph, const Head& head) const {
    return ports_[index_of(graph, head)];
  }

 private:
  static std::size_t index_of(const RouterGraph& graph, const Head& head);

  std::vector<PortSet> ports_;
};

/// Follows `bus.routing.table`, and chooses adaptively where that offers several ports.
std::unique_ptr<Routing> make_table_routing(const RoutingContext& context);

}  // namespace mpesim
