#include "sim/system/interrupts.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace mpesim {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<bool> interrupted = false;

void on_interrupt(int /*signal*/) {
  if (deferrals == 0) _exit(interrupted_status);
  interrupted = true;
}

}  // namespace

void exit_on_interrupt() {
  deferrals = 0;
  if (interrupted) _exit(interrupted_status);  // It came just before a fork.
  struct sigaction action {};  // Without SA_RESTART, so that a blocked call returns.
  action.sa_handler = on_interrupt;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

DeferredInterrupts::DeferredInterrupts() { ++deferrals; }
DeferredInterrupts::~DeferredInterrupts() { --deferrals; }

void check_interrupt() {
  if (interrupted) throw Interrupted();
}

}  // namespace mpesim
