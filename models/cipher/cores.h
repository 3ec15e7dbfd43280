#pragma once

#include <span>
#include <vector>

#include "models/core/units.h"
#include "models/deprecated.h"

namespace mpesim {

/// What the core of one node is like.
struct CoreKind {
  double clock_hz = 100e6;
  int threads = 1;
  Bytes cache{32 << 10};
  double ipc = 1;  ///< Work a cycle, relative to the core for which the costs are given.

  /// How much longer a thread takes for each other that runs beside it. The default is fitted to
  /// the i3 of Al-Tarawneh and Alkhresheh (2014).
  double slowdown = 0.234;

  /// The cycles of work that one of `running` threads does in a second. Threads of other programs
  /// slow it by a `further` share.
  double speed(int running, double further = 0) const {
    return clock_hz * ipc / (1 + slowdown * (running - 1) + further);
  }
};

/// One software thread, and its part of the core that it runs on.
struct ThreadPlacement {
  NodeId node;
  double speed = 0;  ///< While every thread of the job runs.
  double cache = 0;
};

int hardware_threads(std::span<const CoreKind> cores);

/// Places up to `threads` threads. Every core gets one, from node 0, before any gets another.
std::vector<ThreadPlacement> place_threads(std::span<const CoreKind> cores, int threads);

}  // namespace mpesim
