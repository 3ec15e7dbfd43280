#include "models/collective/parts/costs.h"

#include <algorithm>

namespace mpesim {

Cycles time_to_send(const Problem& problem, Bytes size) {
  return size == Bytes{} ? Cycles{} : problem.alpha + Cycles{words_in(size, problem.width)};
}

int nonempty_pieces(const Problem& problem, int count) {
  return static_cast<int>(std::min<std::uint64_t>(count, problem.most_pieces()));
}

std::uint64_t tree_transfers(const Problem& problem) { return problem.ranks - 1; }

std::uint64_t all_pairs_transfers(const Problem& problem) {
  return tree_transfers(problem) * problem.ranks;
}

std::uint64_t doubling_transfers(const Problem& problem) {
  return static_cast<std::uint64_t>(problem.ranks) * ceil_log2(problem.ranks);
}

Cycles doubling_time(const Problem& problem, int (*blocks_sent)(const Problem&, int)) {
  Cycles total;
  for (int distance = 1; distance < problem.ranks; distance *= 2) {
    total += time_to_send(problem, problem.size * blocks_sent(problem, distance));
  }
  return total;
}

Formula linear_time(const Problem& problem) {
  return {"(N - 1)*(alpha + W)", time_to_send(problem, problem.size) * (problem.ranks - 1)};
}

Formula logarithmic_time(const Problem& problem) {
  return {"ceil(log2 N)*(alpha + W)",
          time_to_send(problem, problem.size) * ceil_log2(problem.ranks)};
}

Formula logarithmic_reduction_time(const Problem& problem) {
  return with_combining(
      logarithmic_time(problem),
      {"ceil(log2 N)*reduce*W", problem.time_to_combine(problem.size) * ceil_log2(problem.ranks)});
}

Formula with_combining(const Formula& sending, const Formula& combining) {
  if (combining.cycles == Cycles{}) return sending;
  return {sending.text + " + " + combining.text, sending.cycles + combining.cycles};
}

std::uint64_t pipeline_segments(const Problem& problem, int depth) {
  // The terms of k*alpha + W + depth*(alpha + ceil(W/k)) that depend on k.
  const auto cost = [&](std::uint64_t count) {
    return problem.alpha * count + Cycles{(problem.words() + count - 1) / count} * depth;
  };
  std::uint64_t best = 1;
  for (std::uint64_t count = 2; problem.alpha * count < cost(best); ++count) {
    if (cost(count) < cost(best)) best = count;
  }
  return problem.segments_or(best);
}

}  // namespace mpesim
