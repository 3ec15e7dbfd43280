// Rank i sends to 2i + 1, then to 2i + 2.

#include <fmt/core.h>

#include <algorithm>

#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

Schedule binary_schedule(const Problem& problem, Rank rank) {
  Schedule schedule;
  if (rank.value > 0) schedule.receive(Rank{(rank.value - 1) / 2}, problem.whole());
  for (const int child : {2 * rank.value + 1, 2 * rank.value + 2}) {
    if (child < problem.ranks) schedule.send(Rank{child}, problem.whole());
  }
  return schedule;
}

/// A first child waits one transfer and a second child two, so the last to hear is on the bottom
/// level or at the end of the level above.
Formula binary_formula(const Problem& problem) {
  const int height = floor_log2(problem.ranks);
  const int bottom = problem.ranks - (1 << height) + 1;
  const int rounds = std::max(2 * height - 2, height + floor_log2(bottom));
  return {fmt::format("max(2h - 2, h + floor(log2(N - 2^h + 1)))*(alpha + W), with h = {}", height),
          time_to_send(problem, problem.size) * rounds};
}

}  // namespace

extern const TransferRule binary{each_rank<binary_schedule>, tree_transfers, binary_formula};

}  // namespace mpesim
