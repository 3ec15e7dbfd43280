#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/mpi/include/mpi.h"

namespace mpesim::mpi {

/// Sets each of `count` elements of `into` to `terms` op `into`.
using Combine = void (*)(const void* terms, void* into, std::int64_t count);

/// Where the bytes of one element lie, in the order in which they are sent.
struct Datatype {
  struct Block {
    MPI_Aint offset;
    MPI_Aint length;
  };
  /// So many values of a basic type, one after another.
  struct Values {
    MPI_Aint size;
    MPI_Aint count;
  };
  struct Bounds {
    MPI_Aint lower = 0;
    MPI_Aint upper = 0;

    MPI_Aint extent() const { return upper - lower; }
  };

  /// Appends `count` elements of `part`, the first at `offset`.
  void append(const Datatype& part, MPI_Aint offset, MPI_Aint count);

  /// Rounds the extent up, as a compiler does for a struct.
  void pad();

  MPI_Aint extent() const { return bounds.extent(); }

  /// Whether its elements, side by side, are one run of bytes.
  bool is_dense() const { return size == 0 || (blocks.size() == 1 && size == extent()); }

  /// How many basic values a message of that size holds; MPI_UNDEFINED if it ends within one.
  MPI_Count values_in(MPI_Count bytes) const;

  std::vector<Block> blocks;
  std::vector<Values> values;
  MPI_Aint size = 0;
  Bounds bounds;
  Bounds true_bounds;
  MPI_Aint alignment = 1;
  bool is_resized = false;
  bool is_committed = false;
  std::string name;

  /// Only a predefined type has it. It gives null for an operator that the type lacks.
  Combine (*combine_by)(MPI_Op) = nullptr;
};

using TypePointer = std::shared_ptr<const Datatype>;

}  // namespace mpesim::mpi
