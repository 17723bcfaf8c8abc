// GoogleTest's tests and assertions.
#pragma once

#include <graphlint/standard_library.h>

namespace testing {

class Test {
 public:
  virtual ~Test();

 protected:
  Test();
  virtual void SetUp();
  virtual void TearDown();

 private:
  virtual void TestBody() = 0;
};

template <typename T>
class WithParamInterface {
 public:
  using ParamType = T;
  static const T& GetParam();
};
template <typename T>
class TestWithParam : public Test, public WithParamInterface<T> {};

class Message {
 public:
  Message();
  template <typename T>
  Message& operator<<(const T& value);
  Message& operator<<(std::ostream& (*manipulator)(std::ostream&));
};

namespace internal {
class AssertHelper {
 public:
  AssertHelper();
  void operator=(const Message& message) const;
};
template <typename... Operands>
bool Holds(const Operands&... operands);
}  // namespace internal

void InitGoogleTest(int* argc, char** argv);
std::string TempDir();

}  // namespace testing

int RUN_ALL_TESTS();

#define GRAPHLINT_TEST(Class, Base) \
  class Class : public Base {       \
    void TestBody() override;       \
  };                                \
  void Class::TestBody()
#define TEST(suite, name) GRAPHLINT_TEST(suite##_##name##_Test, ::testing::Test)
#define TEST_F(fixture, name) GRAPHLINT_TEST(fixture##_##name##_Test, fixture)
#define TEST_P(fixture, name) GRAPHLINT_TEST(fixture##_##name##_Test, fixture)
#define INSTANTIATE_TEST_SUITE_P(...) static_assert(true, "")
#define INSTANTIATE_TEST_CASE_P(...) static_assert(true, "")

#define ADD_FAILURE() ::testing::internal::AssertHelper() = ::testing::Message()
#define SUCCEED() ::testing::Message()
#define FAIL() return ADD_FAILURE()
#define GTEST_SKIP() return ADD_FAILURE()
#define SCOPED_TRACE(message) ::testing::Message() << (message)
#define GRAPHLINT_UNLESS(condition) \
  switch (0)                        \
  default:                          \
    if (condition) {                \
    } else

#define EXPECT_TRUE(condition) GRAPHLINT_UNLESS(condition) ADD_FAILURE()
#define EXPECT_FALSE(condition) GRAPHLINT_UNLESS(!(condition)) ADD_FAILURE()
#define EXPECT_EQ(a, b) GRAPHLINT_UNLESS((a) == (b)) ADD_FAILURE()
#define EXPECT_NE(a, b) GRAPHLINT_UNLESS((a) != (b)) ADD_FAILURE()
#define EXPECT_LT(a, b) GRAPHLINT_UNLESS((a) < (b)) ADD_FAILURE()
#define EXPECT_LE(a, b) GRAPHLINT_UNLESS((a) <= (b)) ADD_FAILURE()
#define EXPECT_GT(a, b) GRAPHLINT_UNLESS((a) > (b)) ADD_FAILURE()
#define EXPECT_GE(a, b) GRAPHLINT_UNLESS((a) >= (b)) ADD_FAILURE()
#define EXPECT_NEAR(...) GRAPHLINT_UNLESS(::testing::internal::Holds(__VA_ARGS__)) ADD_FAILURE()
#define EXPECT_FLOAT_EQ(a, b) EXPECT_NEAR(a, b)
#define EXPECT_DOUBLE_EQ(a, b) EXPECT_NEAR(a, b)
#define EXPECT_STREQ(a, b) EXPECT_NEAR(a, b)
#define EXPECT_THAT(value, ...) EXPECT_NEAR(value)

#define ASSERT_TRUE(condition) GRAPHLINT_UNLESS(condition) FAIL()
#define ASSERT_FALSE(condition) GRAPHLINT_UNLESS(!(condition)) FAIL()
#define ASSERT_EQ(a, b) GRAPHLINT_UNLESS((a) == (b)) FAIL()
#define ASSERT_NE(a, b) GRAPHLINT_UNLESS((a) != (b)) FAIL()
#define ASSERT_LT(a, b) GRAPHLINT_UNLESS((a) < (b)) FAIL()
#define ASSERT_LE(a, b) GRAPHLINT_UNLESS((a) <= (b)) FAIL()
#define ASSERT_GT(a, b) GRAPHLINT_UNLESS((a) > (b)) FAIL()
#define ASSERT_GE(a, b) GRAPHLINT_UNLESS((a) >= (b)) FAIL()
#define ASSERT_NEAR(...) GRAPHLINT_UNLESS(::testing::internal::Holds(__VA_ARGS__)) FAIL()
#define ASSERT_FLOAT_EQ(a, b) ASSERT_NEAR(a, b)
#define ASSERT_DOUBLE_EQ(a, b) ASSERT_NEAR(a, b)
#define ASSERT_STREQ(a, b) ASSERT_NEAR(a, b)
#define ASSERT_THAT(value, ...) ASSERT_NEAR(value)

#define EXPECT_NO_THROW(statement) \
  try {                            \
    statement;                     \
  } catch (...) {                  \
  }
#define EXPECT_ANY_THROW(statement) EXPECT_NO_THROW(statement)
#define EXPECT_THROW(statement, Exception) EXPECT_NO_THROW(statement)
#define ASSERT_NO_THROW(statement) EXPECT_NO_THROW(statement)
#define ASSERT_ANY_THROW(statement) EXPECT_NO_THROW(statement)
#define ASSERT_THROW(statement, Exception) EXPECT_NO_THROW(statement)
#define EXPECT_DEATH(statement, pattern) \
  while (false) ::testing::Message()
#define ASSERT_DEATH(statement, pattern) EXPECT_DEATH(statement, pattern)
