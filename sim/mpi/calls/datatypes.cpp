// What a program asks of a datatype, and packing by one.

#include <climits>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

template <class Number>
auto giving_bounds(MPI_Datatype type, Datatype::Bounds Datatype::*which, Number* lower,
                   Number* extent) {
  return [=](Process& self) {
    const Datatype::Bounds bounds = *self.objects.type(type).*which;
    *lower = bounds.lower;
    *extent = bounds.extent();
  };
}

/// Advances `position` past the part of the packed bytes that `buffer` takes.
ByteSpan next_part(const void* packed, int size, int& position, const Buffer& buffer) {
  const auto length = static_cast<MPI_Aint>(buffer.size().value);
  if (position < 0 || position + length > size) {
    refuse(MPI_ERR_TRUNCATE, "{} bytes from position {} do not lie within its {} packed bytes",
           length, position, size);
  }
  auto* const start = static_cast<unsigned char*>(const_cast<void*>(packed)) + position;
  position += static_cast<int>(length);
  return {start, buffer.size().value};
}

int as_int(MPI_Aint size) { return size <= INT_MAX ? static_cast<int>(size) : MPI_UNDEFINED; }

}  // namespace

extern "C" {

int MPI_Type_size(MPI_Datatype type, int* size) {
  return serve([&](Process& self) { *size = as_int(self.objects.type(type)->size); });
}

int MPI_Type_size_x(MPI_Datatype type, MPI_Count* size) {
  return serve([&](Process& self) { *size = self.objects.type(type)->size; });
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
  return serve(giving_bounds(type, &Datatype::bounds, lower, extent));
}

int MPI_Type_get_extent_x(MPI_Datatype type, MPI_Count* lower, MPI_Count* extent) {
  return serve(giving_bounds(type, &Datatype::bounds, lower, extent));
}

int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
  return serve(giving_bounds(type, &Datatype::true_bounds, lower, extent));
}

int MPI_Type_get_true_extent_x(MPI_Datatype type, MPI_Count* lower, MPI_Count* extent) {
  return serve(giving_bounds(type, &Datatype::true_bounds, lower, extent));
}

int MPI_Type_extent(MPI_Datatype type, MPI_Aint* extent) {
  return serve([&](Process& self) { *extent = self.objects.type(type)->extent(); });
}

int MPI_Type_lb(MPI_Datatype type, MPI_Aint* lower) {
  return serve([&](Process& self) { *lower = self.objects.type(type)->bounds.lower; });
}

int MPI_Type_ub(MPI_Datatype type, MPI_Aint* upper) {
  return serve([&](Process& self) { *upper = self.objects.type(type)->bounds.upper; });
}

int MPI_Type_get_name(MPI_Datatype type, char* name, int* length) {
  return serve([&](Process& self) {
    give_text(name, length, self.objects.type(type)->name, MPI_MAX_OBJECT_NAME);
  });
}

int MPI_Type_set_name(MPI_Datatype type, const char* name) {
  return serve([&](Process& self) { self.objects.types[type]->name = name; });
}

int MPI_Get_address(const void* place, MPI_Aint* address) {
  *address = reinterpret_cast<MPI_Aint>(place);
  return MPI_SUCCESS;
}

int MPI_Address(void* place, MPI_Aint* address) { return MPI_Get_address(place, address); }

MPI_Aint MPI_Aint_add(MPI_Aint base, MPI_Aint offset) { return base + offset; }

MPI_Aint MPI_Aint_diff(MPI_Aint address, MPI_Aint base) { return address - base; }

int MPI_Pack(const void* data, int count, MPI_Datatype type, void* packed, int size, int* position,
             MPI_Comm comm) {
  return serve([&](Process& self) {
    self.use_communicator(comm);
    const Buffer buffer = self.objects.buffer(data, count, type);
    buffer.pack(next_part(packed, size, *position, buffer).data());
  });
}

int MPI_Unpack(const void* packed, int size, int* position, void* data, int count,
               MPI_Datatype type, MPI_Comm comm) {
  return serve([&](Process& self) {
    self.use_communicator(comm);
    const Buffer buffer = self.objects.buffer(data, count, type);
    buffer.unpack(next_part(packed, size, *position, buffer));
  });
}

int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int* size) {
  return serve([&](Process& self) {
    self.use_communicator(comm);
    *size = as_int(not_negative(count) * self.objects.type(type)->size);
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
