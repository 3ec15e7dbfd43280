#pragma once

#include <memory>
#include <string>

#include "models/workload/workload.h"
#include "sim/mpi/include/mpi.h"

namespace mpesim::mpi {

struct CallSite {
  const char* name = nullptr;
  const void* address = nullptr;  ///< In the program.

  bool operator==(const CallSite&) const = default;
};

inline constexpr MPI_Status empty_status{MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_SUCCESS, 0, 0};

/// Something that a rank has its engine do. `start` and `conclude` run in the rank. The rest may
/// run while another rank's globals are in place.
class Request {
 public:
  struct Awaited {
    NodeId peer = any_node;  ///< Who could end the wait.
    std::string what;
    bool is_unbuffered = false;  ///< Whether it is a send that would end if it were eager.
  };

  virtual ~Request() = default;

  virtual void start() = 0;
  /// One of the operations with its `id` has.
  virtual void completed(const Operation& operation) = 0;
  /// Posts what has become ready, if it has asked its process for that.
  virtual void advance() {}
  /// Once it is done, gives the program its result.
  virtual MPI_Status conclude() { return empty_status; }
  /// Only a receive can be.
  virtual void cancel() {}

  virtual Awaited awaited() const = 0;

  CallSite site;
  OperationId id = 0;
  bool is_persistent = false;
  bool is_active = false;  ///< From its start until its conclusion.
  bool is_done = false;
  bool is_awaited = false;
  bool is_freed = false;  ///< If so, it is concluded as soon as it is done.
};

using RequestPointer = std::shared_ptr<Request>;

}  // namespace mpesim::mpi
