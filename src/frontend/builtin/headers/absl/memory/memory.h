// Abseil's names for what the standard library now has.
#pragma once

#include <memory>
#include <optional>

namespace absl {

#if __cplusplus >= 201703L
using std::make_optional;
using std::make_unique;
using std::nullopt;
using std::optional;
#else
template <typename T, typename... Arguments>
std::unique_ptr<T> make_unique(Arguments&&... arguments);
#endif

template <typename T>
std::unique_ptr<T> WrapUnique(T* pointer);

}  // namespace absl
