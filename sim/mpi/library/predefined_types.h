#pragma once

#include "sim/mpi/library/datatype.h"

namespace mpesim::mpi {

inline constexpr int predefined_types = MPI_LONG_DOUBLE_INT - MPI_DATATYPE_NULL;
inline constexpr int predefined_operators = MPI_NO_OP - MPI_OP_NULL;

/// Null for any other handle.
const TypePointer* predefined_type(MPI_Datatype handle);

inline bool is_predefined_operator(MPI_Op op) { return op > MPI_OP_NULL && op <= MPI_NO_OP; }
const char* name_of_operator(MPI_Op predefined);

}  // namespace mpesim::mpi
