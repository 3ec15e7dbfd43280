// Steps that reductions share. A rank sums into its block 0, and block 1 is scratch.

#pragma once

#include <cstdint>

#include "models/collective/parts/hypercube.h"

namespace mpesim {

inline Bytes vector_and_scratch(const Problem& problem, Rank /*rank*/) { return problem.size * 2; }

/// Receives a peer's terms for `part` of the vector, and adds them to this rank's.
void receive_and_add(Schedule& schedule, const Problem& problem, Rank from, Extent part);

/// Adds each guest's vector to its host's.
void fold_in(Schedule& schedule, const Problem& problem, Rank rank);

/// The first half of Rabenseifner's algorithms: a reduce-scatter by recursive halving, after which
/// each corner of the hypercube has one piece of the sum. The nearest corners exchange first, as in
/// MPICH, so that the longest messages go the shortest way.
class Halving {
 public:
  explicit Halving(const Problem& problem) : problem_(problem), cube_(problem.ranks) {}

  const Hypercube& cube() const { return cube_; }

  /// The piece that a rank ends with is its corner's number with the bits reversed.
  int piece_of(Rank rank) const { return cube_.reversed(cube_.corner_of(rank)); }
  Rank owner_of(int piece) const { return cube_.rank_at(cube_.reversed(piece)); }

  /// A run of pieces.
  Extent share(int first, int end) const { return problem_.pieces(first, end, cube_.corners()); }

  /// These three include the guests' folding in.
  Schedule schedule_of(Rank rank) const;
  std::uint64_t transfers() const;
  Cycles cycles() const;

  /// What combining adds to those cycles.
  Formula combining() const;

 private:
  const Problem& problem_;
  Hypercube cube_;
};

}  // namespace mpesim
