// A chain in which every segment is a transfer of its own on every link.

#include <fmt/core.h>

#include "models/collective/transfers.h"

namespace mpesim {
namespace {

/// Equation 1 of Park (2019).
std::uint64_t pipelined_segments(const Problem& problem) {
  return problem.segments_or(
      rounded_root((problem.ranks - 2) * problem.words(), problem.alpha.value));
}

Schedules pipelined_schedules(const Problem& problem) {
  return [problem, count = pipelined_segments(problem)](Rank rank) {
    Schedule schedule;
    schedule.reserve(2 * count);
    for (std::uint64_t index = 0; index < count; ++index) {
      const Extent segment = problem.piece(index, count);
      if (rank.value > 0) schedule.receive(Rank{rank.value - 1}, segment);
      if (rank.value + 1 < problem.ranks) schedule.send(Rank{rank.value + 1}, segment);
    }
    return schedule;
  };
}

std::uint64_t pipelined_transfers(const Problem& problem) {
  return (problem.ranks - 1) * pipelined_segments(problem);
}

Formula pipelined_formula(const Problem& problem) {
  const std::uint64_t count = pipelined_segments(problem);
  const Cycles longest{words_in(problem.piece(0, count).size, problem.width)};
  return {fmt::format("k*alpha + W + (N - 2)*(alpha + ceil(W/k)), with k = {}", count),
          problem.alpha * count + Cycles{problem.words()} +
              (problem.alpha + longest) * (problem.ranks - 2)};
}

}  // namespace

extern const TransferRule pipelined{pipelined_schedules, pipelined_transfers, pipelined_formula,
                                    pipelined_segments};

}  // namespace mpesim
