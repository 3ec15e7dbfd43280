#include "models/network/routes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "models/core/named.h"
#include "models/network/network_check.h"
#include "models/network/routing_table.h"
#include "models/network/routings.h"

namespace mpesim {

Routes::Routes(RouterGraph graph, BusSettings bus)
    : graph_(std::move(graph)), bus_(std::move(bus)) {
  const RoutingKind& usual = default_routing(graph_);
  const RoutingSettings& settings = bus_.routing;
  try {
    name_ = usual.name;
    basic_ = usual.make({graph_, bus_});
    if (!settings.name.empty() && settings.name != name_) {
      name_ = settings.name;
      const auto make = settings.table ? make_table_routing : named(routings(), name_).make;
      chosen_ = make({graph_, bus_, basic_.get()});
    }
  } catch (const RoutingNeeds& needs) {
    const bool forbids_turns = name_ == "turn_model" && !settings.forbidden_turns.empty();
    const std::string_view key = forbids_turns ? "bus.forbidden_turns" : "bus.routing";
    const std::string remedy =
        basic_ ? fmt::format("; leave {} out to get {}", key, usual.name) : "";
    throw BadNetwork({key, fmt::format("{} needs {}{}", name_, needs.what(), remedy)});
  }
  divide_channels();
  for (int router = 0; router < graph_.routers(); ++router) {
    for (const PortEnd& end : graph_.ports_of(router)) {
      has_equal_links_ = has_equal_links_ && (!end.is_link() || end.cycles == bus_.link_cycles);
      slowest_link_ = std::max<int>(slowest_link_, end.cycles);
    }
  }
  const int leg = graph_.lattice && graph_.is_intact()
                      ? std::reduce(graph_.lattice->sides().begin(), graph_.lattice->sides().end())
                      : 2 * std::ranges::max(graph_.distances_from(0));
  ample_hops_ = routing().traits().detours ? 2 * leg : leg;
}

void Routes::divide_channels() {
  const RoutingTraits& traits = routing().traits();
  const int vcs = bus_.router.vcs;
  const auto first_of = [&](int vc_class) {
    if (vc_class == traits.classes) return vcs;
    if (vcs < traits.classes) return vc_class * vcs / traits.classes;
    return traits.has_escape ? vc_class : (vc_class * vcs + traits.classes - 1) / traits.classes;
  };
  for (int vc_class = 0; vc_class < traits.classes; ++vc_class) {
    const int first = first_of(vc_class);
    vcs_.at(vc_class) = {static_cast<std::uint8_t>(first),
                         static_cast<std::uint8_t>(std::max(first + 1, first_of(vc_class + 1)))};
  }
}

Head Routes::setting_out(NodeId from, NodeId to, NodeId via) const {
  Head head{graph_.router_of(from), graph_.router_of(to)};
  if (routing().traits().detours && graph_.router_of(via) != head.router)
    head.via = graph_.router_of(via);
  return head;
}

Head Routes::after(const Head& head, Port port, int vc_class) const {
  const PortEnd& end = graph_.end_of(head.router, port);
  return {end.peer, head.to, end.peer_port, vc_class, end.peer == head.via ? no_router : head.via};
}

std::pair<Port, int> Routes::next_for_control(const Head& head) const {
  const NextChannels next = basic_->next(head);
  const int vc_class = first_class_of(next);
  const PortSet ports = next[vc_class];
  return {nth_port(ports,
                   std::has_single_bit(ports) ? 0 : (head.router + head.to) % std::popcount(ports)),
          vc_class};
}

int Routes::hops(NodeId from, NodeId to) const {
  if (!graph_.lattice || !graph_.is_intact()) return static_cast<int>(link_cycles(from, to).size());
  return graph_.lattice->distance(graph_.router_of(from), graph_.router_of(to));
}

std::vector<int> Routes::link_cycles(NodeId from, NodeId to) const {
  std::vector<int> cycles;
  for (Head head{graph_.router_of(from), graph_.router_of(to)}; !head.has_arrived();) {
    const auto [port, vc_class] = next_for_control(head);
    cycles.push_back(graph_.end_of(head.router, port).cycles);
    head = after(head, port, vc_class);
  }
  return cycles;
}

RouterGraph checked_graph(const BusSettings& bus, int nodes) {
  if (const auto fault = bus.kind().fault(bus, nodes)) throw BadNetwork(*fault);
  RouterGraph graph = bus.kind().graph(bus, nodes);
  check_buffers(graph, bus.router);
  if (bus.kind().reads.links) check_connected(graph, "bus.links");
  if (bus.failed_links.empty()) return graph;

  check_links_exist(graph, bus.failed_links);
  for (const auto& [one, other] : bus.failed_links) graph.cut(one, other);
  check_connected(graph, "bus.failed_links");
  return graph;
}

std::shared_ptr<const Routes> routes_of(const BusSettings& bus, int nodes) {
  constexpr std::size_t most_kept = 64;
  constexpr int most_ports_kept = 8192;
  thread_local std::vector<std::shared_ptr<const Routes>> kept;

  int ports_kept = 0;
  for (const std::shared_ptr<const Routes>& routes : kept) {
    if (routes->graph().nodes() == nodes && routes->bus() == bus) return routes;
    ports_kept += routes->graph().all_ports();
  }
  if (kept.size() == most_kept || ports_kept > most_ports_kept) kept.clear();
  auto routes = std::make_shared<const Routes>(checked_graph(bus, nodes), bus);
  check_routing(*routes);
  return kept.emplace_back(std::move(routes));
}

std::shared_ptr<const Routes> routes_of(const Grid& grid, const RouterSettings& router) {
  const BusSettings bus{.topology = grid.wraps ? Topology::torus : Topology::mesh,
                        .router = router,
                        .shape = {grid.columns, grid.rows}};
  return std::make_shared<const Routes>(bus.graph(grid.nodes()), bus);
}

std::function<int(NodeId, NodeId)> hops_between(const BusSettings& bus, int nodes) {
  if (bus.is_network()) return std::bind_front(&Routes::hops, routes_of(bus, nodes));
  return std::bind_front(bus.kind().switching.hops, bus.grid(nodes));
}

}  // namespace mpesim
