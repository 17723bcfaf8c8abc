// What is known of a tensor's rank and sizes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graphlint/integer.h"

namespace graphlint {

using Dim = Integer;

class Shape {
 public:
  /// Of unknown rank. A scalar is `Shape::scalar()`.
  Shape() = default;
  explicit Shape(std::vector<Dim> dims, Origin origin = {})
      : ranked_(true), dims_(std::move(dims)), origin_(std::move(origin)) {}
  static Shape scalar(Origin origin = {}) { return Shape({}, std::move(origin)); }
  static Shape of_rank(size_t rank) { return Shape(std::vector<Dim>(rank)); }
  static Shape unknown(Origin origin) { return Shape().with_origin(std::move(origin)); }

  bool ranked() const { return ranked_; }
  /// 0, and no dims, when the rank is unknown: ask ranked() first.
  int64_t rank() const { return static_cast<int64_t>(dims_.size()); }
  const std::vector<Dim>& dims() const { return dims_; }
  /// A negative axis counts from the end. Unknown where there is no such axis.
  Dim operator[](int64_t axis) const;
  Integer element_count() const;

  /// Where the rank and the order of sizes were decided. Each size has its own origin besides.
  const Origin& origin() const { return origin_; }
  Shape with_origin(Origin origin) const;

 private:
  bool ranked_ = false;
  std::vector<Dim> dims_;
  Origin origin_;
};

/// Proved equal, and proved unequal in rank or in a size. Both are false when unsure.
bool same(const Shape& a, const Shape& b);
bool conflict(const Shape& a, const Shape& b);
/// The first axis where two shapes of one rank are proved unequal.
std::optional<int64_t> conflicting_axis(const Shape& a, const Shape& b);
/// What is true of both.
Shape join(const Shape& a, const Shape& b);
/// "[?, 128]", "[]" or "an unknown shape".
std::string to_string(const Shape& shape);

}  // namespace graphlint
