#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "models/core/pattern.h"

namespace mpesim {

enum class ReduceOp : std::uint8_t { sum, prod, min, max };

inline constexpr std::array<std::string_view, 4> reduce_op_names{"sum", "prod", "min", "max"};

/// What the vectors of a reduction hold. A caller with data of its own may define another, which
/// needs no `make_operands`.
struct ElementType {
  std::string_view name;
  Bytes size;

  /// Sets each element of `into` to `terms` op `into`. Neither need be aligned. A scan has the
  /// lower ranks in `terms`; the other reductions need an operator that commutes.
  std::function<void(ReduceOp, ConstByteSpan terms, ByteSpan into)> combine;

  /// Turns seeded bytes into one rank's operands, such that every order of combining gives the
  /// same bits.
  void (*make_operands)(ReduceOp, Rank, int ranks, ByteSpan seeded) = nullptr;
};

/// Every built-in type, with `uint8` first. Integers wrap round.
std::span<const ElementType> element_types();

struct Reduction {
  const ElementType* type = element_types().data();
  ReduceOp op = ReduceOp::sum;

  void combine(ConstByteSpan terms, ByteSpan into) const { type->combine(op, terms, into); }

  // NOLINTNEXTLINE(readability-implicit-bool-conversion): the compiler writes that comparison.
  auto operator<=>(const Reduction&) const = default;
};

}  // namespace mpesim
