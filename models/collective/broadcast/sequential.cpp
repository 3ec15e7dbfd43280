// The root sends to every other rank in turn.

#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

Schedule sequential_schedule(const Problem& problem, Rank rank) {
  Schedule schedule;
  if (rank.value > 0) {
    schedule.receive(Rank{0}, problem.whole());
  } else {
    for (int to = 1; to < problem.ranks; ++to) schedule.send(Rank{to}, problem.whole());
  }
  return schedule;
}

}  // namespace

extern const TransferRule sequential{each_rank<sequential_schedule>, tree_transfers, linear_time};

}  // namespace mpesim
