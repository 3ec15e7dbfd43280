#include "models/collective/reduction.h"

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

namespace mpesim {
namespace {

template <class T>
T element_at(ConstByteSpan bytes, std::size_t index) {
  T element;
  std::memcpy(&element, bytes.data() + index * sizeof(T), sizeof(T));
  return element;
}

/// Sets each element to `value_at` its index.
template <class T>
void set_each(ByteSpan bytes, auto value_at) {
  for (std::size_t index = 0; index < bytes.size() / sizeof(T); ++index) {
    const auto element = static_cast<T>(value_at(index));
    std::memcpy(bytes.data() + index * sizeof(T), &element, sizeof(T));
  }
}

template <class T>
void combine(ReduceOp op, ConstByteSpan terms, ByteSpan into) {
  // Signed overflow is undefined, and unsigned arithmetic leaves the same low bits.
  using Wrapping = std::conditional_t<std::integral<T>, std::uint64_t, T>;
  const auto apply = [=](auto function) {
    set_each<T>(into, [=](std::size_t index) {
      return function(element_at<T>(terms, index), element_at<T>(into, index));
    });
  };
  switch (op) {
    case ReduceOp::sum: return apply(std::plus<Wrapping>{});
    case ReduceOp::prod: return apply(std::multiplies<Wrapping>{});
    case ReduceOp::min: return apply([](T a, T b) { return std::min(a, b); });
    case ReduceOp::max: return apply([](T a, T b) { return std::max(a, b); });
  }
}

/// Factors are odd, or a long product would be zero whatever was left out of it.
template <std::integral T>
void make_operands(ReduceOp op, Rank /*rank*/, int /*ranks*/, ByteSpan seeded) {
  if (op != ReduceOp::prod) return;
  set_each<T>(seeded, [=](std::size_t index) { return element_at<T>(seeded, index) | 1; });
}

/// Nothing is ever rounded. Terms are whole numbers whose sum fits the significand. Of an element's
/// factors, one is such a number, and the others are powers of two that stay within the exponent.
template <std::floating_point T>
void make_operands(ReduceOp op, Rank rank, int ranks, ByteSpan seeded) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  constexpr int most_doublings = 100;
  const int digits = std::numeric_limits<T>::digits -
                     static_cast<int>(std::bit_width(static_cast<unsigned>(ranks)));
  set_each<T>(seeded, [=](std::size_t index) {
    const auto bits = element_at<Bits>(seeded, index);
    const T sign = (bits & 1) != 0 ? -1 : 1;
    const std::size_t turn = (index + rank.value) % ranks;
    if (op != ReduceOp::prod || turn == 0)
      return sign * static_cast<T>((bits & ((Bits{1} << digits) - 1)) | 1);
    if (turn > most_doublings) return sign;
    return (bits & 2) != 0 ? sign * 2 : sign / 2;
  });
}

template <class T>
ElementType type_of(std::string_view name) {
  return {name, Bytes{sizeof(T)}, combine<T>, make_operands<T>};
}

}  // namespace

std::span<const ElementType> element_types() {
  static const std::vector<ElementType> table{
      type_of<std::uint8_t>("uint8"),   type_of<std::uint16_t>("uint16"),
      type_of<std::uint32_t>("uint32"), type_of<std::uint64_t>("uint64"),
      type_of<std::int8_t>("int8"),     type_of<std::int16_t>("int16"),
      type_of<std::int32_t>("int32"),   type_of<std::int64_t>("int64"),
      type_of<float>("float"),          type_of<double>("double")};
  return table;
}

}  // namespace mpesim
