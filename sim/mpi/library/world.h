#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "models/core/verdict.h"
#include "models/workload/environment.h"
#include "sim/mpi/host/executable.h"
#include "sim/mpi/host/globals.h"
#include "sim/mpi/library/communicator.h"
#include "sim/workloads/mpi/settings.h"

namespace mpesim::mpi {

/// Why a run ends before its program has.
struct Failure {
  Outcome outcome;
  std::string why;
  int exit_status = 0;  ///< Unless it is 0, the program has given it.
};

struct Sent {
  std::uint64_t messages = 0;
  Bytes bytes;
};

/// What the ranks of one run share.
struct World {
  World(const Executable& executable, const MpiSettings& settings, Environment environment)
      : executable(executable),
        settings(settings),
        environment(std::move(environment)),
        globals(executable.globals(), machine().nodes) {
    add_communicator(std::make_shared<Members>(Group::everyone(machine().nodes).members()));
  }

  const Machine& machine() const { return environment.machine; }

  Communicator& add_communicator(MembersPointer members) {
    return communicators.emplace_back(std::move(members), communicators.size());
  }

  void note_sent(NodeId from, NodeId to, Bytes size) {
    if (!keeps_messages) return;
    Sent& sent = messages[{from, to}];
    ++sent.messages;
    sent.bytes += size;
  }

  [[noreturn]] void fail(Failure failure) const {
    stop(std::move(failure));
    std::abort();
  }

  const Executable& executable;
  const MpiSettings& settings;
  Environment environment;
  Globals globals;
  std::deque<Communicator> communicators;  ///< MPI_COMM_WORLD is the first.
  std::function<void(Failure)> stop;       ///< It does not return.

  std::atomic<bool> is_out_of_time = false;
  bool keeps_messages = false;
  std::map<std::pair<NodeId, NodeId>, Sent> messages;
  std::set<std::string> collectives_used;
  std::int64_t unreceived = 0;           ///< Of the program's own messages.
  std::uint64_t abandoned_requests = 0;  ///< Unfinished at MPI_Finalize.
};

}  // namespace mpesim::mpi
