// Functions that remember something between calls, which each rank must have for itself.

#include <cstdlib>
#include <cstring>

#include "sim/mpi/library/process.h"

namespace mpesim::mpi {
namespace {

LibcState& own_state() {
  static LibcState outside_ranks;
  return Process::current() != nullptr ? Process::current()->libc : outside_ranks;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
extern "C" {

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

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace mpesim::mpi
