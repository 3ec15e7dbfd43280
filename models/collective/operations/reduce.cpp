#include "models/collective/collectives.h"
#include "models/collective/parts/binomial_tree.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/summing.h"

namespace mpesim {
namespace {

namespace tree_reduce {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const std::vector<Rank> children = BinomialTree{problem.ranks}.children(rank);
  Schedule schedule;
  for (auto child = children.rbegin(); child != children.rend(); ++child) {
    receive_and_add(schedule, problem, *child, problem.whole());
  }
  if (rank.value > 0) schedule.send(BinomialTree::parent(rank), problem.whole());
  return schedule;
}

const TransferRule rule{each_rank<schedule_of>, tree_transfers, logarithmic_reduction_time};

}  // namespace tree_reduce

/// Rabenseifner (2004).
namespace rabenseifner_reduce {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const Halving halving(problem);
  const Hypercube& cube = halving.cube();
  Schedule schedule = halving.schedule_of(rank);
  if (cube.is_guest(rank)) return schedule;

  const int piece = halving.piece_of(rank);
  int size = 1;
  for (; size < cube.corners() && (piece & size) == 0; size *= 2) {
    schedule.receive(halving.owner_of(piece + size), halving.share(piece + size, piece + 2 * size));
  }
  if (piece > 0) schedule.send(halving.owner_of(piece - size), halving.share(piece, piece + size));
  return schedule;
}

std::uint64_t transfers(const Problem& problem) {
  const Halving halving(problem);
  return halving.transfers() + nonempty_pieces(problem, halving.cube().corners()) - 1;
}

Formula formula(const Problem& problem) {
  const Halving halving(problem);
  Cycles total = halving.cycles();
  for (int size = 1; size < halving.cube().corners(); size *= 2) {
    total += time_to_send(problem, halving.share(size, 2 * size).size);
  }
  return with_combining({"alpha + words, summed over the root's receives", total},
                        halving.combining());
}

const TransferRule rule{each_rank<schedule_of>, transfers, formula};

}  // namespace rabenseifner_reduce
}  // namespace

extern const CollectiveAlgorithm reduce_binomial{"binomial", &tree_reduce::rule, vector_and_scratch,
                                                 one_block,
                                                 "Whole vectors are summed up a binomial tree"};

extern const CollectiveAlgorithm reduce_rabenseifner{
    "rabenseifner", &rabenseifner_reduce::rule, vector_and_scratch, one_block,
    "Reduce-scatter by recursive halving, then a binomial gather"};

}  // namespace mpesim
