// Abseil's value or error.
#pragma once

#include <absl/status/status.h>

#include <type_traits>

namespace absl {

template <typename T>
class StatusOr {
 public:
  using value_type = T;

  explicit StatusOr();
  StatusOr(const Status& status);
  template <typename U = T, typename = typename std::enable_if<std::conditional<
                                std::is_same<typename std::decay<U>::type, StatusOr>::value ||
                                    std::is_same<typename std::decay<U>::type, Status>::value,
                                std::false_type, std::is_convertible<U&&, T>>::type::value>::type>
  StatusOr(U&& value);

  bool ok() const;
  const Status& status() const;
  void IgnoreError() const;
  const T& value() const&;
  T& value() &;
  T&& value() &&;
  const T& operator*() const&;
  T& operator*() &;
  T&& operator*() &&;
  const T* operator->() const;
  T* operator->();
  template <typename U>
  T value_or(U&& fallback) const;

  const T& ValueOrDie() const&;
  T& ValueOrDie() &;
  T&& ValueOrDie() &&;
  T ConsumeValueOrDie();
};

}  // namespace absl
