#include "models/core/topologies/custom.h"

#include <fmt/core.h>

namespace mpesim::topology_rows {
namespace {

CustomGraph::Node place_of(const BusSettings& bus, int node) {
  if (!bus.custom->nodes.empty()) return bus.custom->nodes[node];
  return {node / bus.concentration};
}

std::vector<int> radices_of(const BusSettings& bus, int nodes) {
  std::vector<int> radices;
  const auto add_port = [&](std::size_t router) {
    radices.resize(std::max(radices.size(), router + 1));
    ++radices[router];
  };
  for (const CustomGraph::Link& link : bus.custom->links) {
    add_port(link.from);
    add_port(link.to);
  }
  for (int node = 0; node < nodes; ++node) add_port(place_of(bus, node).router);
  return radices;
}

}  // namespace

std::optional<SettingFault> custom_fault(const BusSettings& bus, int nodes) {
  if (!bus.custom) {
    return SettingFault{"bus.links",
                        "it is missing; list the pairs of routers that are linked, such as "
                        "[[0, 1], [1, 2]], or name a BookSim anynet file"};
  }
  if (const std::size_t listed = bus.custom->nodes.size();
      listed != 0 && std::cmp_not_equal(listed, nodes)) {
    return SettingFault{"bus.links",
                        fmt::format("it has {0} nodes, not {1}; set nodes: {0}", listed, nodes)};
  }
  const std::vector<int> radices = radices_of(bus, nodes);
  const auto widest = std::ranges::max_element(radices);
  return radix_fault("bus.links", fmt::format("router {}", widest - radices.begin()), *widest);
}

RouterGraph custom_graph(const BusSettings& bus, int nodes) {
  RouterGraph graph(radices_of(bus, nodes));
  std::vector<int> used(graph.routers());
  const auto next_port = [&](int router) {
    return RouterPort{router, static_cast<Port>(used[router]++)};
  };
  for (const auto& [from, to, cycles, cycles_back] : bus.custom->links) {
    graph.link(next_port(from), next_port(to), cycles.value_or(bus.link_cycles),
               cycles_back.value_or(bus.link_cycles));
  }
  for (int node = 0; node < nodes; ++node) {
    const auto [router, cycles] = place_of(bus, node);
    graph.attach(next_port(router), cycles);
  }
  return graph;
}

}  // namespace mpesim::topology_rows
