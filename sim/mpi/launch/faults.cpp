#include "sim/mpi/launch/faults.h"

#include <execinfo.h>
#include <sys/time.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

constexpr std::array crashes{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
constexpr int most_frames = 64;

World* watched = nullptr;

struct Stopped {
  // The innermost frames in the program, as return addresses. The first may be the block counter's.
  std::array<const void*, 2> addresses{};
  std::size_t count = 0;
  bool is_innermost = false;
};

/// Call it from the handler itself. The next frame is the kernel's, and then comes the one stopped.
[[gnu::always_inline]] inline Stopped stopped_at() {
  std::array<void*, most_frames> frames{};
  const int count = backtrace(frames.data(), most_frames);
  Stopped stopped;
  for (int frame = 2; frame < count && stopped.count < stopped.addresses.size(); ++frame) {
    if (!watched->executable.contains(frames[frame])) continue;
    stopped.is_innermost = stopped.is_innermost || frame == 2;
    stopped.addresses[stopped.count++] = static_cast<char*>(frames[frame]) + (frame == 2 ? 1 : 0);
  }
  return stopped;
}

std::string place_of(const Process& process, const Stopped& stopped) {
  const Executable& executable = process.world.executable;
  if (const CallSite& site = process.site(); site.address != nullptr)
    return fmt::format(" in {}{}", site.name, executable.line_of(site.address));
  std::string line;
  for (std::string& each : executable.lines_of(std::span(stopped.addresses).first(stopped.count))) {
    if (line.empty()) line = std::move(each);
  }
  const CallSite& last = process.last_site();
  if (last.name == nullptr) return line + ", before its first MPI call";
  return fmt::format("{}, after {}{}", line, last.name, executable.line_of(last.address));
}

void on_crash(int signal, siginfo_t* fault, void* /*context*/) {
  Process* const process = Process::current();
  stop_catching_faults();
  if (process == nullptr || !Process::is_main_thread) {
    std::raise(signal);
    return;
  }
  Process::abandon();
  const bool has_overflowed =
      signal == SIGSEGV && process->coroutine().has_overflowed_at(fault->si_addr);
  constexpr int killed = 128;  // A shell adds the signal to this.
  process->fail(Outcome::crashed,
                fmt::format("crashed ({}){}{}", strsignal(signal), place_of(*process, stopped_at()),
                            has_overflowed ? "; its stack is full, so raise mpi.stack" : ""),
                killed + signal);
}

/// Only the program's own code is sure to hold no lock and to leave the heap whole. Elsewhere the
/// alarm is put off for a moment, until the rank is back there or makes a call.
void on_alarm(int signal) {
  constexpr int most_tries = 2000;
  static int tries = 0;
  watched->is_out_of_time = true;
  Process* const process = Process::current();
  if (const Stopped stopped = stopped_at();
      process != nullptr && Process::is_main_thread && stopped.is_innermost) {
    stop_catching_faults();
    Process::abandon();
    process->fail(Outcome::limit,
                  "was still computing" + place_of(*process, stopped) + ", when --timeout ran out");
  }
  if (++tries == most_tries) std::signal(signal, SIG_DFL);
  constexpr itimerval moment{.it_value = {.tv_usec = 250}};
  setitimer(ITIMER_REAL, &moment, nullptr);
}

}  // namespace

void catch_faults(World& world) {
  constexpr std::size_t size = 1 << 20;
  watched = &world;
  stopped_at();  // The first backtrace loads a library.
  const stack_t own_stack{.ss_sp = reserve_pages(size), .ss_size = size};
  sigaltstack(&own_stack, nullptr);

  struct sigaction action {};
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_SIGINFO;
  action.sa_sigaction = on_crash;
  for (const int signal : crashes) sigaction(signal, &action, nullptr);
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  action.sa_handler = on_alarm;
  sigaction(SIGALRM, &action, nullptr);
}

void stop_catching_faults() {
  for (const int signal : crashes) std::signal(signal, SIG_DFL);
  std::signal(SIGALRM, SIG_IGN);
}

}  // namespace mpesim::mpi
