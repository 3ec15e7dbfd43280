#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "sim/mpi/calls/collective_arguments.h"
#include "sim/mpi/library/new_communicators.h"

namespace mpesim::mpi {
namespace {

/// `count` factors of `product` in descending order, none above `most`. The largest is as small as
/// it can be, and then the next.
std::optional<std::vector<int>> even_factors(int product, int count, int most) {
  if (count == 0) return product == 1 ? std::optional(std::vector<int>()) : std::nullopt;
  for (int factor = static_cast<int>(std::pow(product, 1.0 / count));
       factor <= std::min(most, product); ++factor) {
    if (product % factor != 0) continue;
    if (auto rest = even_factors(product / factor, count - 1, factor)) {
      rest->insert(rest->begin(), factor);
      return rest;
    }
  }
  return std::nullopt;
}

int places_in(std::span<const int> sizes, int ranks) {
  std::int64_t places = 1;
  for (const int size : sizes) {
    if (size < 1) refuse(MPI_ERR_DIMS, "a dimension has a size of {}", size);
    if ((places *= size) > ranks)
      refuse(MPI_ERR_DIMS, "its grid has more places than there are ranks, {}", ranks);
  }
  return static_cast<int>(places);
}

MPI_Comm with_grid(Process& self, MPI_Comm handle, Cartesian grid) {
  if (handle != MPI_COMM_NULL) self.objects.communicators[handle]->cartesian = std::move(grid);
  return handle;
}

void give_list(const std::vector<int>& list, int* room, int most) {
  std::copy_n(list.begin(), std::min<std::size_t>(list.size(), not_negative(most)), room);
}

}  // namespace

extern "C" {

int MPI_Dims_create(int ranks, int dimensions, int sizes[]) {
  return serve([&](Process& /*self*/) {
    const std::span all(sizes, not_negative(dimensions, "number of dimensions"));
    int left = ranks;
    for (const int size : all) {
      if (size < 0 || (size > 0 && left % size != 0)) left = 0;
      left /= std::max(size, 1);
    }
    const auto factors =
        left > 0 ? even_factors(left, std::ranges::count(all, 0), left) : std::nullopt;
    if (!factors) refuse(MPI_ERR_DIMS, "no grid of {} ranks has the sizes that it gives", ranks);
    for (auto next = factors->begin(); int& size : all) {
      if (size == 0) size = *next++;
    }
  });
}

// Ranks keep their places, which the standard allows whether or not they may be reordered.
int MPI_Cart_create(MPI_Comm comm, int dimensions, const int sizes[], const int periods[],
                    int /*may_reorder*/, MPI_Comm* made) {
  return serve([&](Process& self) {
    const Caller caller = caller_in(self, comm);
    Cartesian grid{{sizes, sizes + not_negative(dimensions, "number of dimensions")}};
    for (const int period : std::span(periods, dimensions))
      grid.periods.push_back(int(period != 0));
    const int places = places_in(grid.sizes, caller.ranks());
    const MPI_Comm handle = derive(caller, caller.rank() < places ? 0 : MPI_UNDEFINED, [&] {
      const auto first = caller.membership->shared->members->nodes().begin();
      return std::make_shared<Members>(std::vector(first, first + places));
    });
    *made = with_grid(self, handle, std::move(grid));
  });
}

int MPI_Cart_sub(MPI_Comm comm, const int remain[], MPI_Comm* made) {
  return serve([&](Process& self) {
    const Caller caller = caller_in(self, comm);
    const Cartesian& whole = caller.membership->grid();
    const auto corner_of = [&](int rank) {
      std::vector<int> coordinates = whole.coordinates_of(rank);
      for (int at = 0; at < whole.dimensions(); ++at) coordinates[at] *= int(remain[at] == 0);
      return whole.rank_at(coordinates);
    };
    const int corner = corner_of(caller.rank());
    const MPI_Comm handle = derive(caller, corner, [&] {
      std::vector<NodeId> nodes;
      for (int rank = corner; rank < caller.ranks(); ++rank) {
        if (corner_of(rank) == corner) nodes.push_back(caller.membership->node_of(rank, "member"));
      }
      return std::make_shared<Members>(std::move(nodes));
    });
    Cartesian part;
    for (int at = 0; at < whole.dimensions(); ++at) {
      if (remain[at] == 0) continue;
      part.sizes.push_back(whole.sizes[at]);
      part.periods.push_back(whole.periods[at]);
    }
    *made = with_grid(self, handle, std::move(part));
  });
}

int MPI_Topo_test(MPI_Comm comm, int* kind) {
  return serve([&](Process& self) {
    *kind = self.use_communicator(comm)->cartesian ? MPI_CART : MPI_UNDEFINED;
  });
}

int MPI_Cartdim_get(MPI_Comm comm, int* dimensions) {
  return serve(
      [&](Process& self) { *dimensions = self.use_communicator(comm)->grid().dimensions(); });
}

int MPI_Cart_get(MPI_Comm comm, int most, int sizes[], int periods[], int coordinates[]) {
  return serve([&](Process& self) {
    const Membership& membership = *self.use_communicator(comm);
    give_list(membership.grid().sizes, sizes, most);
    give_list(membership.grid().periods, periods, most);
    give_list(membership.grid().coordinates_of(membership.rank), coordinates, most);
  });
}

int MPI_Cart_rank(MPI_Comm comm, const int coordinates[], int* rank) {
  return serve([&](Process& self) {
    const Cartesian& grid = self.use_communicator(comm)->grid();
    *rank = grid.rank_at({coordinates, coordinates + grid.dimensions()});
    if (*rank == MPI_PROC_NULL)
      refuse(MPI_ERR_ARG, "its coordinates lie beyond an edge that does not wrap");
  });
}

int MPI_Cart_coords(MPI_Comm comm, int rank, int most, int coordinates[]) {
  return serve([&](Process& self) {
    const Membership& membership = *self.use_communicator(comm);
    membership.node_of(rank, "subject");
    give_list(membership.grid().coordinates_of(rank), coordinates, most);
  });
}

int MPI_Cart_shift(MPI_Comm comm, int dimension, int steps, int* from, int* to) {
  return serve([&](Process& self) {
    const Membership& membership = *self.use_communicator(comm);
    const Cartesian& grid = membership.grid();
    if (dimension < 0 || dimension >= grid.dimensions())
      refuse(MPI_ERR_DIMS, "its grid has no dimension {}", dimension);
    *from = grid.neighbour_of(membership.rank, dimension, -steps);
    *to = grid.neighbour_of(membership.rank, dimension, steps);
  });
}

int MPI_Cart_map(MPI_Comm comm, int dimensions, const int sizes[], const int /*periods*/[],
                 int* rank) {
  return serve([&](Process& self) {
    const Membership& membership = *self.use_communicator(comm);
    const int places = places_in(std::span(sizes, not_negative(dimensions)), membership.size());
    *rank = membership.rank < places ? membership.rank : MPI_UNDEFINED;
  });
}

}  // extern "C"
}  // namespace mpesim::mpi
