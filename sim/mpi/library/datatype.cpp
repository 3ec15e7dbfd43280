#include "sim/mpi/library/datatype.h"

#include <algorithm>

namespace mpesim::mpi {
namespace {

/// Widens `all` to hold `count` of `one`, of which the first is at `offset`.
void widen(Datatype::Bounds& all, bool is_first, Datatype::Bounds one, MPI_Aint offset,
           MPI_Aint to_last) {
  const Datatype::Bounds added{offset + one.lower + std::min<MPI_Aint>(to_last, 0),
                               offset + one.upper + std::max<MPI_Aint>(to_last, 0)};
  all = is_first
            ? added
            : Datatype::Bounds{std::min(all.lower, added.lower), std::max(all.upper, added.upper)};
}

void add_block(std::vector<Datatype::Block>& blocks, Datatype::Block block) {
  if (!blocks.empty() && blocks.back().offset + blocks.back().length == block.offset) {
    blocks.back().length += block.length;
  } else {
    blocks.push_back(block);
  }
}

void add_values(std::vector<Datatype::Values>& all, Datatype::Values added) {
  if (!all.empty() && all.back().size == added.size) {
    all.back().count += added.count;
  } else {
    all.push_back(added);
  }
}

}  // namespace

void Datatype::append(const Datatype& part, MPI_Aint offset, MPI_Aint count) {
  if (count == 0 || (part.size == 0 && !part.is_resized)) return;
  const MPI_Aint to_last = (count - 1) * part.extent();
  widen(bounds, size == 0 && !is_resized, part.bounds, offset, to_last);
  is_resized = is_resized || part.is_resized;
  if (part.size == 0) return;
  widen(true_bounds, size == 0, part.true_bounds, offset, to_last);
  size += count * part.size;
  alignment = std::max(alignment, part.alignment);

  if (part.is_dense()) add_block(blocks, {offset + part.blocks[0].offset, count * part.size});
  for (MPI_Aint index = 0; index < count && !part.is_dense(); ++index) {
    for (const Block& block : part.blocks)
      add_block(blocks, {offset + index * part.extent() + block.offset, block.length});
  }
  if (part.values.size() == 1)
    add_values(values, {part.values[0].size, count * part.values[0].count});
  for (MPI_Aint index = 0; index < count && part.values.size() > 1; ++index) {
    for (const Values& run : part.values) add_values(values, run);
  }
}

void Datatype::pad() {
  if (!is_resized) bounds.upper += (alignment - extent() % alignment) % alignment;
}

MPI_Count Datatype::values_in(MPI_Count bytes) const {
  if (size == 0) return 0;
  MPI_Count total = 0;
  MPI_Count left = bytes % size;
  for (const Values& run : values) {
    const MPI_Count last_part = std::min<MPI_Count>(left, run.size * run.count);
    if (last_part % run.size != 0) return MPI_UNDEFINED;
    total += bytes / size * run.count + last_part / run.size;
    left -= last_part;
  }
  return total;
}

}  // namespace mpesim::mpi
