#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/mpi/library/communicator.h"
#include "sim/mpi/library/handles.h"
#include "sim/mpi/library/predefined_types.h"
#include "sim/mpi/library/reducer.h"
#include "sim/mpi/library/request.h"

namespace mpesim::mpi {

/// Keys with their values, in the order set.
using Info = std::vector<std::pair<std::string, std::string>>;

/// All that one rank's program has handles to. A handle that names nothing is refused.
struct Objects {
  TypePointer type(MPI_Datatype handle) const;
  const MembersPointer& group(MPI_Group handle) const;
  Reducer reducer(MPI_Op op, MPI_Datatype type) const;

  /// For a call that moves these elements.
  Buffer buffer(const void* address, MPI_Aint count, MPI_Datatype type) const;

  Handles<Membership> communicators{"communicator", MPI_ERR_COMM, MPI_COMM_NULL};
  Handles<const Members> groups{"group", MPI_ERR_GROUP, MPI_GROUP_NULL, 1};
  Handles<Datatype> types{"datatype", MPI_ERR_TYPE, MPI_DATATYPE_NULL, predefined_types};
  Handles<UserOperator> operators{"operator", MPI_ERR_OP, MPI_OP_NULL, predefined_operators};
  Handles<Request> requests{"request", MPI_ERR_REQUEST, MPI_REQUEST_NULL};
  Handles<Request> messages{"message", MPI_ERR_ARG, MPI_MESSAGE_NULL, 1};
  Handles<ErrorHandler> error_handlers{"error handler", MPI_ERR_ARG, MPI_ERRHANDLER_NULL, 2};
  Handles<Info> infos{"info object", MPI_ERR_INFO, MPI_INFO_NULL, 1};
  Handles<AttributeKey> keys{"key", MPI_ERR_KEYVAL, MPI_KEYVAL_INVALID,
                             MPI_WIN_MODEL - MPI_KEYVAL_INVALID};
  ByteSpan attached;  ///< For buffered sends.
};

}  // namespace mpesim::mpi
