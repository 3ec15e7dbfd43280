// Rank i sends to i + 2^r for every 2^r > i, smallest first.

#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

Schedule binomial_schedule(const Problem& problem, Rank rank) {
  Schedule schedule;
  int distance = 1 << ceil_log2(rank.value + 1);
  if (rank.value > 0) schedule.receive(Rank{rank.value - distance / 2}, problem.whole());
  for (; rank.value + distance < problem.ranks; distance *= 2) {
    schedule.send(Rank{rank.value + distance}, problem.whole());
  }
  return schedule;
}

}  // namespace

extern const TransferRule binomial{each_rank<binomial_schedule>, tree_transfers, logarithmic_time};

}  // namespace mpesim
