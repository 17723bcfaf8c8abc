// Abseil's view of an array.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace absl {

template <typename T>
class Span {
  // int64 was long long in TensorFlow 1, and is long now: a vector of either will do.
  template <typename V, typename Item = decltype(*std::declval<V&>().data())>
  using IfHolds = typename std::enable_if<
      std::is_convertible<typename std::remove_reference<Item>::type (*)[], T (*)[]>::value ||
      (std::is_same<T, const long>::value &&
       std::is_same<typename std::decay<Item>::type, long long>::value)>::type;
  template <typename U>
  using IfConst = typename std::enable_if<std::is_const<U>::value>::type;

 public:
  using value_type = typename std::remove_cv<T>::type;
  using iterator = T*;
  using const_iterator = const T*;
  using size_type = size_t;
  static const size_t npos = ~size_t(0);

  Span();
  Span(T* array, size_t length);
  template <size_t N>
  Span(T (&array)[N]);
  template <typename V, typename = IfHolds<V>, typename U = T,
            typename = typename std::enable_if<!std::is_const<U>::value>::type>
  explicit Span(V& container);
  template <typename V, typename = IfHolds<const V>, typename U = T, typename = IfConst<U>>
  Span(const V& container);
  template <typename U = T, typename = IfConst<U>>
  Span(std::initializer_list<value_type> values);

  T* data() const;
  size_t size() const;
  size_t length() const;
  bool empty() const;
  T& operator[](size_t index) const;
  T& at(size_t index) const;
  T& front() const;
  T& back() const;
  T* begin() const;
  T* end() const;
  Span subspan(size_t from = 0, size_t count = npos) const;
  Span first(size_t count) const;
  Span last(size_t count) const;
  void remove_prefix(size_t count);
  void remove_suffix(size_t count);
};

template <int&... Barrier, typename T>
Span<T> MakeSpan(T* array, size_t length);
template <int&... Barrier, typename T, size_t N>
Span<T> MakeSpan(T (&array)[N]);
template <int&... Barrier, typename C>
auto MakeSpan(C& container)
    -> Span<typename std::remove_reference<decltype(*container.data())>::type>;
template <int&... Barrier, typename T>
Span<const T> MakeConstSpan(T* array, size_t length);
template <int&... Barrier, typename T, size_t N>
Span<const T> MakeConstSpan(const T (&array)[N]);
template <int&... Barrier, typename C>
Span<const typename C::value_type> MakeConstSpan(const C& container);

}  // namespace absl
