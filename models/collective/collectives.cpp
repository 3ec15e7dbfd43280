#include "models/collective/collectives.h"

#include <algorithm>

#include "models/collective/operands.h"

namespace mpesim {

// Each is defined under operations/.
extern const CollectiveAlgorithm barrier_hardware, barrier_dissemination, scatter_binomial,
    scatter_linear, gather_binomial, gather_linear, allgather_recursive_doubling, allgather_bruck,
    allgather_ring, reduce_binomial, reduce_rabenseifner, allreduce_recursive_doubling,
    allreduce_rabenseifner, allreduce_ring, alltoall_pairwise, alltoall_bruck,
    reduce_scatter_recursive_halving, reduce_scatter_ring, scan_recursive_doubling, scan_pipelined,
    exscan_recursive_doubling, exscan_pipelined;

std::span<const Collective> collectives() {
  constexpr bool rooted = true;
  constexpr bool sized = true;
  constexpr bool reduces = true;
  // clang-format off
  static const std::vector<Collective> table{
      {"barrier", {barrier_hardware, barrier_dissemination}, !rooted, !sized,
       "No node leaves until every node has entered",
       input::nothing, result::nothing},
      {"scatter", {scatter_binomial, scatter_linear}, rooted, sized,
       "The root gives each node a block of its own",
       input::all_at_root, result::own_first},
      {"gather", {gather_binomial, gather_linear}, rooted, sized,
       "The root gets every node's block",
       input::own_first, result::all_at_root},
      {"allgather", {allgather_recursive_doubling, allgather_bruck, allgather_ring}, !rooted, sized,
       "Every node gets every node's block",
       input::own_in_place, result::all_everywhere},
      {"reduce", {reduce_binomial, reduce_rabenseifner}, rooted, sized,
       "The root gets the reduction of every node's vector, element by element",
       input::vector, result::sum_at_root, reduces},
      {"allreduce", {allreduce_recursive_doubling, allreduce_rabenseifner, allreduce_ring},
       !rooted, sized, "Every node gets the reduction of every node's vector, element by element",
       input::vector, result::sum_everywhere, reduces},
      {"alltoall", {alltoall_pairwise, alltoall_bruck}, !rooted, sized,
       "Every node gives every node a block of its own",
       input::one_for_each, result::one_from_each},
      {"reduce_scatter", {reduce_scatter_recursive_halving, reduce_scatter_ring}, !rooted, sized,
       "Every node gets its own block of the reduction of every node's N blocks",
       input::vector_of_blocks, result::own_block_of_sum, reduces},
      {"scan", {scan_recursive_doubling, scan_pipelined}, !rooted, sized,
       "Every node gets the reduction of the vectors of the nodes up to itself",
       input::vector, result::sum_up_to_own, reduces},
      {"exscan", {exscan_recursive_doubling, exscan_pipelined}, !rooted, sized,
       "Every node but the first gets the reduction of the vectors of the nodes before it",
       input::vector, result::sum_before_own, reduces},
  };
  // clang-format on
  return table;
}

const CollectiveAlgorithm& automatic_algorithm(const Collective& collective,
                                               const Problem& problem) {
  const auto time_of = [&](const CollectiveAlgorithm& it) {
    return it.rule->formula != nullptr ? it.rule->formula(problem).cycles : Cycles::max();
  };
  if (collective.sized) return *std::ranges::min_element(collective.algorithms, {}, time_of);

  // The hardware's barrier takes `sync`, which a barrier of messages does without.
  const CollectiveAlgorithm& hardware = collective.algorithms.front();
  const CollectiveAlgorithm& messages =
      *std::ranges::min_element(std::span(collective.algorithms).subspan(1), {}, time_of);
  return is_near(problem.sync, time_of(messages), auto_tolerance) ? hardware : messages;
}

}  // namespace mpesim
