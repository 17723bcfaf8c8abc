#include "graphlint/shape.h"

#include <algorithm>

namespace graphlint {

Dim Shape::operator[](int64_t axis) const {
  if (axis < -rank() || axis >= rank()) return Dim::unknown(origin_);
  return dims_[axis < 0 ? axis + rank() : axis];
}

Integer Shape::element_count() const {
  if (!ranked_) return Integer::unknown(origin_);
  Integer count(1, dims_.empty() ? origin_ : Origin());
  for (const Dim& dim : dims_) count = count * dim;
  return count;
}

Shape Shape::with_origin(Origin origin) const {
  Shape result = *this;
  result.origin_ = std::move(origin);
  return result;
}

bool same(const Shape& a, const Shape& b) {
  return a.ranked() && b.ranked() &&
         std::equal(a.dims().begin(), a.dims().end(), b.dims().begin(), b.dims().end(),
                    [](const Dim& x, const Dim& y) { return same(x, y); });
}

bool conflict(const Shape& a, const Shape& b) {
  return a.ranked() && b.ranked() && (a.rank() != b.rank() || conflicting_axis(a, b));
}

std::optional<int64_t> conflicting_axis(const Shape& a, const Shape& b) {
  if (a.rank() != b.rank()) return std::nullopt;
  for (int64_t axis = 0; axis < a.rank(); ++axis) {
    if (conflict(a.dims()[axis], b.dims()[axis])) return axis;
  }
  return std::nullopt;
}

Shape join(const Shape& a, const Shape& b) {
  if (!a.ranked() || !b.ranked() || a.rank() != b.rank()) {
    return Shape::unknown(a.origin() | b.origin());
  }
  std::vector<Dim> dims;
  for (int64_t axis = 0; axis < a.rank(); ++axis) dims.push_back(join(a[axis], b[axis]));
  return Shape(std::move(dims), a.origin());
}

std::string to_string(const Shape& shape) {
  if (!shape.ranked()) return "an unknown shape";
  std::string text;
  for (const Dim& dim : shape.dims()) text += (text.empty() ? "" : ", ") + to_string(dim);
  return "[" + text + "]";
}

}  // namespace graphlint
