#include <algorithm>

#include "models/collective/collectives.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/hypercube.h"
#include "models/collective/parts/ring.h"

namespace mpesim {
namespace {

Bytes result_only(const Problem& problem, Rank /*rank*/) { return all_blocks(problem); }

namespace doubling_allgather {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const Hypercube cube(problem.ranks);
  const Rank mate = Hypercube::mate(rank);
  Schedule schedule;
  if (cube.is_guest(rank)) schedule.send(mate, blocks(problem, rank.value));
  if (cube.is_host(rank)) schedule.receive(mate, blocks(problem, mate.value));
  cube.allgather(schedule, rank,
                 [&](int first, int end) { return blocks_of_corners(problem, first, end); });
  cube.fold_out(schedule, rank, blocks(problem, 0, problem.ranks));
  return schedule;
}

/// Rank 0 always has the most to send.
Formula formula(const Problem& problem) {
  const Hypercube cube(problem.ranks);
  Cycles total;
  for (int size = 1; size < cube.corners(); size *= 2) {
    total += time_to_send(problem, blocks_of_corners(problem, 0, size).size);
  }
  if (cube.guests() == 0) return {"log2(N)*alpha + the words of N - 1 blocks", total};
  return {"(floor(log2 N) + 2)*alpha + the words of rank 0's messages",
          total + time_to_send(problem, problem.size) + time_to_send(problem, all_blocks(problem))};
}

const TransferRule rule{each_rank<schedule_of>, hypercube_transfers, formula};

}  // namespace doubling_allgather

/// Bruck et al. (1997). A rank collects the blocks from its own onwards in scratch memory, and
/// rotates them into place at the end.
namespace bruck_allgather {

int blocks_sent(const Problem& problem, int distance) {
  return std::min(distance, problem.ranks - distance);
}

Schedule schedule_of(const Problem& problem, Rank rank) {
  const int ranks = problem.ranks;
  const auto scratch = [&](int first, int count) { return blocks(problem, ranks + first, count); };
  const Extent own = blocks(problem, rank.value);
  Schedule schedule;
  schedule.copy(own, scratch(0, 1).offset);
  for (int distance = 1; distance < ranks; distance *= 2) {
    const int count = blocks_sent(problem, distance);
    schedule.send(around(ranks, rank, -distance), scratch(0, count));
    schedule.receive(around(ranks, rank, distance), scratch(distance, count));
  }
  schedule.copy(scratch(0, ranks - rank.value), own.offset);
  schedule.copy(scratch(ranks - rank.value, rank.value), Bytes{});
  return schedule;
}

Formula formula(const Problem& problem) {
  return {"ceil(log2 N)*alpha + the words of N - 1 blocks", doubling_time(problem, blocks_sent)};
}

const TransferRule rule{each_rank<schedule_of>, doubling_transfers, formula};

}  // namespace bruck_allgather

namespace ring_allgather {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const int ranks = problem.ranks;
  Schedule schedule;
  circulate(
      ranks, rank, ranks,
      [&](int block) { schedule.receive(around(ranks, rank, -1), blocks(problem, block)); },
      [&](int block) { schedule.send(around(ranks, rank, 1), blocks(problem, block)); });
  return schedule;
}

const TransferRule rule{each_rank<schedule_of>, all_pairs_transfers, linear_time};

}  // namespace ring_allgather
}  // namespace

extern const CollectiveAlgorithm allgather_recursive_doubling{
    "recursive_doubling", &doubling_allgather::rule, result_only, most_blocks_of_corners,
    "Neighbours in a hypercube swap all the blocks that they have"};

extern const CollectiveAlgorithm allgather_bruck{
    "bruck", &bruck_allgather::rule, all_blocks_twice, half_the_blocks,
    "Each node fetches the blocks of the nodes 1, 2, 4, ... places on"};

extern const CollectiveAlgorithm allgather_ring{"ring", &ring_allgather::rule, result_only,
                                                one_block, "Each block goes once round a ring"};

}  // namespace mpesim
