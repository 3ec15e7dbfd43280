// Two pipelined binary trees, each with every other segment (Sanders, Speck and Träff, 2009). A
// rank has children in only one of them. The edges have two colours, for even and odd rounds, such
// that no rank sends twice or receives twice in a round.

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "models/collective/parts/costs.h"
#include "models/collective/parts/relay.h"

namespace mpesim {
namespace {

class TwoTrees {
 public:
  explicit TwoTrees(int ranks) : ranks_(ranks), edges_(2 * ranks), edges_out_(ranks, {none, none}) {
    if (ranks == 1) return;
    for (const int tree : {0, 1}) grow(tree, Rank{0}, 0, 1 << floor_log2(ranks - 1));
    for (const int edge : top_down_) {
      // A path or cycle of edges that share ranks is coloured in both directions from its first.
      if (edges_[edge].colour != none) continue;
      paint(edge, 0);
      paint(sibling(edge), 1);
    }
    for (const int edge : top_down_) set_first_round(edge);
  }

  /// The most rounds that a segment takes after the one in which it leaves the root.
  int depth() const { return depth_; }

  Schedule schedule_of(const Problem& problem, std::uint64_t segments, Rank rank) const {
    Relay relay;
    for (std::uint64_t round = 0; round < segments + depth_; ++round) {
      const auto carried_by = [&](int edge) {
        if (edge == none || edges_[edge].colour != static_cast<int>(round % 2)) return Extent{};
        const std::uint64_t first_round = edges_[edge].first_round;
        const std::uint64_t segment = round - first_round + tree_of(edge);
        return round >= first_round && segment < segments ? problem.piece(segment, segments)
                                                          : Extent{};
      };
      for (const int edge : {edge_into(rank, 0), edge_into(rank, 1)}) {
        relay.receive(edges_[edge].parent, carried_by(edge));
      }
      for (const int edge : edges_out_[rank.value]) relay.send(child_of(edge), carried_by(edge));
    }
    return relay.schedule(rank);
  }

 private:
  static constexpr int none = -1;

  struct Edge {
    Rank parent;
    int colour = none;
    int first_round = 0;
  };

  static int edge_into(Rank child, int tree) { return 2 * child.value + tree; }
  static Rank child_of(int edge) { return Rank{edge / 2}; }
  static int tree_of(int edge) { return edge % 2; }

  /// The other edge into the same rank.
  static int twin(int edge) { return edge ^ 1; }

  /// The other edge out of the same rank, if there is one.
  int sibling(int edge) const {
    const auto [first, second] = edges_out_[edges_[edge].parent.value];
    return edge == first ? second : first;
  }

  /// Adds the places from `before` + 1 that hang from `before` + `half`. Places are numbered in
  /// order, so the odd ones are leaves, and the second tree is the first shifted by one rank.
  void grow(int tree, Rank parent, int before, int half) {
    if (half == 0) return;
    const int place = before + half;
    if (place >= ranks_) return grow(tree, parent, before, half / 2);

    const Rank child{(place - 1 + tree) % (ranks_ - 1) + 1};
    const int edge = edge_into(child, tree);
    edges_[edge].parent = parent;
    std::array<int, 2>& out = edges_out_[parent.value];
    out[out[0] == none ? 0 : 1] = edge;
    top_down_.push_back(edge);
    grow(tree, child, before, half / 2);
    grow(tree, child, place, half / 2);
  }

  /// Gives `edge` this colour and its twin the other, then goes on from the twin's sibling.
  void paint(int edge, int colour) {
    for (; edge != none && edges_[edge].colour == none; edge = sibling(twin(edge))) {
      edges_[edge].colour = colour;
      edges_[twin(edge)].colour = 1 - colour;
    }
  }

  void set_first_round(int index) {
    Edge& edge = edges_[index];
    const int tree = tree_of(index);
    const int earliest =
        edge.parent.value == 0 ? 0 : edges_[edge_into(edge.parent, tree)].first_round + 1;
    edge.first_round = earliest + (earliest + edge.colour) % 2;
    depth_ = std::max(depth_, edge.first_round - tree);
  }

  int ranks_;
  std::vector<Edge> edges_;  ///< Numbered by `edge_into`.
  std::vector<std::array<int, 2>> edges_out_;
  std::vector<int> top_down_;
  int depth_ = 0;
};

Schedules two_tree_schedules(const Problem& problem) {
  const auto trees = std::make_shared<const TwoTrees>(problem.ranks);
  return [problem, trees, count = pipeline_segments(problem, trees->depth())](Rank rank) {
    return trees->schedule_of(problem, count, rank);
  };
}

std::uint64_t two_tree_segments(const Problem& problem) {
  return pipeline_segments(problem, TwoTrees(problem.ranks).depth());
}

std::uint64_t two_tree_transfers(const Problem& problem) {
  return tree_transfers(problem) * two_tree_segments(problem);
}

}  // namespace

extern const TransferRule two_tree{two_tree_schedules, two_tree_transfers, nullptr,
                                   two_tree_segments};

}  // namespace mpesim
