#pragma once

#include "models/collective/problem.h"
#include "models/collective/schedule.h"

namespace mpesim {

/// A run of ranks that scatter a broadcast's message among themselves and gather it again.
/// Places count from its first rank, and piece i belongs to place i.
class Cluster {
 public:
  /// The message is cut into `most_pieces`, or into words if there are fewer of those.
  Cluster(const Problem& problem, Rank first, int ranks, int most_pieces);

  /// Empty for a place beyond the last piece.
  Extent own_piece(Rank place) const { return extent(place.value, place.value + 1); }

  /// Down a binomial tree from place 0.
  void scatter(Schedule& schedule, Rank place);

  /// Round a ring. No place is sent a piece that it has from the scatter.
  void allgather(Schedule& schedule, Rank place) const;

  /// The transfers of the all-gather, and of the scatter if `scatters`.
  std::uint64_t transfers(bool scatters) const;

 private:
  Rank rank_at(Rank place) const { return Rank{first_.value + place.value}; }
  Extent extent(int first, int last) const;
  bool holds(Rank place, int piece) const;

  const Problem& problem_;
  Rank first_;
  int ranks_;
  int pieces_;
  bool scattered_ = false;
};

}  // namespace mpesim
