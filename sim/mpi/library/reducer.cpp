#include "sim/mpi/library/reducer.h"

#include <utility>

#include "sim/mpi/library/error.h"
#include "sim/mpi/library/predefined_types.h"

namespace mpesim::mpi {

Reducer::Reducer(TypePointer type, MPI_Op predefined)
    : type_(std::move(type)), name_(name_of_operator(predefined)) {
  if (type_->combine_by == nullptr)
    refuse(MPI_ERR_OP, "{} takes only predefined datatypes; use MPI_Op_create", name_);
  predefined_ = type_->combine_by(predefined);
  if (predefined_ == nullptr) refuse(MPI_ERR_OP, "{} is not defined on {}", name_, type_->name);
}

Reducer::Reducer(TypePointer type, MPI_Datatype handle, const UserOperator& own)
    : type_(std::move(type)), handle_(handle), own_(own) {}

void Reducer::combine(const void* terms, void* into, MPI_Aint count) const {
  if (predefined_ != nullptr) return predefined_(terms, into, count);
  int length = static_cast<int>(count);
  MPI_Datatype handle = handle_;
  own_.function(const_cast<void*>(terms), into, &length, &handle);
}

void Reducer::combine_packed(ConstByteSpan terms, ByteSpan into) const {
  const MPI_Aint count = std::ssize(into) / type_->size;
  if (type_->is_dense() && type_->true_bounds.lower == 0)
    return combine(terms.data(), into.data(), count);

  // An operator takes elements as the program lays them out, with room for their padding.
  Datatype all;
  all.append(*type_, 0, count);
  const MPI_Aint lower = std::min({all.bounds.lower, all.true_bounds.lower, MPI_Aint{0}});
  const Bytes room(std::max(all.bounds.upper, all.true_bounds.upper) - lower);
  const Scratch left_room(room);
  const Scratch right_room(room);
  const Buffer left{left_room.bytes().data() - lower, count, type_};
  const Buffer right{right_room.bytes().data() - lower, count, type_};
  left.unpack(terms);
  right.unpack(into);
  combine(left.address, right_room.bytes().data() - lower, count);
  right.pack(into.data());
}

}  // namespace mpesim::mpi
