// fmt::format for messages, which also takes whatever has a to_string: dtypes, shapes, tensors.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace graphlint {

template <typename T>
auto printable(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
    return std::string_view(value);
  } else {
    return to_string(value);
  }
}

/// A format string, checked against its arguments at compile time.
template <typename... Args>
using Format = fmt::format_string<decltype(printable(std::declval<const Args&>()))...>;

template <typename... Args>
std::string format(Format<Args...> pattern, const Args&... args) {
  return fmt::format(pattern, printable(args)...);
}

}  // namespace graphlint
