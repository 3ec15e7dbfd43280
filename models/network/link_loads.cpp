#include "models/network/link_loads.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace mpesim {
namespace {

/// A figure for each port, by its index in the graph.
using ByPort = std::vector<double>;

/// The ports that the search for an adaptive routing's bound may visit in all, and its most rounds.
constexpr std::int64_t most_visits = std::int64_t{1} << 24;
constexpr std::int64_t most_rounds = 400;
/// With fewer, the graph is so large that its routes are found again in each round, to save memory.
constexpr std::int64_t fewest_rounds_to_keep = 16;

/// A demand, summed by router.
class RouterDemand {
 public:
  RouterDemand(const RouterGraph& graph, const Demand& demand)
      : uniform_rate_(demand.uniform_rate),
        all_nodes_(graph.nodes()),
        nodes_(graph.routers()),
        sent_(graph.routers()),
        received_(graph.routers()),
        streams_to_(graph.routers()) {
    for (NodeId node; node.value < graph.nodes(); ++node.value) {
      ++nodes_[graph.router_of(node)];
      sent_[graph.router_of(node)] = received_[graph.router_of(node)] += uniform_rate_;
    }
    for (const auto& [from, to, rate] : demand.streams) {
      sent_[graph.router_of(from)] += rate;
      received_[graph.router_of(to)] += rate;
      streams_to_[graph.router_of(to)].emplace_back(graph.router_of(from), rate);
    }
  }

  /// Calls `send(head, rate)` for all that sets out for `target`, on either leg of a detour.
  template <class Send>
  void for_each_start(int target, bool detours, const Send& send) const {
    for (int source = 0; std::cmp_less(source, nodes_.size()); ++source) {
      if (detours) {
        send({.router = source, .to = target, .via = target}, sent_[source] * share_of(target));
        send({source, target}, share_of(source) * received_[target]);
      } else {
        send({source, target}, uniform_rate_ * nodes_[source] * share_of(target));
      }
    }
    if (detours) return;
    for (const auto& [source, rate] : streams_to_[target]) send({source, target}, rate);
  }

 private:
  double share_of(int router) const { return nodes_[router] / all_nodes_; }

  double uniform_rate_;
  double all_nodes_;
  std::vector<double> nodes_;
  std::vector<double> sent_;
  std::vector<double> received_;
  std::vector<std::vector<std::pair<int, double>>> streams_to_;
};

/// All the routes to one router, and the words that set out on them. No route goes round, so they
/// make a graph without cycles.
class RoutesToTarget {
 public:
  RoutesToTarget(const Routes& routes, const RouterDemand& demand, int target)
      : routes_(routes),
        classes_(routes.routing().traits().classes),
        known_(2 * static_cast<std::size_t>(routes.graph().all_ports()) * classes_, arrived) {
    demand.for_each_start(target, routes.routing().traits().detours,
                          [&](const Head& head, double rate) {
                            if (rate > 0 && head.router != target) states_[add(head)].rate += rate;
                          });
  }

  /// Shares the words evenly among the choices at each router.
  void spread_evenly(ByPort& loads) const {
    spread(loads, [](const State& state) { return std::span(state.choices); });
  }

  /// Sends every word by its cheapest route, where each link has a price.
  void spread_cheaply(ByPort& loads, const ByPort& prices) const {
    std::vector<double> costs(states_.size());
    const auto cost_of = [&](const Choice& it) { return prices[it.port] + costs[it.state]; };
    const auto cheapest = [&](const State& state) {
      return std::span(std::ranges::min_element(state.choices, {}, cost_of), 1);
    };
    for (std::size_t state = arrived + 1; state < states_.size(); ++state)
      costs[state] = cost_of(cheapest(states_[state]).front());
    spread(loads, cheapest);
  }

 private:
  static constexpr int arrived = 0;

  struct Choice {
    int port;
    int state;
  };

  /// Where a head can be. Its choices lead to states that come before it.
  struct State {
    std::vector<Choice> choices;
    double rate = 0;
  };

