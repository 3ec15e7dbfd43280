// A rank's vector is its first N blocks, and its scratch lies after them.

#include "models/collective/collectives.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/hypercube.h"
#include "models/collective/parts/ring.h"

namespace mpesim {
namespace {

void receive_and_combine(Schedule& schedule, const Problem& problem, Rank from, Extent part) {
  const Extent scratch{all_blocks(problem), part.size};
  schedule.receive(from, scratch);
  schedule.combine(scratch, part.offset);
}

/// The farthest corners exchange first, so that what a corner keeps is always one run of blocks.
namespace halving_reduce_scatter {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const Hypercube cube(problem.ranks);
  const Rank mate = Hypercube::mate(rank);
  const Extent vector = blocks(problem, 0, problem.ranks);
  Schedule schedule;
  if (cube.is_guest(rank)) {
    schedule.send(mate, vector);
    schedule.receive(mate, blocks(problem, rank.value));
    return schedule;
  }
  if (cube.is_host(rank)) receive_and_combine(schedule, problem, mate, vector);
  const int corner = cube.corner_of(rank);
  for (int size = cube.corners() / 2; size > 0; size /= 2) {
    const Rank peer = cube.rank_at(corner ^ size);
    const int kept = Hypercube::subcube(corner, size);
    const int given = kept ^ size;
    schedule.send(peer, blocks_of_corners(problem, given, given + size));
    receive_and_combine(schedule, problem, peer, blocks_of_corners(problem, kept, kept + size));
  }
  if (cube.is_host(rank)) schedule.send(mate, blocks(problem, mate.value));
  return schedule;
}

/// Rank 0 always keeps the most.
Formula formula(const Problem& problem) {
  const Hypercube cube(problem.ranks);
  Cycles sending;
  Cycles combining;
  const auto add_round = [&](Bytes kept) {
    sending += time_to_send(problem, kept);
    combining += problem.time_to_combine(kept);
  };
  for (int size = 1; size < cube.corners(); size *= 2)
    add_round(blocks_of_corners(problem, 0, size).size);
  if (cube.guests() == 0) {
    return with_combining({"log2(N)*alpha + the words of N - 1 blocks", sending},
                          {"reduce*those words", combining});
  }
  add_round(all_blocks(problem));
  return with_combining({"(floor(log2 N) + 2)*alpha + the words of rank 0's messages",
                         sending + time_to_send(problem, problem.size)},
                        {"reduce*the words that it receives", combining});
}

Bytes memory(const Problem& problem, Rank /*rank*/) {
  return all_blocks(problem) + most_blocks_of_corners(problem);
}

const TransferRule rule{each_rank<schedule_of>, hypercube_transfers, formula};

}  // namespace halving_reduce_scatter

/// Block i collects its terms from rank i + 1 round to rank i.
namespace ring_reduce_scatter {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const int ranks = problem.ranks;
  const Rank previous = around(ranks, rank, -1);
  Schedule schedule;
  circulate(
      ranks, previous, ranks,
      [&](int block) { receive_and_combine(schedule, problem, previous, blocks(problem, block)); },
      [&](int block) { schedule.send(around(ranks, rank, 1), blocks(problem, block)); });
  return schedule;
}

Formula formula(const Problem& problem) {
  return with_combining(
      linear_time(problem),
      {"(N - 1)*reduce*W", problem.time_to_combine(problem.size) * (problem.ranks - 1)});
}

Bytes memory(const Problem& problem, Rank /*rank*/) { return all_blocks(problem) + problem.size; }

const TransferRule rule{each_rank<schedule_of>, all_pairs_transfers, formula};

}  // namespace ring_reduce_scatter
}  // namespace

extern const CollectiveAlgorithm reduce_scatter_recursive_halving{
    "recursive_halving", &halving_reduce_scatter::rule, halving_reduce_scatter::memory,
    most_blocks_of_corners, "Neighbours in a hypercube swap the halves that they do not keep"};

extern const CollectiveAlgorithm reduce_scatter_ring{
    "ring", &ring_reduce_scatter::rule, ring_reduce_scatter::memory, one_block,
    "Each block collects its terms on its way round a ring"};

}  // namespace mpesim
