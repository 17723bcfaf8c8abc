// Abseil's vector with room inside.
#pragma once

#include <cstddef>
#include <initializer_list>

namespace absl {

template <typename T, size_t N>
class InlinedVector {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  InlinedVector();
  explicit InlinedVector(size_t count);
  InlinedVector(size_t count, const T& value);
  InlinedVector(std::initializer_list<T> values);
  template <typename Iterator, typename = decltype(*Iterator())>
  InlinedVector(Iterator first, Iterator last);

  size_t size() const;
  bool empty() const;
  T* data();
  const T* data() const;
  T& operator[](size_t index);
  const T& operator[](size_t index) const;
  T& at(size_t index);
  const T& at(size_t index) const;
  T& front();
  const T& front() const;
  T& back();
  const T& back() const;
  T* begin();
  T* end();
  const T* begin() const;
  const T* end() const;
  void push_back(const T& value);
  template <typename... Arguments>
  T& emplace_back(Arguments&&... arguments);
  T* insert(const T* position, const T& value);
  T* erase(const T* position);
  void pop_back();
  void resize(size_t count);
  void reserve(size_t count);
  void clear();
  bool operator==(const InlinedVector& other) const;
  bool operator!=(const InlinedVector& other) const;
};

}  // namespace absl