  /// The recursion is as deep as a route is long, which the limit on a graph's size bounds.
  // NOLINTNEXTLINE(misc-no-recursion)
  int add(const Head& head) {
    State state;
    for (int vc_class = 0; const PortSet ports : routes_.routing().next(head)) {
      for (PortSet left = ports; left != 0; left &= left - 1) {
        const Port port = nth_port(left, 0);
        const int index = routes_.graph().index_of(head.router, port);
        const Head next = routes_.after(head, port, vc_class);
        int& known = known_[2 * (index * classes_ + vc_class) + (head.via == no_router ? 0 : 1)];
        if (known == arrived && !next.has_arrived()) known = add(next);
        state.choices.push_back({index, known});
      }
      ++vc_class;
    }
    states_.push_back(std::move(state));
    return static_cast<int>(states_.size()) - 1;
  }

  template <class Choose>
  void spread(ByPort& loads, const Choose& choose) const {
    std::vector<double> passing(states_.size());
    for (std::size_t state = states_.size() - 1; state != arrived; --state) {
      const double rate = passing[state] + states_[state].rate;
      if (rate == 0) continue;
      const std::span<const Choice> taken = choose(states_[state]);
      for (const Choice& choice : taken) {
        loads[choice.port] += rate / static_cast<double>(taken.size());
        passing[choice.state] += rate / static_cast<double>(taken.size());
      }
    }
  }

  const Routes& routes_;
  int classes_;
  std::vector<int> known_;  // The state that each channel leads to, on each leg.
  std::vector<State> states_{1};
};

double peak_node_load(const Demand& demand, int nodes) {
  std::vector<double> loads(2 * static_cast<std::size_t>(nodes), demand.uniform_rate);
  for (const auto& [from, to, rate] : demand.streams) {
    loads[from.value] += rate;
    loads[nodes + to.value] += rate;
  }
  return std::ranges::max(loads);
}

double oblivious_peak(const Routes& routes, const RouterDemand& demand) {
  ByPort loads(routes.graph().all_ports());
  for (int target = 0; target < routes.graph().routers(); ++target)
    RoutesToTarget(routes, demand, target).spread_evenly(loads);
  return std::ranges::max(loads);
}

/// Give the links any prices that add up to 1. The busiest link carries at least the weighted mean
/// of all loads, which is least if every word takes its cheapest route. So each set of prices gives
/// a bound, and raising those of busy links leads towards the best (Garg and Koenemann, 1998).
double adaptive_peak(const Routes& routes, const RouterDemand& demand) {
  const RouterGraph& graph = routes.graph();
  const std::int64_t rounds = std::clamp<std::int64_t>(
      most_visits / (std::int64_t{graph.routers()} * graph.all_ports()), 1, most_rounds);
  ByPort prices(graph.all_ports());
  for (const RouterLink& link : graph.links()) prices[graph.index_of(link.from, link.port)] = 1;

  std::vector<RoutesToTarget> kept;
  for (int target = 0; rounds >= fewest_rounds_to_keep && target < graph.routers(); ++target)
    kept.emplace_back(routes, demand, target);

  double best = 0;
  for (int round = 1; round <= rounds; ++round) {
    ByPort loads(graph.all_ports());
    for (const RoutesToTarget& it : kept) it.spread_cheaply(loads, prices);
    for (int target = 0; kept.empty() && target < graph.routers(); ++target)
      RoutesToTarget(routes, demand, target).spread_cheaply(loads, prices);
    const double peak = std::ranges::max(loads);
    if (peak == 0) break;
    const double sum = std::accumulate(prices.begin(), prices.end(), 0.0);
    best =
        std::max(best, std::inner_product(loads.begin(), loads.end(), prices.begin(), 0.0) / sum);
    for (std::size_t port = 0; port < prices.size(); ++port)
      prices[port] *= (1 + 4 * loads[port] / peak / std::sqrt(round)) / sum;
  }
  return best;
}

}  // namespace

double peak_link_load(const Routes& routes, const Demand& demand) {
  const RouterDemand by_router(routes.graph(), demand);
  const bool is_adaptive = routes.routing().traits().selection == Selection::adaptive;
  return std::max(peak_node_load(demand, routes.graph().nodes()),
                  (is_adaptive ? adaptive_peak : oblivious_peak)(routes, by_router));
}

}  // namespace mpesim
