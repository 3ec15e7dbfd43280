// A scan ends with the terms of ranks 0 to r in rank r's block 0, and an exscan with those of ranks
// 0 to r - 1. Lower ranks are always the left operand, so the operator need not commute.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/collective/collectives.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/summing.h"

namespace mpesim {
namespace {

/// Hillis and Steele (1986).
namespace doubling_scan {

Schedule inclusive(const Problem& problem, Rank rank) {
  Schedule schedule;
  for (int distance = 1; distance < problem.ranks; distance *= 2) {
    if (rank.value + distance < problem.ranks)
      schedule.send(Rank{rank.value + distance}, problem.whole());
    if (rank.value >= distance)
      receive_and_add(schedule, problem, Rank{rank.value - distance}, problem.whole());
  }
  return schedule;
}

/// Beside its result, a rank keeps the inclusive sum that it passes on.
Schedule exclusive(const Problem& problem, Rank rank) {
  const Extent result = blocks(problem, 0);
  const Extent scratch = blocks(problem, 1);
  const Extent passed_on = blocks(problem, 2);
  Schedule schedule;
  schedule.copy(result, passed_on.offset);
  for (int distance = 1; distance < problem.ranks; distance *= 2) {
    if (rank.value + distance < problem.ranks)
      schedule.send(Rank{rank.value + distance}, passed_on);
    if (rank.value < distance) continue;
    const Extent terms = distance == 1 ? result : scratch;
    schedule.receive(Rank{rank.value - distance}, terms);
    if (distance > 1) schedule.combine(terms, result.offset);
    if (2 * distance < problem.ranks) schedule.combine(terms, passed_on.offset);
  }
  return schedule;
}

std::uint64_t transfers(const Problem& problem) {
  return doubling_transfers(problem) - ((1U << ceil_log2(problem.ranks)) - 1);
}

Formula exclusive_formula(const Problem& problem) {
  const int later_rounds = std::max(ceil_log2(problem.ranks) - 1, 0);
  return with_combining(
      logarithmic_time(problem),
      {"2*(ceil(log2 N) - 1)*reduce*W", problem.time_to_combine(problem.size) * 2 * later_rounds});
}

Bytes exclusive_memory(const Problem& problem, Rank /*rank*/) { return problem.size * 3; }

const TransferRule scan{each_rank<inclusive>, transfers, logarithmic_reduction_time};
const TransferRule exscan{each_rank<exclusive>, transfers, exclusive_formula};

}  // namespace doubling_scan

namespace pipeline_scan {

/// As for a pipelined broadcast, in which a word also costs its combining.
std::uint64_t segments(const Problem& problem) {
  const Cycles per_link = Cycles{problem.words()} + problem.time_to_combine(problem.size);
  const double best =
      std::sqrt(std::max(problem.ranks - 2, 0) * static_cast<double>(per_link.value) /
                static_cast<double>(problem.alpha.value));
  return std::clamp<std::uint64_t>(std::llround(best), 1, problem.most_pieces());
}

Schedule inclusive(const Problem& problem, Rank rank) {
  Schedule schedule;
  const std::uint64_t count = segments(problem);
  for (std::uint64_t index = 0; index < count; ++index) {
    const Extent segment = problem.piece(index, count);
    if (rank.value > 0) receive_and_add(schedule, problem, Rank{rank.value - 1}, segment);
    if (rank.value + 1 < problem.ranks) schedule.send(Rank{rank.value + 1}, segment);
  }
  return schedule;
}

/// What a rank receives is its result. It adds that to its own terms, in block 1, to pass on.
Schedule exclusive(const Problem& problem, Rank rank) {
  Schedule schedule;
  schedule.copy(problem.whole(), problem.size);
  const std::uint64_t count = segments(problem);
  for (std::uint64_t index = 0; index < count; ++index) {
    const Extent segment = problem.piece(index, count);
    const Extent passed_on{problem.size + segment.offset, segment.size};
    if (rank.value > 0) schedule.receive(Rank{rank.value - 1}, segment);
    if (rank.value + 1 == problem.ranks) continue;
    if (rank.value > 0) schedule.combine(segment, passed_on.offset);
    schedule.send(Rank{rank.value + 1}, passed_on);
  }
  return schedule;
}

std::uint64_t transfers(const Problem& problem) {
  return tree_transfers(problem) * segments(problem);
}

Bytes largest_message(const Problem& problem) { return problem.piece(0, segments(problem)).size; }

/// Rank 0 combines nothing, and in an exscan nor does the last.
template <int idle_ranks>
Formula formula(const Problem& problem) {
  const std::uint64_t count = segments(problem);
  const Bytes longest = largest_message(problem);
  Formula sending{
      fmt::format("{0}*alpha + W + (N - 2)*(alpha + the words of the longest of {0} segments)",
                  count),
      problem.alpha * count + Cycles{problem.words()} +
          time_to_send(problem, longest) * std::max(problem.ranks - 2, 0)};
  if (problem.ranks <= idle_ranks) return sending;
  return with_combining(sending,
                        {fmt::format("reduce*(W + (N - {})*those words)", idle_ranks + 1),
                         problem.time_to_combine(problem.size) +
                             problem.time_to_combine(longest) * (problem.ranks - idle_ranks - 1)});
}

const TransferRule scan{each_rank<inclusive>, transfers, formula<1>};
const TransferRule exscan{each_rank<exclusive>, transfers, formula<2>};

}  // namespace pipeline_scan

constexpr std::string_view doubling_summary =
    "Each node passes its partial result to the nodes 1, 2, 4, ... places on";
constexpr std::string_view pipeline_summary =
    "Segments go down a chain, and each node adds its own";

}  // namespace

extern const CollectiveAlgorithm scan_recursive_doubling{
    "recursive_doubling", &doubling_scan::scan, vector_and_scratch, one_block, doubling_summary};

extern const CollectiveAlgorithm exscan_recursive_doubling{
    "recursive_doubling", &doubling_scan::exscan, doubling_scan::exclusive_memory, one_block,
    doubling_summary};

extern const CollectiveAlgorithm scan_pipelined{"pipelined", &pipeline_scan::scan,
                                                vector_and_scratch, pipeline_scan::largest_message,
                                                pipeline_summary};

extern const CollectiveAlgorithm exscan_pipelined{"pipelined", &pipeline_scan::exscan,
                                                  vector_and_scratch,
                                                  pipeline_scan::largest_message, pipeline_summary};

}  // namespace mpesim
