#include "graphlint/integer.h"

#include <gtest/gtest.h>

#include <limits>

namespace graphlint {
namespace {

const Integer n = Integer::symbol("n");
const Integer m = Integer::symbol("m");

TEST(Integer, ProvesOnlyWhatHoldsForEveryValue) {
  EXPECT_TRUE(same(n + n, n * 2));
  EXPECT_TRUE(conflict(n * 2 + 1, n * 2));
  EXPECT_FALSE(conflict(n * 2, n));
  EXPECT_FALSE(conflict(n, m));
  EXPECT_FALSE(same(Integer(), Integer()));
}

TEST(Integer, DividesWhereNoSymbolRemainsBelow) {
  EXPECT_EQ(to_string(floor_divide(n * 4 + 3, 2)), "2*n + 1");
  EXPECT_EQ(to_string(floor_divide(n * m * 6, n * 3)), "2*m");
  EXPECT_EQ(to_string(floor_divide(-7, 2)), "-4");
  EXPECT_FALSE(floor_divide(n, 2).known());
  EXPECT_FALSE(floor_divide(n + 1, n).known());
  EXPECT_FALSE(floor_divide(1, 0).known());
}

TEST(Integer, NeverWraps) {
  const Integer most = std::numeric_limits<int64_t>::max();
  EXPECT_FALSE((most + 1).known());
  EXPECT_FALSE((most * n * 2).known());
  EXPECT_FALSE(floor_divide(std::numeric_limits<int64_t>::min(), -1).known());
}

TEST(Integer, KeepsADoubtThroughALongChain) {
  Integer sum = Integer::symbol("n", 1, Origin::doubt(Location::in("a.cc", 1), "lost"));
  for (int i = 0; i < 100000; ++i) sum = sum + Integer(1, {Origin::Kind::Written, {}});
  ASSERT_TRUE(sum.origin().first_doubt());
  EXPECT_EQ(sum.origin().first_doubt()->subject, "lost");
}

}  // namespace
}  // namespace graphlint
