// Recursive halving with order change. Each half gets the message at its least busy and nearest
// rank, so a busy rank passes it on only to others that are at least as busy.

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"

namespace mpesim {
namespace {

/// The ranks from `first` up to `end`, and the one of them that gets the message first.
struct Run {
  int first;
  int end;
  Rank head;
};

void spread(const Problem& problem, Run run, std::vector<Schedule>& by_rank) {
  const auto cost_of = [&](int rank) {
    return std::tuple(problem.status(Rank{rank}), problem.hops(run.head, Rank{rank}));
  };
  std::vector<Run> halves;
  while (run.end - run.first > 1) {
    const int middle = (run.first + run.end + 1) / 2;
    Run other = run;
    const bool is_in_first = run.head.value < middle;
    (is_in_first ? run.end : run.first) = middle;
    (is_in_first ? other.first : other.end) = middle;
    other.head = Rank{other.first};
    for (int rank = other.first + 1; rank < other.end; ++rank) {
      if (cost_of(rank) < cost_of(other.head.value)) other.head = Rank{rank};
    }
    halves.push_back(other);
  }
  // A send to a busy rank holds up those behind it.
  std::ranges::stable_sort(halves, {}, [&](const Run& it) { return problem.status(it.head); });
  for (const Run& half : halves) {
    by_rank[run.head.value].send(half.head, problem.whole());
    by_rank[half.head.value].receive(run.head, problem.whole());
    spread(problem, half, by_rank);
  }
}

Schedules mst_local_schedules(const Problem& problem) {
  std::vector<Schedule> by_rank(problem.ranks);
  spread(problem, {0, problem.ranks, Rank{0}}, by_rank);
  return stored(std::move(by_rank));
}

}  // namespace

extern const TransferRule mst_local{.schedules = mst_local_schedules,
                                    .transfers = tree_transfers,
                                    .formula = logarithmic_time,
                                    .reads_status = true};

}  // namespace mpesim
