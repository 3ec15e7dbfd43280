#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/mpi/host/coroutine.h"
#include "sim/mpi/host/libc_state.h"
#include "sim/mpi/library/objects.h"
#include "sim/mpi/library/profile.h"
#include "sim/mpi/library/world.h"

namespace mpesim::mpi {

/// One rank: the program on a stack of its own, as the task of a core. It runs until it must wait
/// for its engine, and goes on when the core reports what it waited for.
class Process {
 public:
  enum class Stage : std::uint8_t { started, initialized, finalized };

  Process(World& world, NodeId node);

  /// The one whose globals and C library are in use, or null.
  static Process* current() { return current_; }
  /// The same, but null while it is in a call, or in another thread.
  static Process* in_own_code() {
    return current_ != nullptr && is_main_thread && !current_->is_in_call() ? current_ : nullptr;
  }
  /// Leaves the current one for good.
  static void abandon();

  /// What ranks other than 0 have for standard input.
  static std::FILE* no_input();

  /// False in a thread that a rank has started, and in a process that it has forked.
  static inline thread_local bool is_main_thread = false;

  // For its core.

  void advance(Processor& core);
  void completed(const Operation& operation);
  bool has_ended() const { return exit_status_.has_value(); }

  // For the library, on the rank's own stack.

  /// Starts the request, once the core has caught up with the rank.
  void start(const RequestPointer& request);
  /// Returns when one of them is done.
  void wait_for_any(std::span<Request* const> requests);
  void wait_until_done(Request& request);
  /// Waits for the request, and concludes it.
  MPI_Status wait(Request& request);
  MPI_Status carry_out(const RequestPointer& request) {
    start(request);
    return wait(*request);
  }
  /// Lets the core spend the cycles that the rank has computed for.
  void catch_up();
  void spend(Cycles cycles) { lead_.add(cycles); }
  Cycles now() const { return core_->now() + lead_.cycles(); }
  /// The same, for a program that reads it. One that does nothing else still sees it advance.
  Cycles read_clock();
  [[noreturn]] void exit(int status);
  /// The same, without its exit handlers and destructors.
  [[noreturn]] void end(int status);

  /// Ends the run. `what` follows "rank N".
  [[noreturn]] void fail(Outcome outcome, const std::string& what, int exit_status = 0);

  // For its requests, on any stack.

  Processor& core() const { return *core_; }
  void advance_soon(RequestPointer request) { due_.push(std::move(request)); }
  void finish(Request& request);
  /// Runs code of the program's, or uses its memory.
  template <class Action>
  void within(const Action& action);

  /// Lasts for one call that the program makes, and gives that the time that passes.
  class Call {
   public:
    Call(Process& process, CallSite site);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

   private:
    Process& process_;
    CallSite outer_;
    Cycles began_;
  };

  const CallSite& site() const { return site_; }
  const CallSite& last_site() const { return last_site_; }
  bool can_suspend() const { return is_main_thread && is_on_own_stack_; }
  bool is_in_call() const { return site_.name != nullptr; }
  std::span<Request* const> awaited() const { return awaited_; }
  const std::vector<RequestPointer>& under_way() const { return under_way_; }
  int exit_status() const { return *exit_status_; }
  std::uint64_t blocks() const { return lead_.blocks(); }
  const Profile& profile() const { return profile_; }
  const Coroutine& coroutine() const { return coroutine_; }

  /// Errors in the present call go to this communicator's handler.
  const MembershipPointer& use_communicator(MPI_Comm handle);
  Membership& communicator_of_call() const;
  MPI_Comm join(Communicator& communicator, const Membership* parent = nullptr);

  World& world;
  const NodeId node;
  Objects objects;
  LibcState libc;
  Stage stage = Stage::started;
  int thread_level = MPI_THREAD_SINGLE;
  Profile::Kind kind_of_call = Profile::Kind::point_to_point;

 private:
  static constexpr OperationId computation = UINT64_MAX;

  void run() noexcept;
  void suspend();
  void enter();
  void leave();
  void count_blocks();

  static inline Process* current_ = nullptr;
  static inline LibcState::Variables simulators_variables_;

  Coroutine coroutine_;
  Processor* core_ = nullptr;
  Lead lead_;
  Profile profile_;
  std::uint64_t uncounted_blocks_ = 0;
  CallSite site_;
  CallSite last_site_;
  MPI_Comm communicator_of_call_ = MPI_COMM_WORLD;
  Cycles last_reading_;
  int same_readings_ = 0;

  std::vector<RequestPointer> under_way_;  // By id. Some are null.
  std::vector<OperationId> free_ids_;
  Fifo<RequestPointer> due_;
  std::span<Request* const> awaited_;
  bool may_run_ = true;
  bool is_on_own_stack_ = false;
  std::optional<int> exit_status_;
};

template <class Action>
void Process::within(const Action& action) {
  if (current_ == this) return action();
  enter();
  action();
  leave();
}

}  // namespace mpesim::mpi
