#pragma once

#include <algorithm>
#include <cstdint>

#include "models/collective/parts/blocks.h"
#include "models/collective/parts/costs.h"

namespace mpesim {

/// The largest hypercube that the ranks fill. Its first corners have two ranks each: the even one
/// takes part, and the odd one, its guest, hands it the input and is handed the result.
class Hypercube {
 public:
  explicit Hypercube(int ranks) : corners_(1 << floor_log2(ranks)), guests_(ranks - corners_) {}

  int corners() const { return corners_; }
  int guests() const { return guests_; }

  bool is_guest(Rank rank) const { return rank.value < 2 * guests_ && rank.value % 2 == 1; }
  bool is_host(Rank rank) const { return rank.value < 2 * guests_ && rank.value % 2 == 0; }

  /// A guest's host, or a host's guest.
  static Rank mate(Rank rank) { return Rank{rank.value ^ 1}; }

  int corner_of(Rank rank) const { return std::max(rank.value / 2, rank.value - guests_); }

  /// The corner after the last gives the number of ranks.
  Rank rank_at(int corner) const { return Rank{corner + std::min(corner, guests_)}; }

  /// The corner whose number has the same bits in the opposite order.
  int reversed(int corner) const {
    int result = 0;
    for (int bit = 1; bit < corners_; bit *= 2) result = 2 * result + ((corner & bit) != 0 ? 1 : 0);
    return result;
  }

  /// The first of the `size` corners that share all higher bits with `corner`.
  static int subcube(int corner, int size) { return corner & -size; }

  /// Each host hands `result` to its guest.
  void fold_out(Schedule& schedule, Rank rank, Extent result) const {
    if (is_host(rank)) schedule.send(mate(rank), result);
    if (is_guest(rank)) schedule.receive(mate(rank), result);
  }

  /// Recursive doubling: neighbours swap all that they have, across each dimension in turn.
  /// `share(first, end)` is the data that a run of corners starts with.
  void allgather(Schedule& schedule, Rank rank, auto share) const {
    if (is_guest(rank)) return;
    const int corner = corner_of(rank);
    for (int size = 1; size < corners_; size *= 2) {
      const int ours = subcube(corner, size);
      const int theirs = ours ^ size;
      schedule.send(rank_at(corner ^ size), share(ours, ours + size));
      schedule.receive(rank_at(corner ^ size), share(theirs, theirs + size));
    }
  }

 private:
  int corners_;
  int guests_;
};

/// The blocks of a run of corners, their guests' included.
inline Extent blocks_of_corners(const Problem& problem, int first, int end) {
  const Hypercube cube(problem.ranks);
  const int start = cube.rank_at(first).value;
  return blocks(problem, start, cube.rank_at(end).value - start);
}

/// The most that one transfer carries, where corners exchange such runs and guests fold.
inline Bytes most_blocks_of_corners(const Problem& problem) {
  return Hypercube(problem.ranks).guests() > 0 ? all_blocks(problem) : half_the_blocks(problem);
}

/// The transfers of folding in, an exchange across every dimension, and folding out.
inline std::uint64_t hypercube_transfers(const Problem& problem) {
  const Hypercube cube(problem.ranks);
  return cube.corners() * floor_log2(cube.corners()) + 2 * cube.guests();
}

}  // namespace mpesim
