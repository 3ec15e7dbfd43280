#include "models/collective/parts/cluster.h"

#include <algorithm>
#include <bit>

#include "models/collective/parts/binomial_tree.h"
#include "models/collective/parts/ring.h"

namespace mpesim {

Cluster::Cluster(const Problem& problem, Rank first, int ranks, int most_pieces)
    : problem_(problem),
      first_(first),
      ranks_(ranks),
      pieces_(nonempty_pieces(problem, most_pieces)) {}

void Cluster::scatter(Schedule& schedule, Rank place) {
  const BinomialTree tree{ranks_};
  const auto share = [&](Rank head) { return extent(head.value, head.value + tree.size_of(head)); };
  if (place.value > 0) schedule.receive(rank_at(BinomialTree::parent(place)), share(place));
  for (const Rank child : tree.children(place)) schedule.send(rank_at(child), share(child));
  scattered_ = true;
}

void Cluster::allgather(Schedule& schedule, Rank place) const {
  const Rank previous = around(ranks_, place, -1);
  const Rank next = around(ranks_, place, 1);
  for (const int piece : passing_order(place, pieces_)) {
    if (!holds(place, piece)) schedule.receive(rank_at(previous), own_piece(Rank{piece}));
    if (!holds(next, piece)) schedule.send(rank_at(next), own_piece(Rank{piece}));
  }
}

std::uint64_t Cluster::transfers(bool scatters) const {
  // A piece comes round the ring to every place but its own, and those that the scatter took it by.
  const auto pieces = static_cast<unsigned>(pieces_);
  std::uint64_t total = std::uint64_t{pieces} * (ranks_ - 1);
  for (unsigned piece = 1; scatters && piece < pieces; ++piece) total -= std::popcount(piece) - 1;
  return total;
}

Extent Cluster::extent(int first, int last) const {
  return problem_.pieces(std::min(first, pieces_), std::min(last, pieces_), pieces_);
}

bool Cluster::holds(Rank place, int piece) const {
  const int count = scattered_ ? BinomialTree{ranks_}.size_of(place) : 1;
  return place.value <= piece && piece < place.value + count;
}

}  // namespace mpesim
