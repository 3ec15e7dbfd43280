// A rank's clocks are simulated ones. Where the simulator is the caller, each call is passed on.

#include <sys/time.h>
#include <unistd.h>

#include <cmath>
#include <ctime>

#include "sim/mpi/host/original.h"
#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

constexpr double nanoseconds_a_second = 1e9;

/// Every run begins at one date, so that a program that seeds itself by the time is repeatable.
timespec simulated_time(Process& process, const char* call, bool is_date) {
  constexpr std::time_t first_date = 1'000'000'000;
  const Process::Call reading(process, {call});
  const auto nanoseconds = static_cast<std::int64_t>(
      std::llround(static_cast<double>(process.read_clock().value) * nanoseconds_a_second /
                   process.world.machine().clock_hz));
  const auto [seconds, rest] = std::lldiv(nanoseconds, nanoseconds_a_second);
  return {seconds + (is_date ? first_date : 0), rest};
}

int sleep_for(Process& process, double seconds) {
  const Process::Call sleeping(process, {"sleep"});
  process.kind_of_call = Profile::Kind::computation;
  process.spend(Cycles(std::llround(seconds * process.world.machine().clock_hz)));
  process.catch_up();
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  Process* const process = Process::in_own_code();
  if (process == nullptr) return original<::clock_gettime>("clock_gettime")(clock, time);
  *time = simulated_time(*process, "clock_gettime", clock == CLOCK_REALTIME);
  return 0;
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

std::time_t time(std::time_t* copy) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (copy != nullptr) *copy = now.tv_sec;
  return now.tv_sec;
}

std::clock_t clock() noexcept {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / (1'000'000'000 / CLOCKS_PER_SEC);
}

int nanosleep(const timespec* length, timespec* left) {
  Process* const process = Process::in_own_code();
  if (process == nullptr) return original<::nanosleep>("nanosleep")(length, left);
  return sleep_for(*process, static_cast<double>(length->tv_sec) +
                                 static_cast<double>(length->tv_nsec) / nanoseconds_a_second);
}

int usleep(useconds_t microseconds) {
  const timespec length{microseconds / 1'000'000, microseconds % 1'000'000 * 1000L};
  return nanosleep(&length, nullptr);
}

unsigned sleep(unsigned seconds) {
  const timespec length{seconds, 0};
  return nanosleep(&length, nullptr);
}

int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace mpesim::mpi
