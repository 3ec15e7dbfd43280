// The collectives that combine data. `result` is absent on a rank that gets none.

#pragma once

#include <span>

#include "sim/mpi/library/collectives.h"

namespace mpesim::mpi {

struct Operands {
  Buffer terms;
  Own result;
  Reducer reducer;
};

CollectivePointer reduce(const Caller& caller, const Operands& operands, int root);
CollectivePointer allreduce(const Caller& caller, const Operands& operands);

/// `collective` is "scan" or "exscan".
CollectivePointer scan(const Caller& caller, const Operands& operands, const char* collective);

/// The terms hold `counts[r]` elements for each rank r.
CollectivePointer reduce_scatter(const Caller& caller, const Operands& operands,
                                 std::span<const int> counts);

}  // namespace mpesim::mpi
