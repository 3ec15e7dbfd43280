#include <utility>

#include "sim/mpi/calls/serve.h"

namespace mpesim::mpi {
namespace {

MPI_Datatype keep(Process& self, Datatype type) {
  return self.objects.types.add(std::make_shared<Datatype>(std::move(type)));
}

enum class Unit : std::uint8_t { bytes, elements };

/// `block` gives the offset and the length of each.
template <class Block>
auto in_blocks(int count, Unit unit, MPI_Datatype old, MPI_Datatype* made, Block block) {
  return [=](Process& self) {
    const Datatype& part = *self.objects.type(old);
    const MPI_Aint scale = unit == Unit::elements ? part.extent() : 1;
    Datatype type;
    for (int index = 0; index < not_negative(count); ++index) {
      const auto [offset, length] = block(index);
      type.append(part, offset * scale, not_negative(length, "block length"));
    }
    *made = keep(self, std::move(type));
  };
}

auto strided(MPI_Aint stride, int length) {
  return [=](int index) { return std::pair(index * stride, length); };
}

template <class Offset>
auto indexed(const Offset* offsets, const int* lengths) {
  return [=](int index) { return std::pair(offsets[index], lengths[index]); };
}

template <class Offset>
auto indexed(const Offset* offsets, int length) {
  return [=](int index) { return std::pair(offsets[index], length); };
}

auto as_struct(int count, const int* lengths, const MPI_Aint* offsets, const MPI_Datatype* types,
               MPI_Datatype* made) {
  return [=](Process& self) {
    Datatype type;
    for (int index = 0; index < not_negative(count); ++index)
      type.append(*self.objects.type(types[index]), offsets[index],
                  not_negative(lengths[index], "block length"));
    type.pad();
    *made = keep(self, std::move(type));
  };
}

/// `count` elements of `part` from the one at `first`, with these bounds.
Datatype resized(const Datatype& part, Datatype::Bounds bounds, MPI_Aint first = 0,
                 MPI_Aint count = 1) {
  Datatype type;
  type.append(part, first * part.extent(), count);
  type.bounds = bounds;
  type.is_resized = true;
  return type;
}

}  // namespace

extern "C" {

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* made) {
  return serve(in_blocks(1, Unit::bytes, old, made, strided(0, count)));
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::elements, old, made, strided(stride, length)));
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old,
                            MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::bytes, old, made, strided(stride, length)));
}

int MPI_Type_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::bytes, old, made, strided(stride, length)));
}

int MPI_Type_indexed(int count, const int lengths[], const int offsets[], MPI_Datatype old,
                     MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::elements, old, made, indexed(offsets, lengths)));
}

int MPI_Type_create_hindexed(int count, const int lengths[], const MPI_Aint offsets[],
                             MPI_Datatype old, MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::bytes, old, made, indexed(offsets, lengths)));
}

int MPI_Type_hindexed(int count, int lengths[], MPI_Aint offsets[], MPI_Datatype old,
                      MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::bytes, old, made, indexed(offsets, lengths)));
}

int MPI_Type_create_indexed_block(int count, int length, const int offsets[], MPI_Datatype old,
                                  MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::elements, old, made, indexed(offsets, length)));
}

int MPI_Type_create_hindexed_block(int count, int length, const MPI_Aint offsets[],
                                   MPI_Datatype old, MPI_Datatype* made) {
  return serve(in_blocks(count, Unit::bytes, old, made, indexed(offsets, length)));
}

int MPI_Type_create_struct(int count, const int lengths[], const MPI_Aint offsets[],
                           const MPI_Datatype types[], MPI_Datatype* made) {
  return serve(as_struct(count, lengths, offsets, types, made));
}

int MPI_Type_struct(int count, int lengths[], MPI_Aint offsets[], MPI_Datatype types[],
                    MPI_Datatype* made) {
  return serve(as_struct(count, lengths, offsets, types, made));
}

int MPI_Type_create_subarray(int dimensions, const int sizes[], const int parts[],
                             const int starts[], int order, MPI_Datatype old, MPI_Datatype* made) {
  return serve([&](Process& self) {
    if (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN)
      refuse(MPI_ERR_ARG, "its order is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN");
    if (dimensions < 1) refuse(MPI_ERR_DIMS, "it has {} dimensions", dimensions);
    Datatype type = *self.objects.type(old);
    for (int step = 0; step < dimensions; ++step) {
      const int at = order == MPI_ORDER_C ? dimensions - 1 - step : step;
      if (starts[at] < 0 || parts[at] < 0 || parts[at] > sizes[at] - starts[at]) {
        refuse(MPI_ERR_ARG, "in dimension {}, {} elements from {} do not lie within {}", at,
               parts[at], starts[at], sizes[at]);
      }
      type = resized(type, {0, sizes[at] * type.extent()}, starts[at], parts[at]);
    }
    *made = keep(self, std::move(type));
  });
}

int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* made) {
  return serve([&](Process& self) {
    *made = keep(self, resized(*self.objects.type(old), {lower, lower + extent}));
  });
}

int MPI_Type_dup(MPI_Datatype old, MPI_Datatype* made) {
  return serve([&](Process& self) {
    Datatype type = *self.objects.type(old);
    type.name.clear();
    *made = keep(self, std::move(type));
  });
}

int MPI_Type_commit(MPI_Datatype* type) {
  return serve([&](Process& self) {
    if (predefined_type(*type) == nullptr) self.objects.types[*type]->is_committed = true;
  });
}

int MPI_Type_free(MPI_Datatype* type) {
  return serve([&](Process& self) { self.objects.types.remove(*type); });
}

}  // extern "C"
}  // namespace mpesim::mpi
