// Recursive halving: the first rank of a run sends to the first of its second half.

#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

Schedule mst_schedule(const Problem& problem, Rank rank) {
  Schedule schedule;
  for (int first = 0, end = problem.ranks; end - first > 1;) {
    const int middle = (first + end + 1) / 2;
    if (rank.value == first) schedule.send(Rank{middle}, problem.whole());
    if (rank.value == middle) schedule.receive(Rank{first}, problem.whole());
    (rank.value < middle ? end : first) = middle;
  }
  return schedule;
}

}  // namespace

extern const TransferRule mst{each_rank<mst_schedule>, tree_transfers, logarithmic_time};

}  // namespace mpesim
