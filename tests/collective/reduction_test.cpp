#include "models/collective/reduction.h"

#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <vector>

#include "models/collective/operands.h"
#include "models/core/named.h"
#include "models/core/random.h"
#include "tests/support/executor.h"

namespace mpesim {
namespace {

using Data = std::vector<unsigned char>;

/// At an odd address, as a buffer may be.
template <class T>
T combined(std::string_view type, ReduceOp op, T left, T right) {
  Data bytes(1 + 2 * sizeof(T));
  const ByteSpan terms = ByteSpan(bytes).subspan(1, sizeof(T));
  const ByteSpan into = ByteSpan(bytes).last(sizeof(T));
  std::memcpy(terms.data(), &left, sizeof(T));
  std::memcpy(into.data(), &right, sizeof(T));
  const Reduction reduction{&named(element_types(), type), op};
  EXPECT_EQ(reduction.type->size.value, sizeof(T));
  reduction.combine(terms, into);
  std::memcpy(&right, into.data(), sizeof(T));
  return right;
}

TEST(Reductions, EachTypeHasItsOwnArithmetic) {
  using enum ReduceOp;
  EXPECT_EQ(combined<std::uint8_t>("uint8", sum, 200, 100), 44);
  EXPECT_EQ(combined<std::int8_t>("int8", min, -3, 2), -3);
  EXPECT_EQ(combined<std::uint16_t>("uint16", prod, 65'535, 65'535), 1);
  EXPECT_EQ(combined<std::int16_t>("int16", prod, -300, 7), -2100);
  EXPECT_EQ(combined<std::uint32_t>("uint32", max, 4'000'000'000, 5), 4'000'000'000);
  EXPECT_EQ(combined<std::int32_t>("int32", sum, INT32_MAX, 1), INT32_MIN);
  EXPECT_EQ(combined<std::uint64_t>("uint64", min, UINT64_MAX, 9), 9U);
  EXPECT_EQ(combined<std::int64_t>("int64", max, -5, 3), 3);
  EXPECT_EQ(combined<float>("float", sum, 0.1F, 0.2F), 0.1F + 0.2F);
  EXPECT_EQ(combined<float>("float", min, -1.5F, -0.5F), -1.5F);
  EXPECT_EQ(combined<double>("double", prod, 0.1, -3), 0.1 * -3);
}

Data reduced(const Problem& problem, const std::vector<int>& ranks) {
  Data result;
  Data terms(problem.size.value);
  for (const int rank : ranks) {
    input::vector(problem, Rank{rank}, 1, terms);
    if (result.empty()) {
      result = terms;
    } else {
      problem.reduction.combine(terms, result);
    }
  }
  return result;
}

TEST(Reductions, SeededOperandsGiveTheSameBitsInAnyOrderAndShowAMissingTerm) {
  Random random(1);
  for (const ElementType& type : element_types()) {
    for (const ReduceOp op : {ReduceOp::sum, ReduceOp::prod, ReduceOp::min, ReduceOp::max}) {
      const bool is_real = type.name == "float" || type.name == "double";
      for (const int count : {3, is_real ? max_nodes : 300}) {
        SCOPED_TRACE(testing::Message()
                     << type.name << ' ' << static_cast<int>(op) << ' ' << count);
        Problem problem = ideal::problem_of(count, type.size.value * (count == 3 ? 64 : 16));
        problem.reduction = {&type, op};
        std::vector<int> ranks(count);
        std::iota(ranks.begin(), ranks.end(), 0);
        const Data in_order = reduced(problem, ranks);
        random.shuffle(ranks);
        EXPECT_EQ(reduced(problem, ranks), in_order);
        if (count > 3 && (op == ReduceOp::min || op == ReduceOp::max)) continue;
        ranks.pop_back();
        EXPECT_NE(reduced(problem, ranks), in_order);
      }
    }
  }
}

}  // namespace
}  // namespace mpesim
