#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <stdexcept>

namespace mpesim {

/// A number that names something. The tag keeps a node from being passed as a rank.
template <class Tag>
struct Id {
  constexpr Id() = default;
  constexpr explicit Id(int number) : value(number) {}
  constexpr auto operator<=>(const Id&) const = default;

  int value = 0;
};

/// Apart from the subtraction, so that the check there is one branch.
[[noreturn, gnu::cold, gnu::noinline]] inline void throw_below_zero() {
  throw std::underflow_error("a count of cycles or bytes would go below zero");
}

/// A count of one unit. Sums and products saturate, so that simulated time never wraps. A
/// difference below zero is a bug, and throws; see `saturating_sub`.
template <class Tag>
struct Amount {
  constexpr Amount() = default;
  constexpr explicit Amount(std::uint64_t count) : value(count) {}
  constexpr auto operator<=>(const Amount&) const = default;

  static constexpr Amount max() { return Amount{std::numeric_limits<std::uint64_t>::max()}; }

  constexpr Amount operator+(Amount other) const {
    Amount sum;
    return __builtin_add_overflow(value, other.value, &sum.value) ? max() : sum;
  }
  constexpr Amount operator-(Amount other) const {
    if (other.value > value) throw_below_zero();
    return Amount{value - other.value};
  }
  constexpr Amount operator*(std::uint64_t factor) const {
    Amount product;
    return __builtin_mul_overflow(value, factor, &product.value) ? max() : product;
  }
  constexpr Amount& operator+=(Amount other) { return *this = *this + other; }
  constexpr Amount& operator-=(Amount other) { return *this = *this - other; }

  std::uint64_t value = 0;
};

/// How far `amount` exceeds `other`, or zero if it does not.
template <class Tag>
constexpr Amount<Tag> saturating_sub(Amount<Tag> amount, Amount<Tag> other) {
  return Amount<Tag>{amount.value - std::min(other.value, amount.value)};
}

using NodeId = Id<struct NodeTag>;  ///< A node's physical number.
using Rank = Id<struct RankTag>;    ///< A node's place in an order; the root is rank 0.
using Cycles = Amount<struct CyclesTag>;
using Bytes = Amount<struct BytesTag>;

inline constexpr int max_nodes = 65'536;
inline constexpr Bytes max_message{std::uint64_t{1} << 30};

/// A run of bytes in a message or a memory.
struct Extent {
  Bytes offset;
  Bytes size;

  constexpr Bytes end() const { return offset + size; }
  constexpr bool operator==(const Extent&) const = default;
};

constexpr std::uint64_t words_in(Bytes size, Bytes width) {
  return size.value / width.value + (size.value % width.value == 0 ? 0 : 1);
}

}  // namespace mpesim
