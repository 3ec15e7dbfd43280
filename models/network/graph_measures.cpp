#include "models/network/graph_measures.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace mpesim {
namespace {

constexpr std::int64_t most_measured_entries = std::int64_t{1} << 23;
constexpr int most_routers_for_every_cut = 20;
constexpr int starts_by_distance = 4;

std::vector<int> nodes_by_router(const RouterGraph& graph) {
  std::vector<int> nodes(graph.routers());
  for (NodeId node; node.value < graph.nodes(); ++node.value) ++nodes[graph.router_of(node)];
  return nodes;
}

std::vector<int> routers_by(const RouterGraph& graph, const auto& key) {
  std::vector<int> order(graph.routers());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key);
  return order;
}

/// The routers on two sides. An end is a router that has nodes.
class Cut {
 public:
  /// With all of them on the first side.
  explicit Cut(const RouterGraph& graph)
      : graph_(&graph), nodes_(nodes_by_router(graph)), sides_(graph.routers()) {
    for (int router = 0; router < graph.routers(); ++router) {
      gains_.push_back(-std::popcount(graph.links_of(router)));
      surplus_ += is_end(router) ? 1 : 0;
    }
  }

  int links() const { return links_; }
  bool is_end(int router) const { return nodes_[router] > 0; }
  bool is_even() const { return std::abs(surplus_) <= 1; }

  void move(int router) {
    surplus_ = surplus_after(router);
    links_ -= gains_[router];
    gains_[router] = -gains_[router];
    sides_[router] = !sides_[router];
    for (const PortEnd& end : graph_->ports_of(router)) {
      if (end.is_link()) gains_[end.peer] += sides_[end.peer] == sides_[router] ? -2 : 2;
    }
  }

  /// A pass of Fiduccia and Mattheyses (1982): moves every router once, the most gainful first, and
  /// keeps the best even cut on the way. Says whether that is narrower.
  bool improve() {
    const int before = links_;
    Cut trial = *this;
    std::vector<bool> has_moved(sides_.size());
    for (int router = 0; (router = trial.best_move(has_moved)) != no_router;) {
      trial.move(router);
      has_moved[router] = true;
      if (trial.is_even() && trial.links_ < links_) *this = trial;
    }
    return links_ < before;
  }

 private:
  int surplus_after(int router) const {
    if (!is_end(router)) return surplus_;
    return surplus_ + (sides_[router] ? 2 : -2);
  }

  int best_move(const std::vector<bool>& has_moved) const {
    int best = no_router;
    for (int router = 0; router < graph_->routers(); ++router) {
      if (has_moved[router] || std::abs(surplus_after(router)) > 3) continue;
      if (best == no_router || gains_[router] > gains_[best]) best = router;
    }
    return best;
  }

  const RouterGraph* graph_;
  std::vector<int> nodes_;
  std::vector<bool> sides_;
  std::vector<int> gains_;  // The links by which each router's move would narrow the cut.
  int surplus_ = 0;         // Of ends on the first side.
  int links_ = 0;
};

/// In the order of a Gray code, so that each differs from the last by one move.
int narrowest_of_all_cuts(const RouterGraph& graph) {
  Cut cut(graph);
  int narrowest = cut.is_even() ? 0 : graph.all_ports();
  for (unsigned step = 1; step < 1U << (graph.routers() - 1); ++step) {
    cut.move(std::countr_zero(step));
    if (cut.is_even()) narrowest = std::min(narrowest, cut.links());
  }
  return narrowest;
}

int narrowest_cut_from(const RouterGraph& graph, const std::vector<int>& order) {
  Cut cut(graph);
  for (auto router = order.begin(); !cut.is_even(); ++router) cut.move(*router);
  while (cut.improve()) continue;
  return cut.links();
}

