#pragma once

#include <exception>

namespace mpesim {

struct Interrupted : std::exception {};

inline constexpr int interrupted_status = 130;

/// From now on, Ctrl-C and SIGTERM end the process at once, with `interrupted_status`.
void exit_on_interrupt();

/// While one of these lives, an interrupt is only noted, so that there is time to tidy up.
class DeferredInterrupts {
 public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();
};

/// Throws Interrupted if one has been noted.
void check_interrupt();

}  // namespace mpesim
