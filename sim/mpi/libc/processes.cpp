// What would end or name a process ends or names a rank.

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "sim/mpi/host/original.h"
#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

/// No process has a number as high as this.
constexpr pid_t first_rank_pid = 5'000'000;

/// The rank that can end now, if the program called from that address.
Process* ending_rank(const void* caller) {
  Process* const process = Process::current();
  const bool can_end =
      process != nullptr && process->can_suspend() && process->world.executable.contains(caller);
  return can_end ? process : nullptr;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" {

// Only the executable's handlers are a rank's. Any other would destroy what later ranks need.
int __cxa_atexit(void (*handler)(void*), void* argument, void* owner) noexcept {
  if (!Process::is_main_thread)
    return original<__cxa_atexit>("__cxa_atexit")(handler, argument, owner);
  Process* const process = Process::current();
  if (process != nullptr && (owner == nullptr || process->world.executable.contains(owner)))
    process->libc.exit_handlers.emplace_back(handler, argument);
  return 0;
}

int __cxa_thread_atexit(void (*handler)(void*), void* argument, void* owner) noexcept {
  if (Process::is_main_thread) return __cxa_atexit(handler, argument, owner);
  return original<__cxa_thread_atexit>("__cxa_thread_atexit")(handler, argument, owner);
}

void _exit(int status) {
  if (Process* const process = ending_rank(__builtin_return_address(0))) process->end(status);
  original<::_exit>("_exit")(status);
  __builtin_unreachable();
}

void _Exit(int status) noexcept {
  if (Process* const process = ending_rank(__builtin_return_address(0))) process->end(status);
  _exit(status);
}

/// It differs among ranks, and not among runs, since programs seed themselves with it.
pid_t getpid() noexcept {
  const Process* const process = Process::in_own_code();
  return process != nullptr ? first_rank_pid + process->node.value : original<::getpid>("getpid")();
}

int kill(pid_t target, int signal) noexcept {
  if (target >= first_rank_pid && target == getpid()) return std::raise(signal);
  return original<::kill>("kill")(target, signal);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace mpesim::mpi
