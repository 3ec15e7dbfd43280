// A spanning tree with the fewest hops in all, grown from the root by Prim's method. Among equally
// short edges it takes one from the sender that is free soonest, so on a crossbar it is binomial.

#include <functional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/nearest_ranks.h"

namespace mpesim {
namespace {

Schedules distance_mst_schedules(const Problem& problem) {
  std::vector<Schedule> by_rank(problem.ranks);
  NearestRanks unreached(problem.ranks, problem.hops);
  unreached.remove(Rank{0});

  // The fewest hops that its next edge could have, the round in which it is free, and its rank.
  using Sender = std::tuple<int, int, Rank>;
  std::priority_queue<Sender, std::vector<Sender>, std::greater<>> senders;
  senders.emplace(1, 0, Rank{0});

  while (!unreached.empty()) {
    const auto [fewest_hops, round, sender] = senders.top();
    senders.pop();
    const auto [receiver, hops] = unreached.nearest(sender, fewest_hops);
    if (hops > fewest_hops) {
      senders.emplace(hops, round, sender);
      continue;
    }
    unreached.remove(receiver);
    by_rank[sender.value].send(receiver, problem.whole());
    by_rank[receiver.value].receive(sender, problem.whole());
    senders.emplace(fewest_hops, round + 1, sender);
    senders.emplace(1, round + 1, receiver);
  }
  return stored(std::move(by_rank));
}

}  // namespace

extern const TransferRule distance_mst{distance_mst_schedules, tree_transfers, logarithmic_time};

}  // namespace mpesim
