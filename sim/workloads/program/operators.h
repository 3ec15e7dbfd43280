// Python's operators on integers. One whose result needs more than 64 bits throws BadExpression.

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mpesim {

struct BinaryOperator {
  /// From the loosest binding to the tightest.
  enum Level : std::uint8_t { comparison, bit_or, bit_xor, bit_and, shift, sum, product, power };

  std::string_view name;
  Level level;
  std::int64_t (*apply)(std::int64_t, std::int64_t);
};

std::span<const BinaryOperator> binary_operators();

}  // namespace mpesim
