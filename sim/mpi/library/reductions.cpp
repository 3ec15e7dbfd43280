#include "sim/mpi/library/reductions.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

namespace mpesim::mpi {
namespace {

TypePointer reduced_type(const Operands& operands) {
  return operands.reducer.is_users() ? nullptr : operands.terms.type;
}

CollectivePointer attend(const Caller& caller, const Operands& operands,
                         std::optional<int> root = std::nullopt) {
  return caller.attend(
      {root, operands.terms.size(), operands.reducer.name(), reduced_type(operands)},
      operands.reducer);
}

CollectivePointer with_operands(CollectivePointer request, ByteSpan memory,
                                const Operands& operands, Bytes result_offset = {}) {
  operands.terms.pack(memory.data());
  if (!operands.result) return request;
  request->deliver = [result = *operands.result, result_offset](ByteSpan memory, const auto&) {
    result.unpack(memory.subspan(result_offset.value));
  };
  return request;
}

/// A binomial tree that leaves the result at rank 0. It keeps the order of the ranks, and so suits
/// an operator that does not commute. It needs room for two vectors.
Schedule ordered_reduction(const Caller& caller, Bytes size) {
  const Extent own{Bytes{}, size};
  const Extent other{size, size};
  Schedule schedule;
  for (int bit = 1; bit < caller.ranks(); bit *= 2) {
    if ((caller.rank() & bit) != 0) {
      schedule.send(Rank{caller.rank() - bit}, own);
      break;
    }
    if (caller.rank() + bit >= caller.ranks()) continue;
    schedule.receive(Rank{caller.rank() + bit}, other);
    schedule.combine(own, other.offset);
    schedule.copy(other, own.offset);
  }
  return schedule;
}

CollectivePointer by_schedule(const CollectivePointer& request, Schedule schedule,
                              const Operands& operands, Bytes result_offset = {}) {
  const ByteSpan memory = request->use_schedule(std::move(schedule), operands.terms.size() * 2);
  return with_operands(request, memory, operands, result_offset);
}

}  // namespace

CollectivePointer reduce(const Caller& caller, const Operands& operands, int root) {
  const CollectivePointer request = attend(caller, operands, root);
  if (operands.reducer.commutes())
    return with_operands(request, request->use_algorithm("reduce"), operands);

  const Extent vector{Bytes{}, operands.terms.size()};
  Schedule schedule = ordered_reduction(caller, vector.size);
  if (root != 0 && caller.rank() == 0) schedule.send(Rank{root}, vector);
  if (root != 0 && caller.rank() == root) schedule.receive(Rank{0}, vector);
  return by_schedule(request, std::move(schedule), operands);
}

CollectivePointer allreduce(const Caller& caller, const Operands& operands) {
  const CollectivePointer request = attend(caller, operands);
  if (operands.reducer.commutes())
    return with_operands(request, request->use_algorithm("allreduce"), operands);

  const Extent vector{Bytes{}, operands.terms.size()};
  Schedule schedule = ordered_reduction(caller, vector.size);
  const int rank = caller.rank();
  const int lowest_bit = rank > 0 ? rank & -rank : std::bit_ceil<unsigned>(caller.ranks());
  if (rank > 0) schedule.receive(Rank{rank - lowest_bit}, vector);
  for (int bit = lowest_bit / 2; bit > 0; bit /= 2) {
    if (rank + bit < caller.ranks()) schedule.send(Rank{rank + bit}, vector);
  }
  return by_schedule(request, std::move(schedule), operands);
}

CollectivePointer scan(const Caller& caller, const Operands& operands, const char* collective) {
  const CollectivePointer request = attend(caller, operands);
  return with_operands(request, request->use_algorithm(collective), operands);
}

CollectivePointer reduce_scatter(const Caller& caller, const Operands& operands,
                                 std::span<const int> counts) {
  const Bytes element = operands.reducer.element_size();
  if (operands.reducer.commutes() &&
      std::ranges::adjacent_find(counts, std::not_equal_to()) == counts.end()) {
    const Bytes block = element * counts[0];
    const CollectivePointer request = caller.attend(
        {std::nullopt, block, operands.reducer.name(), reduced_type(operands)}, operands.reducer);
    return with_operands(request, request->use_algorithm("reduce_scatter"), operands,
                         block * caller.rank());
  }

  Schedule schedule = ordered_reduction(caller, operands.terms.size());
  Extent part;
  for (int rank = 0; rank < caller.ranks(); ++rank) {
    part = {part.end(), element * counts[rank]};
    if (rank > 0 && caller.rank() == 0) schedule.send(Rank{rank}, part);
    if (rank > 0 && caller.rank() == rank) schedule.receive(Rank{0}, {Bytes{}, part.size});
  }
  return by_schedule(attend(caller, operands), std::move(schedule), operands);
}

}  // namespace mpesim::mpi
