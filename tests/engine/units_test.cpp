#include "models/core/units.h"

#include <gtest/gtest.h>

namespace mpesim {
namespace {

TEST(Amounts, ADifferenceBelowZeroThrows) {
  EXPECT_EQ((Cycles{5} - Cycles{5}).value, 0U);
  EXPECT_THROW(Cycles{5} - Cycles{6}, std::underflow_error);
  Bytes left{3};
  EXPECT_THROW(left -= Bytes::max(), std::underflow_error);
  EXPECT_EQ(left.value, 3U);
}

TEST(Amounts, SaturatingSubStopsAtZero) {
  EXPECT_EQ(saturating_sub(Cycles{7}, Cycles{5}).value, 2U);
  EXPECT_EQ(saturating_sub(Cycles{5}, Cycles{7}).value, 0U);
  EXPECT_EQ(saturating_sub(Bytes{}, Bytes::max()).value, 0U);
}

TEST(Amounts, SumsAndProductsStopAtTheMost) {
  EXPECT_EQ((Cycles::max() + Cycles{1}).value, UINT64_MAX);
  EXPECT_EQ((Bytes{UINT64_MAX / 2} * 3).value, UINT64_MAX);
}

}  // namespace
}  // namespace mpesim
