// Van de Geijn's broadcast for two clusters (Matsuda et al., 2006). The root's half of the ranks
// scatters, each piece crosses to the other half once, and each half gathers round its own ring.

#include "models/collective/parts/cluster.h"
#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

/// The root's half has the odd rank, if there is one. That rank gets no piece.
int far_ranks(const Problem& problem) { return problem.ranks / 2; }

Schedule modified_hybrid_schedule(const Problem& problem, Rank rank) {
  const int pieces = far_ranks(problem);
  const int near_ranks = problem.ranks - far_ranks(problem);
  Schedule schedule;
  if (pieces == 0) return schedule;
  if (rank.value < near_ranks) {
    Cluster near(problem, Rank{0}, near_ranks, pieces);
    near.scatter(schedule, rank);
    schedule.send(Rank{near_ranks + rank.value}, near.own_piece(rank));
    near.allgather(schedule, rank);
  } else {
    const Cluster far(problem, Rank{near_ranks}, far_ranks(problem), pieces);
    const Rank place{rank.value - near_ranks};
    schedule.receive(place, far.own_piece(place));
    far.allgather(schedule, place);
  }
  return schedule;
}

std::uint64_t modified_hybrid_transfers(const Problem& problem) {
  const int pieces = far_ranks(problem);
  const int near_ranks = problem.ranks - far_ranks(problem);
  const Cluster near(problem, Rank{0}, near_ranks, pieces);
  const Cluster far(problem, Rank{near_ranks}, far_ranks(problem), pieces);
  return near.transfers(/*scatters=*/true) + nonempty_pieces(problem, pieces) +
         far.transfers(/*scatters=*/false);
}

}  // namespace

extern const TransferRule modified_hybrid{each_rank<modified_hybrid_schedule>,
                                          modified_hybrid_transfers};

}  // namespace mpesim
