#pragma once

#include <algorithm>
#include <cmath>

#include "models/core/random.h"
#include "models/core/units.h"

namespace mpesim {

/// Clear of the streams of workloads and arbiters.
inline constexpr std::uint64_t first_traffic_stream = std::uint64_t{1} << 41;

/// Uniform over 0 to 1, without 0.
inline double draw_fraction(Random& random) {
  return static_cast<double>((random.next() >> 11) + 1) * 0x1p-53;
}

/// The cycles that pass before one in which something with this chance a cycle happens.
inline Cycles draw_wait(Random& random, double chance) {
  if (chance >= 1) return Cycles{};
  const double wait = std::log(draw_fraction(random)) / std::log1p(-chance);
  return Cycles{static_cast<std::uint64_t>(std::min(0x1p63, wait))};
}

}  // namespace mpesim
