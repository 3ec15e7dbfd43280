#pragma once

#include "sim/mpi/library/buffer.h"

namespace mpesim::mpi {

struct UserOperator {
  MPI_User_function* function;
  bool commutes;
};

/// An operator, on one datatype. It may call the program.
class Reducer {
 public:
  Reducer(TypePointer type, MPI_Op predefined);
  Reducer(TypePointer type, MPI_Datatype handle, const UserOperator& own);

  Bytes element_size() const { return Bytes(type_->size); }
  bool commutes() const { return own_.commutes; }
  bool is_users() const { return own_.function != nullptr; }
  const char* name() const { return name_; }

  /// Both set each element of `into` to `terms` op `into`.
  void combine(const void* terms, void* into, MPI_Aint count) const;
  void combine_packed(ConstByteSpan terms, ByteSpan into) const;

 private:
  TypePointer type_;
  const char* name_ = "an operator of the program's";
  Combine predefined_ = nullptr;
  MPI_Datatype handle_ = MPI_DATATYPE_NULL;
  UserOperator own_{nullptr, true};
};

}  // namespace mpesim::mpi
