#pragma once

#include <bit>
#include <cstdint>

#include "models/collective/transfers.h"

namespace mpesim {

constexpr int floor_log2(int count) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(count))) - 1;
}

constexpr int ceil_log2(int count) { return floor_log2(count - 1) + 1; }

/// The time of an undisturbed transfer; none for an empty one, which is left out.
Cycles time_to_send(const Problem& problem, Bytes size);

/// How many are not empty, when the message is cut into `count` pieces.
int nonempty_pieces(const Problem& problem, int count);

/// The transfers of a tree: one for every rank but the root.
std::uint64_t tree_transfers(const Problem& problem);

/// One from every rank to every other.
std::uint64_t all_pairs_transfers(const Problem& problem);

/// One from every rank over each of the distances 1, 2, 4, ...
std::uint64_t doubling_transfers(const Problem& problem);

/// The time of those, if each carries `blocks_sent(problem, distance)` times `Problem::size`.
Cycles doubling_time(const Problem& problem, int (*blocks_sent)(const Problem&, int));

/// The time of N - 1 transfers of `Problem::size`, one after another.
Formula linear_time(const Problem& problem);

/// The time of ceil(log2 N) of them.
Formula logarithmic_time(const Problem& problem);

/// The same, if each is then combined.
Formula logarithmic_reduction_time(const Problem& problem);

/// The sum of both. It does not mention combining that takes no time.
Formula with_combining(const Formula& sending, const Formula& combining);

/// The user's number of segments, or else the best for a pipeline in which a segment takes
/// `depth` further rounds after the one in which it leaves the root.
std::uint64_t pipeline_segments(const Problem& problem, int depth);

}  // namespace mpesim
