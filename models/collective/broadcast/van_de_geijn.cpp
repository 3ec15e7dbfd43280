// A scatter of one piece to each rank, then an all-gather round a ring (Barnett et al., 1994).

#include "models/collective/parts/cluster.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

Schedule van_de_geijn_schedule(const Problem& problem, Rank rank) {
  Schedule schedule;
  Cluster everyone(problem, Rank{0}, problem.ranks, problem.ranks);
  everyone.scatter(schedule, rank);
  everyone.allgather(schedule, rank);
  return schedule;
}

std::uint64_t van_de_geijn_transfers(const Problem& problem) {
  return Cluster(problem, Rank{0}, problem.ranks, problem.ranks).transfers(/*scatters=*/true);
}

}  // namespace

extern const TransferRule van_de_geijn{each_rank<van_de_geijn_schedule>, van_de_geijn_transfers};

}  // namespace mpesim
