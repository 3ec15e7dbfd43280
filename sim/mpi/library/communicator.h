#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/core/fifo.h"
#include "models/core/operation.h"
#include "sim/mpi/library/error.h"
#include "sim/mpi/library/members.h"

namespace mpesim::mpi {

struct Meeting;
class Request;

/// What all the members of a communicator share. It lasts as long as the run, since engines know a
/// group by its address.
struct Communicator {
  Communicator(MembersPointer members, std::uint32_t number)
      : members(std::move(members)),
        group(this->members->nodes()),
        by_rank(group, this->members->nodes()),
        number(number) {}

  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;

  int size() const { return members->size(); }
  std::uint32_t message_context() const { return number == 0 ? 0 : first_program_context + number; }
  std::uint32_t collective_context() const { return 1 + number; }

  MembersPointer members;
  Group group;
  Order by_rank;
  std::uint32_t number;

  /// The collectives that some members have called and others not, and how many came before them.
  std::deque<std::shared_ptr<Meeting>> meetings;
  std::uint64_t meetings_ended = 0;

  /// For MPI_Comm_create_group: those that some members have yet to ask for, and how many have.
  std::map<std::pair<int, std::vector<NodeId>>, std::pair<Communicator*, int>> forming;
};

struct Cartesian {
  std::vector<int> sizes;
  std::vector<int> periods;

  int dimensions() const { return static_cast<int>(sizes.size()); }
  std::vector<int> coordinates_of(int rank) const;
  /// MPI_PROC_NULL beyond an edge that does not wrap.
  int rank_at(const std::vector<int>& coordinates) const;
  int neighbour_of(int rank, int dimension, int steps) const;
};

/// A null `function` stands for MPI_ERRORS_RETURN.
struct ErrorHandler {
  MPI_Comm_errhandler_function* function = nullptr;
};

struct AttributeKey {
  MPI_Comm_copy_attr_function* copy;
  MPI_Comm_delete_attr_function* remove;
  void* state;
  int handle = MPI_KEYVAL_INVALID;
};

struct Attribute {
  std::shared_ptr<AttributeKey> key;
  void* value;
};

/// One rank's side of a communicator.
struct Membership {
  int size() const { return shared->size(); }

  /// `role` is what the call has that rank for, such as "root".
  NodeId node_of(int other, const char* role, int error_class = MPI_ERR_RANK) const {
    if (other >= 0 && other < size()) return (*shared->members)[other];
    refuse(error_class, "its {} is rank {}, but the communicator has only ranks 0 to {}", role,
           other, size() - 1);
  }

  const Cartesian& grid() const {
    if (!cartesian) refuse(MPI_ERR_TOPOLOGY, "its communicator has no Cartesian topology");
    return *cartesian;
  }

  Communicator* shared = nullptr;
  int rank = 0;
  MPI_Comm handle = MPI_COMM_NULL;
  std::shared_ptr<ErrorHandler> error_handler;  ///< If it is null, errors are fatal.
  std::optional<Cartesian> cartesian;
  std::string name;
  std::vector<Attribute> attributes;

  std::uint64_t collectives_called = 0;
  Fifo<std::shared_ptr<Request>> collectives;  ///< Unfinished. Only the first is under way.
};

using MembershipPointer = std::shared_ptr<Membership>;

}  // namespace mpesim::mpi
