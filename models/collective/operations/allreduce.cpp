#include "models/collective/collectives.h"
#include "models/collective/parts/blocks.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/ring.h"
#include "models/collective/parts/summing.h"

namespace mpesim {
namespace {

namespace doubling_allreduce {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const Hypercube cube(problem.ranks);
  Schedule schedule;
  fold_in(schedule, problem, rank);
  for (int bit = 1; bit < cube.corners() && !cube.is_guest(rank); bit *= 2) {
    const Rank peer = cube.rank_at(cube.corner_of(rank) ^ bit);
    schedule.send(peer, problem.whole());
    receive_and_add(schedule, problem, peer, problem.whole());
  }
  cube.fold_out(schedule, rank, problem.whole());
  return schedule;
}

Formula formula(const Problem& problem) {
  if (Hypercube(problem.ranks).guests() == 0) return logarithmic_reduction_time(problem);
  const int rounds = floor_log2(problem.ranks);
  return with_combining(
      {"(floor(log2 N) + 2)*(alpha + W)", time_to_send(problem, problem.size) * (rounds + 2)},
      {"(floor(log2 N) + 1)*reduce*W", problem.time_to_combine(problem.size) * (rounds + 1)});
}

const TransferRule rule{each_rank<schedule_of>, hypercube_transfers, formula};

}  // namespace doubling_allreduce

/// Rabenseifner (2004). The second half mirrors the first, and costs the same.
namespace rabenseifner_allreduce {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const Halving halving(problem);
  Schedule schedule = halving.schedule_of(rank);
  const int piece = halving.piece_of(rank);
  for (int size = 1; size < halving.cube().corners() && !halving.cube().is_guest(rank); size *= 2) {
    const Rank peer = halving.owner_of(piece ^ size);
    const int ours = Hypercube::subcube(piece, size);
    const int theirs = ours ^ size;
    schedule.send(peer, halving.share(ours, ours + size));
    schedule.receive(peer, halving.share(theirs, theirs + size));
  }
  halving.cube().fold_out(schedule, rank, problem.whole());
  return schedule;
}

std::uint64_t transfers(const Problem& problem) { return 2 * Halving(problem).transfers(); }

Formula formula(const Problem& problem) {
  const Halving halving(problem);
  return with_combining({"2*(alpha + words), summed over rank 0's receives in the reduce-scatter",
                         halving.cycles() * 2},
                        halving.combining());
}

const TransferRule rule{each_rank<schedule_of>, transfers, formula};

}  // namespace rabenseifner_allreduce

/// Piece i collects its terms from rank i round to rank i - 1, and its sum goes round from there.
namespace ring_allreduce {

Schedule schedule_of(const Problem& problem, Rank rank) {
  const int ranks = problem.ranks;
  const int pieces = nonempty_pieces(problem, ranks);
  const Rank previous = around(ranks, rank, -1);
  const Rank next = around(ranks, rank, 1);
  Schedule schedule;
  const auto send = [&](int piece) { schedule.send(next, problem.piece(piece, ranks)); };
  const auto take = [&](int piece) { schedule.receive(previous, problem.piece(piece, ranks)); };
  const auto add = [&](int piece) {
    receive_and_add(schedule, problem, previous, problem.piece(piece, ranks));
  };
  circulate(ranks, rank, pieces, add, send);
  circulate(ranks, next, pieces, take, send);
  return schedule;
}

std::uint64_t transfers(const Problem& problem) {
  return 2 * tree_transfers(problem) * nonempty_pieces(problem, problem.ranks);
}

Bytes largest_message(const Problem& problem) { return problem.piece(0, problem.ranks).size; }

Formula formula(const Problem& problem) {
  const Bytes longest = largest_message(problem);
  const int steps = problem.ranks - 1;
  const std::string words =
      problem.grain() == problem.width ? "ceil(W/N)" : "the longest piece's words";
  return with_combining(
      {"2*(N - 1)*(alpha + " + words + ")", time_to_send(problem, longest) * 2 * steps},
      {"(N - 1)*reduce*" + words, problem.time_to_combine(longest) * steps});
}

const TransferRule rule{each_rank<schedule_of>, transfers, formula};

}  // namespace ring_allreduce
}  // namespace

extern const CollectiveAlgorithm allreduce_recursive_doubling{
    "recursive_doubling", &doubling_allreduce::rule, vector_and_scratch, one_block,
    "Neighbours in a hypercube swap and add whole vectors"};

extern const CollectiveAlgorithm allreduce_rabenseifner{
    "rabenseifner", &rabenseifner_allreduce::rule, vector_and_scratch, one_block,
    "Reduce-scatter by recursive halving, then all-gather by recursive doubling"};

extern const CollectiveAlgorithm allreduce_ring{
    "ring", &ring_allreduce::rule, vector_and_scratch, ring_allreduce::largest_message,
    "Reduce-scatter round a ring, then all-gather round it"};

}  // namespace mpesim
