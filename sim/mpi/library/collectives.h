// The collectives that only move data. Each returns its request, which has not been started.

#pragma once

#include <functional>
#include <optional>

#include "sim/mpi/library/collective_request.h"

namespace mpesim::mpi {

using CollectivePointer = std::shared_ptr<CollectiveRequest>;

/// What a rank has for each rank, or for each neighbour.
using Blocks = std::function<Buffer(int)>;

/// The same as `first`, one after another.
Blocks side_by_side(const Buffer& first);

/// A rank's own part. It is absent where the call has MPI_IN_PLACE.
using Own = std::optional<Buffer>;

struct Caller {
  Process& process;
  MembershipPointer membership;

  int rank() const { return membership->rank; }
  int ranks() const { return membership->size(); }
  CollectivePointer attend(const Agreement& agreement,
                           std::optional<Reducer> reducer = std::nullopt) const;
};

CollectivePointer barrier(const Caller& caller);
CollectivePointer bcast(const Caller& caller, const Buffer& buffer, int root);

// In these, all blocks have one size. Only the root uses `all` where there is one.
CollectivePointer gather(const Caller& caller, const Own& own, const Blocks& all, int root);
CollectivePointer scatter(const Caller& caller, const Blocks& all, const Own& own, int root);
CollectivePointer allgather(const Caller& caller, const Own& own, const Blocks& all);
CollectivePointer alltoall(const Caller& caller, const Blocks& out, const Blocks& in);

CollectivePointer gatherv(const Caller& caller, const Own& own, const Blocks& all, int root);
CollectivePointer scatterv(const Caller& caller, const Blocks& all, const Own& own, int root);
CollectivePointer allgatherv(const Caller& caller, const Own& own, const Blocks& all);
CollectivePointer alltoallv(const Caller& caller, const Blocks& out, const Blocks& in);
CollectivePointer with_neighbours(const Caller& caller, const Blocks& out, const Blocks& in);

}  // namespace mpesim::mpi
