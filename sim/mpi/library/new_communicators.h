// How the members of a communicator make others. Each way takes the messages that an MPI library
// would exchange to agree on them, and gives MPI_COMM_NULL to a rank that joins none.

#pragma once

#include <functional>

#include "sim/mpi/library/collectives.h"

namespace mpesim::mpi {

/// An allreduce of one word, by which a library picks a context that is free on every member.
CollectivePointer agree_on_context(const Caller& caller);

/// Those that give one `colour` in that request's call join one communicator. It asks only the
/// first of them for the members.
MPI_Comm join_colour(const Caller& caller, const CollectiveRequest& request, int colour,
                     const std::function<MembersPointer()>& members);

/// Where each rank can work out the members for itself.
MPI_Comm derive(const Caller& caller, int colour, const std::function<MembersPointer()>& members);

MPI_Comm split(const Caller& caller, int colour, int key);

/// Only the members call it.
MPI_Comm form(const Caller& caller, const MembersPointer& members, int tag);

}  // namespace mpesim::mpi
