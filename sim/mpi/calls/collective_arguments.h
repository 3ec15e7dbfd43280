// The ways in which a collective call lists its buffers. One that a rank does not use may be wrong,
// so each is checked only when it is turned into blocks.

#pragma once

#include <vector>

#include "sim/mpi/calls/serve.h"
#include "sim/mpi/library/collectives.h"

namespace mpesim::mpi {

inline Caller caller_in(Process& self, MPI_Comm comm, std::optional<int> root = std::nullopt) {
  Caller caller{self, self.use_communicator(comm)};
  if (root) caller.membership->node_of(*root, "root", MPI_ERR_ROOT);
  return caller;
}

struct Even {
  const void* address;
  int count;
  MPI_Datatype type;

  Buffer buffer(const Process& self) const { return self.objects.buffer(address, count, type); }
  Blocks blocks(const Process& self, int /*how_many*/) const { return side_by_side(buffer(self)); }
  Own own(const Process& self, bool may_be_in_place) const {
    return may_be_in_place && address == MPI_IN_PLACE ? Own() : buffer(self);
  }
};

/// One block that serves for all.
struct Repeated {
  const void* address;
  int count;
  MPI_Datatype type;

  Blocks blocks(const Process& self, int /*how_many*/) const {
    return [only = self.objects.buffer(address, count, type)](int /*place*/) { return only; };
  }
};

/// Its offsets count elements.
struct Uneven {
  const void* address;
  const int* counts;
  const int* offsets;
  MPI_Datatype type;

  Blocks blocks(const Process& self, int how_many) const {
    int most = 0;
    for (int place = 0; place < how_many; ++place)
      most = std::max(most, not_negative(counts[place]));
    return [all = self.objects.buffer(address, most, type), *this](int place) {
      return all.shifted(offsets[place] * all.type->extent()).with_count(counts[place]);
    };
  }
};

/// Its offsets count bytes.
template <class Offset>
struct Mixed {
  const void* address;
  const int* counts;
  const Offset* offsets;
  const MPI_Datatype* types;

  Blocks blocks(const Process& self, int how_many) const {
    std::vector<Buffer> all;
    for (int place = 0; place < how_many; ++place) {
      const void* const start = Buffer{address}.shifted(offsets[place]).address;
      all.push_back(self.objects.buffer(start, counts[place], types[place]));
    }
    return [all = std::move(all)](int place) { return all[place]; };
  }
};

/// With MPI_IN_PLACE, what is received takes the place of what is sent.
template <class Out, class In>
auto exchanging(decltype(alltoall)* collective, Out out, In in, MPI_Comm comm) {
  return [=](Process& self) {
    const Caller caller = caller_in(self, comm);
    const int how_many =
        collective == with_neighbours ? 2 * caller.membership->grid().dimensions() : caller.ranks();
    const Blocks incoming = in.blocks(self, how_many);
    return collective(caller, out.address == MPI_IN_PLACE ? incoming : out.blocks(self, how_many),
                      incoming);
  };
}

}  // namespace mpesim::mpi
