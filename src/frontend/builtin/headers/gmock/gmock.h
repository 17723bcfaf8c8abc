// GoogleMock's methods and expectations. A mocked method has no body, so it may do anything.
#pragma once

#include <gtest/gtest.h>

namespace testing {
namespace internal {

class Expectation {
 public:
  template <typename Mock>
  explicit Expectation(const Mock& mock);
  template <typename Count>
  Expectation& Times(const Count& count);
  template <typename Action>
  Expectation& WillOnce(Action&& action);
  template <typename Action>
  Expectation& WillRepeatedly(Action&& action);
  template <typename Action>
  Expectation& WillByDefault(Action&& action);
};

}  // namespace internal
}  // namespace testing

// `call` is a pattern, and calls nothing.
#define EXPECT_CALL(mock, call) (::testing::internal::Expectation(mock))
#define ON_CALL(mock, call) EXPECT_CALL(mock, call)

// A type with a comma comes in parentheses.
#define GRAPHLINT_BARE(...) GRAPHLINT_BARE __VA_ARGS__
#define GRAPHLINT_NO_GRAPHLINT_BARE
#define GRAPHLINT_PASTE(...) GRAPHLINT_NO_##__VA_ARGS__
#define GRAPHLINT_TYPE(...) GRAPHLINT_PASTE(__VA_ARGS__)

#define GRAPHLINT_FIRST_THREE(a, b, c, ...) a b c
#define GRAPHLINT_SPECIFIERS(...) GRAPHLINT_FIRST_THREE(__VA_ARGS__, , , )
#define GRAPHLINT_MOCK(Result, name, parameters, specifiers, ...) \
  GRAPHLINT_TYPE(GRAPHLINT_BARE Result) name parameters GRAPHLINT_SPECIFIERS specifiers
#define MOCK_METHOD(...) GRAPHLINT_MOCK(__VA_ARGS__, (), )
