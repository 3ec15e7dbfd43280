#include "models/collective/problem.h"

#include <algorithm>
#include <cmath>

namespace mpesim {

std::uint64_t Problem::segments_or(std::uint64_t automatic) const {
  return std::clamp<std::uint64_t>(segments.value_or(automatic), 1, words());
}

Extent Problem::pieces(std::uint64_t first, std::uint64_t last, std::uint64_t count) const {
  const Bytes unit = grain();
  const std::uint64_t grains = words_in(size, unit);
  const std::uint64_t shortest = grains / count;
  const std::uint64_t longer = grains % count;
  const auto start_of = [&](std::uint64_t piece) {
    return std::min(size, unit * (piece * shortest + std::min(piece, longer)));
  };
  return {start_of(first), start_of(last) - start_of(first)};
}

std::uint64_t rounded_root(std::uint64_t numerator, std::uint64_t denominator) {
  // floor(sqrt(x) + 1/2) = (floor(sqrt(floor(4x))) + 1) / 2, and a double holds 4x exactly.
  const std::uint64_t quadruple = 4 * numerator / denominator;
  return (static_cast<std::uint64_t>(std::sqrt(static_cast<double>(quadruple))) + 1) / 2;
}

}  // namespace mpesim
