#include "sim/mpi/library/objects.h"

namespace mpesim::mpi {

TypePointer Objects::type(MPI_Datatype handle) const {
  const TypePointer* const predefined = predefined_type(handle);
  return predefined != nullptr ? *predefined : types[handle];
}

const MembersPointer& Objects::group(MPI_Group handle) const {
  static const MembersPointer empty = std::make_shared<Members>(std::vector<NodeId>());
  return handle == MPI_GROUP_EMPTY ? empty : groups[handle];
}

Reducer Objects::reducer(MPI_Op op, MPI_Datatype type) const {
  if (is_predefined_operator(op)) return {this->type(type), op};
  return {this->type(type), type, *operators[op]};
}

Buffer Objects::buffer(const void* address, MPI_Aint count, MPI_Datatype type) const {
  if (not_negative(count) == 0 && type == MPI_DATATYPE_NULL) type = MPI_BYTE;
  Buffer buffer{address, count, this->type(type)};
  if (!buffer.type->is_committed)
    refuse(MPI_ERR_TYPE, "its datatype has not been committed; call MPI_Type_commit first");
  if (buffer.size() == Bytes{}) return buffer;
  if (address == MPI_IN_PLACE) refuse(MPI_ERR_BUFFER, "MPI_IN_PLACE cannot stand for this buffer");
  if (address == nullptr && buffer.type->true_bounds.lower == 0)
    refuse(MPI_ERR_BUFFER, "its buffer is a null pointer");
  return buffer;
}

}  // namespace mpesim::mpi