/// Adds to each port's load a word from every end to `target`, shared evenly at each router among
/// the shortest ways on, or else all by the first of them.
void add_words_to(int target, const RouterGraph& graph, const std::vector<int>& nodes, bool shares,
                  std::vector<double>& loads) {
  const std::vector<int> distances = graph.distances_from(target);
  std::vector<double> words(graph.routers());
  for (const int router : routers_by(graph, [&](int it) { return -distances[it]; })) {
    PortSet nearer = 0;
    for_each_port(graph.links_of(router), [&](Port port) {
      if (distances[graph.end_of(router, port).peer] < distances[router]) nearer |= only(port);
    });
    if (!shares && nearer != 0) nearer = only(nth_port(nearer, 0));
    for_each_port(nearer, [&](Port port) {
      const double share = (words[router] + (nodes[router] > 0 ? 1 : 0)) / std::popcount(nearer);
      loads[graph.index_of(router, port)] += share;
      words[graph.end_of(router, port).peer] += share;
    });
  }
}

/// Let every end send a word to every other. All those from one half to the other cross the cut,
/// and none of its links carries more than the busiest does (Leighton, 1992).
int least_width_by_congestion(const RouterGraph& graph, bool shares) {
  const std::vector<int> nodes = nodes_by_router(graph);
  std::vector<double> loads(graph.all_ports());
  int ends = 0;
  for (int target = 0; target < graph.routers(); ++target) {
    if (nodes[target] == 0) continue;
    ++ends;
    add_words_to(target, graph, nodes, shares, loads);
  }
  const int crossing = ends / 2 * (ends - ends / 2);
  constexpr double rounding = 1e-6;
  return crossing == 0 ? 0
                       : static_cast<int>(std::ceil(crossing / std::ranges::max(loads) - rounding));
}

int least_width_of(const RouterGraph& graph) {
  if (graph.tree && graph.is_intact()) {
    // It can carry any permutation with one word on each link, and so a word from each link of half
    // its leaves to the other half.
    const int leaves = graph.router_of(NodeId{graph.nodes() - 1}) + 1;
    return leaves / 2 * graph.tree->radix;
  }
  return std::max(least_width_by_congestion(graph, /*shares=*/true),
                  least_width_by_congestion(graph, /*shares=*/false));
}

}  // namespace

bool is_small_enough_to_measure(const RouterGraph& graph) {
  return std::int64_t{graph.routers()} * graph.all_ports() <= most_measured_entries;
}

Distances distances_in(const RouterGraph& graph) {
  const std::vector<int> nodes = nodes_by_router(graph);
  Distances all;
  for (int from = 0; from < graph.routers(); ++from) {
    if (nodes[from] == 0) continue;
    for (int to = 0; const int distance : graph.distances_from(from)) {
      if (nodes[to] > 0) all.diameter = std::max(all.diameter, distance);
      all.mean += static_cast<double>(distance) * nodes[from] * nodes[to++];
    }
  }
  all.mean /= std::pow(graph.nodes(), 2);
  return all;
}

BisectionWidth bisection_width_of(const RouterGraph& graph) {
  if (graph.routers() <= most_routers_for_every_cut) {
    const int width = narrowest_of_all_cuts(graph);
    return {width, width};
  }
  BisectionWidth width{least_width_of(graph), graph.all_ports()};
  const auto start_by = [&](const auto& key) {
    if (width.at_most == width.at_least) return;
    width.at_most = std::min(width.at_most, narrowest_cut_from(graph, routers_by(graph, key)));
  };
  start_by(std::identity());
  for (int dimension = 0; graph.lattice && dimension < graph.lattice->dimensions(); ++dimension)
    start_by([&](int router) { return graph.lattice->coordinate(router, dimension); });
  for (int start = 0; start < starts_by_distance; ++start) {
    const std::vector<int> distances =
        graph.distances_from(start * graph.routers() / starts_by_distance);
    start_by([&](int router) { return distances[router]; });
  }
  return width;
}

}  // namespace mpesim
