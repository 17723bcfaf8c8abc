// The numbers that a shape function works on. Each remembers what it was read from, so that a
// message can name it, and no index is out of range: what is not there is unknown.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "graphlint/tensor.h"

namespace graphlint {

/// TensorFlow's own limit on a tensor's rank.
inline constexpr int64_t kMaxRank = 254;

/// What a number or a list was read from. It refers to what outlives the shape function.
struct Source {
  enum class Kind : uint8_t { Computed, Axes, Elements, Attribute };
  Kind kind = Kind::Computed;
  /// Of a number, its place in the shape or list; -1 for a lone value.
  int32_t index = -1;
  const Tensor* tensor = nullptr;
  /// The op's own name for the input or attribute.
  std::string_view role;
  std::string_view word;
};

/// A size of a shape, an element of a tensor, or an attribute. Arithmetic gives a plain Integer.
class Size : public Integer {
 public:
  Size() = default;
  Size(int64_t value) : Integer(value) {}
  Size(Integer value, Source source = {}) : Integer(std::move(value)), source_(source) {}

  /// `word` is a literal: "columns" gives "the columns of 'x' [2, 3]", or "the columns (3)".
  Size called(std::string_view word) const;
  /// For a message that wants the bare number.
  const Integer& number() const { return *this; }
  const Source& source() const { return source_; }

 private:
  Source source_;
};

/// A shape, the elements of an integer tensor, or a list attribute. `{}` is a scalar's shape.
/// Negative positions count from the end. Whatever is made from a list of unknown length has an
/// unknown length too, and a loop over it takes no turn.
class Sizes {
 public:
  Sizes() = default;
  Sizes(std::initializer_list<Size> items) : items_(items) {}
  Sizes(const Shape& shape, Source source = {});
  Sizes(const std::vector<Integer>& items, Source source, Origin origin);
  static Sizes unknown(Origin origin = {});
  /// Of unknown length unless `length` is a constant from 0 to kMaxKnownElements.
  static Sizes repeat(const Integer& length, const Size& item = {});

  bool known() const { return known_; }
  /// 0 where it is unknown.
  int64_t size() const { return static_cast<int64_t>(items_.size()); }
  Integer length() const { return known_ ? Integer(size(), origin_) : Integer::unknown(origin_); }
  Size operator[](int64_t position) const;
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  /// The length is known, and every item is one number.
  bool is_constant() const;
  /// Proved to hold this number.
  bool contains(int64_t value) const;

  /// As Python's [from:to].
  Sizes slice(int64_t from, int64_t to = INT64_MAX) const;
  Sizes with(int64_t position, const Size& item) const;
  Sizes without(int64_t position) const;
  /// The new item stands at `position` of the result, so -1 appends.
  Sizes inserting(int64_t position, const Size& item) const;
  void set(int64_t position, const Size& item);
  void push_back(const Size& item);
  friend Sizes operator+(Sizes a, const Sizes& b);

  Integer product() const;
  Integer sum() const;
  Shape shape() const;

  /// `word` is a literal: "result" gives "the result [2, 3]".
  Sizes called(std::string_view word) const;
  const Source& source() const { return source_; }
  /// Where the length was decided.
  const Origin& origin() const { return origin_; }

 private:
  /// The same origin and no items: no longer the input or attribute itself.
  Sizes derived() const;

  bool known_ = true;
  std::vector<Size> items_;
  Source source_;
  Origin origin_;
};

/// An input of a node. As Sizes, it is its shape.
class Operand : public Sizes {
 public:
  /// An input that is left out. Nothing is known of it.
  Operand();
  Operand(const Tensor& tensor, std::string_view role);

  bool present() const;
  bool ranked() const { return known(); }
  int64_t rank() const { return size(); }
  const Tensor& tensor() const;
  const ElementType& dtype() const { return tensor().dtype; }

  /// The only element of an integer or bool tensor.
  Size value() const;
  /// All the elements, flat. They are unknown items where only their number is known.
  Sizes values() const;
  /// The only element of a floating or a string tensor.
  std::optional<double> real() const;
  Text text() const;
  /// What a handle or a variant holds, under the handle's own name.
  Operand component(int64_t index) const;
  /// With this rank, where it has none.
  Operand assuming_rank(int64_t rank) const;
};

/// Proved to be more, and proved not to be a whole multiple of `divisor`.
inline bool above(const Integer& a, const Integer& b) { return below(b, a); }
bool indivisible(const Integer& value, const Integer& divisor);
/// Proved to be below `lowest` or above `highest`.
bool outside(const Integer& value, const Integer& lowest, const Integer& highest);
Integer ceil_divide(const Integer& a, const Integer& b);
/// Unknown unless their order is proved.
Integer minimum(const Integer& a, const Integer& b);
Integer maximum(const Integer& a, const Integer& b);

/// "axis 1 of 'x' [2, 3]", "'depth' (5)", "'strides'[0] (2)".
std::string to_string(const Size& size);
/// "'x' [2, 3]", "'perm' [1, 0]", "[2, 3]".
std::string to_string(const Sizes& sizes);

}  // namespace graphlint
