#include "models/network/routing_table.h"

#include <fmt/format.h>

namespace mpesim {
namespace {

/// Each entry may cost a call to a plugin.
constexpr int most_tabulated_routers = 1024;

class TableRouting final : public Routing {
 public:
  explicit TableRouting(const RoutingContext& context)
      : Routing({.selection = Selection::adaptive}),
        graph_(context.graph),
        table_(*context.bus.routing.table) {}

  NextChannels next(const Head& head) const override { return by_ports(table_.at(graph_, head)); }

 private:
  const RouterGraph& graph_;
  const RoutingTable& table_;
};

/// One for each input port, and one for each router's nodes.
std::size_t entries_per_target(const RouterGraph& graph) {
  return graph.all_ports() + graph.routers();
}

}  // namespace

RoutingTable::RoutingTable(const RouterGraph& graph) {
  constexpr int most_ports = 16 * most_tabulated_routers;
  if (graph.routers() > most_tabulated_routers || graph.all_ports() > most_ports) {
    throw RoutingNeeds(fmt::format("a network of at most {} routers, with {} ports in all",
                                   fmt::group_digits(most_tabulated_routers),
                                   fmt::group_digits(most_ports)));
  }
  ports_.resize(graph.routers() * entries_per_target(graph));
}

std::size_t RoutingTable::index_of(const RouterGraph& graph, const Head& head) {
  return head.to * entries_per_target(graph) +
         (head.port ? graph.index_of(head.router, *head.port) : graph.all_ports() + head.router);
}

std::unique_ptr<Routing> make_table_routing(const RoutingContext& context) {
  return make_routing<TableRouting>(context);
}

}  // namespace mpesim
