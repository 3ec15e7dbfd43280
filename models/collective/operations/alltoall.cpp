// The result takes the first N blocks of a rank's memory, and the input the next N.

#include <algorithm>

#include "models/collective/collectives.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/ring.h"

namespace mpesim {
namespace {

Extent inputs(const Problem& problem, int first, int count = 1) {
  return blocks(problem, problem.ranks + first, count);
}

namespace pairwise_alltoall {

Schedule schedule_of(const Problem& problem, Rank rank) {
  Schedule schedule;
  schedule.copy(inputs(problem, rank.value), blocks(problem, rank.value).offset);
  for (int distance = 1; distance < problem.ranks; ++distance) {
    const Rank to = around(problem.ranks, rank, distance);
    const Rank from = around(problem.ranks, rank, -distance);
    schedule.send(to, inputs(problem, to.value));
    schedule.receive(from, blocks(problem, from.value));
  }
  return schedule;
}

const TransferRule rule{each_rank<schedule_of>, all_pairs_transfers, linear_time};

}  // namespace pairwise_alltoall

/// Bruck et al. (1997). Block i has i places to go, and moves in the round of each bit of i. Once
/// the input is rotated into that order, its memory serves to pack the messages.
namespace bruck_alltoall {

/// How many numbers below N have this bit.
int blocks_sent(const Problem& problem, int bit) {
  return problem.ranks / (2 * bit) * bit + std::max(problem.ranks % (2 * bit) - bit, 0);
}

void copy_blocks(ByteSpan memory, Bytes block, int from, int to, int count) {
  std::ranges::copy(slice(memory, {block * from, block * count}),
                    slice(memory, {block * to, block * count}).begin());
}

/// Calls `visit` for each run of numbers below N that have this bit, with its first, its place in a
/// message and its length.
void each_run(int ranks, int bit, auto visit) {
  for (int first = bit; first < ranks; first += 2 * bit) {
    visit(first, (first - bit) / 2, std::min(bit, ranks - first));
  }
}

void exchange(Schedule& schedule, const Problem& problem, Rank rank, int bit) {
  const int ranks = problem.ranks;
  const int count = blocks_sent(problem, bit);
  const Extent everything = blocks(problem, 0, 2 * ranks);
  schedule.rearrange(everything, [=, block = problem.size](ByteSpan memory) {
    each_run(ranks, bit, [&](int first, int packed, int length) {
      copy_blocks(memory, block, first, ranks + packed, length);
    });
  });
  schedule.send(around(ranks, rank, bit), inputs(problem, 0, count));
  schedule.receive(around(ranks, rank, -bit), inputs(problem, count, count));
  schedule.rearrange(everything, [=, block = problem.size](ByteSpan memory) {
    each_run(ranks, bit, [&](int first, int packed, int length) {
      copy_blocks(memory, block, ranks + count + packed, first, length);
    });
  });
}

Schedule schedule_of(const Problem& problem, Rank rank) {
  const int ranks = problem.ranks;
  Schedule schedule;
  schedule.copy(inputs(problem, rank.value, ranks - rank.value), Bytes{});
  schedule.copy(inputs(problem, 0, rank.value), blocks(problem, ranks - rank.value).offset);
  for (int bit = 1; bit < ranks; bit *= 2) exchange(schedule, problem, rank, bit);

  schedule.copy(blocks(problem, 0, ranks), inputs(problem, 0).offset);
  schedule.rearrange(blocks(problem, 0, 2 * ranks), [=, block = problem.size](ByteSpan memory) {
    for (int distance = 0; distance < ranks; ++distance) {
      copy_blocks(memory, block, ranks + distance, around(ranks, rank, -distance).value, 1);
    }
  });
  return schedule;
}

Formula formula(const Problem& problem) {
  return {"ceil(log2 N)*alpha + the words of one block for each bit that is set in 0 to N - 1",
          doubling_time(problem, blocks_sent)};
}

const TransferRule rule{each_rank<schedule_of>, doubling_transfers, formula};

}  // namespace bruck_alltoall
}  // namespace

extern const CollectiveAlgorithm alltoall_pairwise{
    "pairwise", &pairwise_alltoall::rule, all_blocks_twice, one_block,
    "Each node sends straight to the nodes 1, 2, 3, ... places on"};

extern const CollectiveAlgorithm alltoall_bruck{
    "bruck", &bruck_alltoall::rule, all_blocks_twice, half_the_blocks,
    "Blocks travel in bundles, by hops of 1, 2, 4, ... places"};

}  // namespace mpesim
