#pragma once

#include <cstdint>

namespace mpesim {

/// One of `count` runs of consecutive points, whose lengths differ by at most one.
struct Shard {
  std::uint64_t number = 1;  ///< From 1.
  std::uint64_t count = 1;

  std::uint64_t begin(std::uint64_t points) const { return points * (number - 1) / count; }
  std::uint64_t end(std::uint64_t points) const { return points * number / count; }
};

}  // namespace mpesim
