#include "models/collective/collectives.h"
#include "models/collective/parts/costs.h"
#include "models/collective/parts/each_rank.h"
#include "models/collective/parts/ring.h"

namespace mpesim {
namespace {

namespace hardware_barrier {

Schedule schedule_of(const Problem& /*problem*/, Rank /*rank*/) { return {}; }

std::uint64_t transfers(const Problem& /*problem*/) { return 0; }

Formula formula(const Problem& /*problem*/) { return {"0", Cycles{}}; }

Bytes memory(const Problem& /*problem*/, Rank /*rank*/) { return {}; }

Bytes largest_message(const Problem& /*problem*/) { return {}; }

const TransferRule rule{each_rank<schedule_of>, transfers, formula};

}  // namespace hardware_barrier

/// Hensgen, Finkel and Manber (1988).
namespace dissemination_barrier {

/// An empty message would be left out.
constexpr Bytes token{1};

Schedule schedule_of(const Problem& problem, Rank rank) {
  Schedule schedule;
  for (int distance = 1; distance < problem.ranks; distance *= 2) {
    schedule.send(around(problem.ranks, rank, distance), {Bytes{}, token});
    schedule.receive(around(problem.ranks, rank, -distance), {token, token});
  }
  return schedule;
}

Formula formula(const Problem& problem) {
  return {"ceil(log2 N)*(alpha + 1)", time_to_send(problem, token) * ceil_log2(problem.ranks)};
}

Bytes memory(const Problem& /*problem*/, Rank /*rank*/) { return token * 2; }

Bytes largest_message(const Problem& /*problem*/) { return token; }

const TransferRule rule{each_rank<schedule_of>, doubling_transfers, formula};

}  // namespace dissemination_barrier
}  // namespace

extern const CollectiveAlgorithm barrier_hardware{
    "hardware", &hardware_barrier::rule, hardware_barrier::memory,
    hardware_barrier::largest_message, "The barrier beside the status register, with no messages"};

extern const CollectiveAlgorithm barrier_dissemination{
    "dissemination", &dissemination_barrier::rule, dissemination_barrier::memory,
    dissemination_barrier::largest_message, "Each node signals the nodes 1, 2, 4, ... places on"};

}  // namespace mpesim
