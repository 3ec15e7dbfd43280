// The functions of the C library that must know which rank calls them. The loader finds these
// first. Where the simulator is the caller, each passes the call on.

#include <dlfcn.h>
#include <sys/time.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <ctime>

#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

/// Null unless a rank's own code is running, in the thread that it began in.
Process* program_caller() {
  Process* const process = Process::current();
  return process != nullptr && Process::is_main_thread && !process->is_in_call() ? process
                                                                                 : nullptr;
}

/// The C library's own.
template <auto& Function>
auto original(const char* name) {
  static const auto found = reinterpret_cast<decltype(&Function)>(dlsym(RTLD_NEXT, name));
  return found;
}

LibcState& own_state() {
  static LibcState outside_ranks;
  return Process::current() != nullptr ? Process::current()->libc : outside_ranks;
}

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

/// The variable that names it, if it is a standard stream that the ranks still share.
std::FILE** shared_stream(std::FILE* stream) {
  if (program_caller() == nullptr || stream == nullptr) return nullptr;
  if (stream == Process::no_input()) return &stdin;
  if (fileno(stream) > STDERR_FILENO) return nullptr;
  return stream == stdout ? &stdout : stream == stderr ? &stderr : nullptr;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" {

/// The compiler calls this at the start of each basic block.
void __sanitizer_cov_trace_pc() { ++blocks_entered; }

void exit(int status) noexcept {
  if (Process* const process = Process::current(); process != nullptr && process->can_suspend())
    process->exit(status);
  original<::exit>("exit")(status);
  __builtin_unreachable();
}

int __cxa_atexit(void (*handler)(void*), void* argument, void* owner) noexcept {
  Process* const process = Process::current();
  if (process == nullptr || (owner != nullptr && !process->world.executable.contains(owner)))
    return original<__cxa_atexit>("__cxa_atexit")(handler, argument, owner);
  process->libc.exit_handlers.emplace_back(handler, argument);
  return 0;
}

long random() noexcept {
  std::int32_t number = 0;
  random_r(&own_state().random, &number);
  return number;
}

void srandom(unsigned seed) noexcept { srandom_r(seed, &own_state().random); }
int rand() noexcept { return static_cast<int>(random()); }
void srand(unsigned seed) noexcept { srandom(seed); }

void srand48(long seed) noexcept { srand48_r(seed, &own_state().rand48); }

unsigned short* seed48(unsigned short seed[3]) noexcept {
  seed48_r(seed, &own_state().rand48);
  return own_state().rand48.__old_x;
}

double drand48() noexcept {
  double number = 0;
  drand48_r(&own_state().rand48, &number);
  return number;
}

long lrand48() noexcept {
  long number = 0;
  lrand48_r(&own_state().rand48, &number);
  return number;
}

long mrand48() noexcept {
  long number = 0;
  mrand48_r(&own_state().rand48, &number);
  return number;
}

char* strtok(char* text, const char* separators) noexcept {
  return strtok_r(text, separators, &own_state().token);
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  Process* const process = program_caller();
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
  Process* const process = program_caller();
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

std::FILE* freopen(const char* path, const char* mode, std::FILE* stream) {
  std::FILE** const variable = shared_stream(stream);
  if (variable == nullptr) return original<::freopen>("freopen")(path, mode, stream);
  if (path == nullptr) return stream;
  std::FILE* const own = std::fopen(path, mode);
  return own != nullptr ? *variable = own : nullptr;
}

int fclose(std::FILE* stream) {
  if (shared_stream(stream) == nullptr) return original<::fclose>("fclose")(stream);
  return freopen("/dev/null", "r+", stream) != nullptr ? 0 : EOF;
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace mpesim::mpi
