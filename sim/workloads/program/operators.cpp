#include "sim/workloads/program/operators.h"

#include <algorithm>
#include <array>
#include <functional>

#include "sim/workloads/program/expression.h"

namespace mpesim {
namespace {

using Integer = std::int64_t;

void check_overflow(bool overflows) {
  if (overflows) throw BadExpression("a value in it needs more than 64 bits");
}

Integer checked_sum(Integer a, Integer b) {
  check_overflow(__builtin_add_overflow(a, b, &a));
  return a;
}

Integer checked_difference(Integer a, Integer b) {
  check_overflow(__builtin_sub_overflow(a, b, &a));
  return a;
}

Integer checked_product(Integer a, Integer b) {
  check_overflow(__builtin_mul_overflow(a, b, &a));
  return a;
}

/// It has the sign of `b`.
Integer floor_modulo(Integer a, Integer b) {
  if (b == 0) throw BadExpression("it divides by zero");
  const Integer left = b == -1 ? 0 : a % b;
  return left != 0 && (left < 0) != (b < 0) ? left + b : left;
}

Integer floor_quotient(Integer a, Integer b) {
  const bool is_exact = floor_modulo(a, b) == 0;
  if (b == -1) return checked_difference(0, a);
  return a / b - (!is_exact && (a < 0) != (b < 0) ? 1 : 0);
}

Integer checked_power(Integer base, Integer exponent) {
  if (exponent < 0) throw BadExpression("it has a negative power, which is no whole number");
  if (exponent == 0) return 1;
  const Integer root = checked_power(base, exponent / 2);
  return checked_product(root, exponent % 2 == 1 ? checked_product(root, base) : root);
}

Integer shift_count(Integer count) {
  if (count < 0) throw BadExpression("it shifts by a negative count");
  return std::min<Integer>(count, 64);
}

Integer shifted_left(Integer a, Integer count) {
  for (count = shift_count(count); count > 0; --count) a = checked_sum(a, a);
  return a;
}

Integer shifted_right(Integer a, Integer count) {
  return a >> std::min<Integer>(shift_count(count), 63);
}

template <class Standard>
Integer as_integer(Integer a, Integer b) {
  return static_cast<Integer>(Standard{}(a, b));
}

}  // namespace

std::span<const BinaryOperator> binary_operators() {
  using enum BinaryOperator::Level;
  static constexpr auto table = std::to_array<BinaryOperator>({
      {"==", comparison, as_integer<std::equal_to<>>},
      {"!=", comparison, as_integer<std::not_equal_to<>>},
      {"<", comparison, as_integer<std::less<>>},
      {"<=", comparison, as_integer<std::less_equal<>>},
      {">", comparison, as_integer<std::greater<>>},
      {">=", comparison, as_integer<std::greater_equal<>>},
      {"|", bit_or, as_integer<std::bit_or<>>},
      {"^", bit_xor, as_integer<std::bit_xor<>>},
      {"&", bit_and, as_integer<std::bit_and<>>},
      {"<<", shift, shifted_left},
      {">>", shift, shifted_right},
      {"+", sum, checked_sum},
      {"-", sum, checked_difference},
      {"*", product, checked_product},
      {"//", product, floor_quotient},
      {"%", product, floor_modulo},
      {"**", power, checked_power},
  });
  return table;
}

}  // namespace mpesim
