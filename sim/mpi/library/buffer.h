#pragma once

#include <cstdint>
#include <memory>

#include "models/core/pattern.h"
#include "sim/mpi/library/datatype.h"

namespace mpesim::mpi {

/// So many elements of one type, in the program's memory. Use it only while its rank's globals are
/// in place.
struct Buffer {
  const void* address = nullptr;
  MPI_Aint count = 0;
  TypePointer type;

  Bytes size() const { return Bytes(count * type->size); }

  /// The same, `bytes` further on.
  Buffer shifted(MPI_Aint bytes) const { return {byte_at(bytes), count, type}; }
  Buffer with_count(MPI_Aint other) const { return {address, other, type}; }

  /// Its bytes in place, if they are one run. Otherwise it is empty.
  ByteSpan run() const;

  void pack(unsigned char* packed) const;
  /// `packed` may be shorter than `size`.
  void unpack(ConstByteSpan packed) const;

 private:
  unsigned char* byte_at(MPI_Aint offset) const;
  template <class Visit>
  void for_each_run(const Visit& visit) const;
};

/// Bytes that start out with any value.
class Scratch {
 public:
  Scratch() = default;
  explicit Scratch(Bytes size)
      : owner_(std::make_unique_for_overwrite<unsigned char[]>(size.value)), size_(size) {}

  ByteSpan bytes() const { return {owner_.get(), size_.value}; }

 private:
  std::unique_ptr<unsigned char[]> owner_;
  Bytes size_;
};

/// A node's memory is the host's, in which its rank's buffers lie, so an engine works in place.
ByteSpan node_memory();
Extent extent_of(ConstByteSpan bytes);

}  // namespace mpesim::mpi
