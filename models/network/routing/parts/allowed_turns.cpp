#include "models/network/routing/parts/allowed_turns.h"

#include <fmt/format.h>

#include <limits>

#include "models/core/fifo.h"

namespace mpesim {
namespace {

constexpr std::uint32_t no_way = std::numeric_limits<std::uint32_t>::max();

}  // namespace

void require_room_for_table(const RouterGraph& graph) {
  if (std::int64_t{graph.routers()} * graph.all_ports() <= max_routing_entries) return;
  throw RoutingNeeds(fmt::format(
      "a smaller network: its table has an entry for each of {} routers and {} ports, and the "
      "limit is {} entries",
      fmt::group_digits(graph.routers()), fmt::group_digits(graph.all_ports()),
      fmt::group_digits(max_routing_entries)));
}

AllowedTurns::AllowedTurns(const RoutingContext& context, Selection selection, const Rule& allows)
    : Routing({.selection = selection}), graph_(context.graph), exits_(graph_.all_ports()) {
  require_room_for_table(graph_);
  std::vector<PortSet> entries(graph_.all_ports());  // For each output port.
  for (int router = 0; router < graph_.routers(); ++router) {
    const PortSet links = links_.emplace_back(graph_.links_of(router));
    for_each_port(links, [&](Port in) {
      for_each_port(links & ~only(in), [&](Port out) {
        if (!allows(router, in, out)) return;
        exits_[graph_.index_of(router, in)] |= only(out);
        entries[graph_.index_of(router, out)] |= only(in);
      });
    });
  }
  costs_.resize(static_cast<std::size_t>(graph_.routers()) * graph_.all_ports(), no_way);
  for (int target = 0; target < graph_.routers(); ++target)
    find_costs_to(target, entries, context.bus.router.cycles);
}

/// Works back from the target. Where all links take the same time, this is a breadth-first search.
void AllowedTurns::find_costs_to(int target, const std::vector<PortSet>& entries,
                                 int router_cycles) {
  Cost* const costs = &costs_[static_cast<std::size_t>(target) * graph_.all_ports()];
  Fifo<RouterPort> improved;
  const auto reach = [&](int router, PortSet inputs, Cost cost_from_there) {
    for_each_port(inputs, [&](Port in) {
      const PortEnd& before = graph_.end_of(router, in);
      const Cost cost =
          cost_from_there + router_cycles - 1 + graph_.end_of(before.peer, before.peer_port).cycles;
      Cost& known = costs[graph_.index_of(before.peer, before.peer_port)];
      if (cost >= known) return;
      known = cost;
      improved.push({before.peer, before.peer_port});
    });
  };
  reach(target, links_[target], 0);
  while (!improved.empty()) {
    const auto [router, out] = improved.pop();
    const int index = graph_.index_of(router, out);
    reach(router, entries[index], costs[index]);
  }
}

NextChannels AllowedTurns::next(const Head& head) const {
  const Cost* const costs = &costs_[static_cast<std::size_t>(head.to) * graph_.all_ports() +
                                    graph_.index_of(head.router, Port{})];
  const PortSet allowed =
      head.port ? exits_[graph_.index_of(head.router, *head.port)] : links_[head.router];
  PortSet quickest = 0;
  Cost least = no_way - 1;
  for_each_port(allowed, [&](Port out) {
    if (costs[out] > least) return;
    quickest = (costs[out] == least ? quickest : 0) | only(out);
    least = costs[out];
  });
  return by_ports(quickest);
}

std::unique_ptr<Routing> forbidding_turns(const RoutingContext& context, int most_dimensions,
                                          const std::function<bool(int router, Turn)>& forbids) {
  const std::optional<Lattice>& lattice = context.graph.lattice;
  if (!lattice || lattice->rows() == Lattice::Rows::all_to_all) throw RoutingNeeds("a mesh");
  if (lattice->dimensions() > most_dimensions) throw RoutingNeeds("a mesh of two dimensions");
  return std::make_unique<AllowedTurns>(
      context, Selection::adaptive, [&](int router, Port in, Port out) {
        return out == opposite(in) || !forbids(router, {opposite(in), out});
      });
}

}  // namespace mpesim
