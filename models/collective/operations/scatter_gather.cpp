// A gather is a scatter run backwards.

#include "models/collective/collectives.h"
#include "models/collective/parts/binomial_tree.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

template <Schedule (*scatter)(const Problem&, Rank)>
Schedule backwards(const Problem& problem, Rank rank) {
  const Schedule forwards = scatter(problem, rank);
  Schedule schedule;
  for (auto entry = forwards.entries().rbegin(); entry != forwards.entries().rend(); ++entry) {
    if (entry->kind == Schedule::Kind::send) {
      schedule.receive(entry->peer, entry->extent);
    } else {
      schedule.send(entry->peer, entry->extent);
    }
  }
  return schedule;
}

/// A rank holds the blocks of its subtree, its own first.
namespace blocks_by_tree {

Bytes memory(const Problem& problem, Rank rank) {
  return problem.size * BinomialTree{problem.ranks}.size_of(rank);
}

Schedule schedule_of(const Problem& problem, Rank rank) {
  Schedule schedule;
  if (rank.value > 0) schedule.receive(BinomialTree::parent(rank), {{}, memory(problem, rank)});
  for (const Rank child : BinomialTree{problem.ranks}.children(rank)) {
    schedule.send(child, {problem.size * (child.value - rank.value), memory(problem, child)});
  }
  return schedule;
}

Formula formula(const Problem& problem) {
  Cycles total;
  for (const Rank child : BinomialTree{problem.ranks}.children(Rank{0})) {
    total += time_to_send(problem, memory(problem, child));
  }
  return {"ceil(log2 N)*alpha + the words of N - 1 blocks", total};
}

const TransferRule scatter{each_rank<schedule_of>, tree_transfers, formula};
const TransferRule gather{each_rank<backwards<schedule_of>>, tree_transfers, formula};

}  // namespace blocks_by_tree

namespace blocks_directly {

Bytes memory(const Problem& problem, Rank rank) {
  return rank.value == 0 ? all_blocks(problem) : one_block(problem);
}

Schedule schedule_of(const Problem& problem, Rank rank) {
  Schedule schedule;
  if (rank.value > 0) {
    schedule.receive(Rank{0}, blocks(problem, 0));
    return schedule;
  }
  for (int to = 1; to < problem.ranks; ++to) schedule.send(Rank{to}, blocks(problem, to));
  return schedule;
}

const TransferRule scatter{each_rank<schedule_of>, tree_transfers, linear_time};
const TransferRule gather{each_rank<backwards<schedule_of>>, tree_transfers, linear_time};

}  // namespace blocks_directly
}  // namespace

extern const CollectiveAlgorithm scatter_binomial{
    "binomial", &blocks_by_tree::scatter, blocks_by_tree::memory, half_the_blocks,
    "Each subtree's blocks go down a binomial tree together"};

extern const CollectiveAlgorithm gather_binomial{
    "binomial", &blocks_by_tree::gather, blocks_by_tree::memory, half_the_blocks,
    "Each subtree's blocks go up a binomial tree together"};

extern const CollectiveAlgorithm scatter_linear{"linear", &blocks_directly::scatter,
                                                blocks_directly::memory, one_block,
                                                "The root sends to each node in turn"};

extern const CollectiveAlgorithm gather_linear{"linear", &blocks_directly::gather,
                                               blocks_directly::memory, one_block,
                                               "The root receives from each node in turn"};

}  // namespace mpesim
