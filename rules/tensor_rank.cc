// A view or an axis that a tensor's shape does not allow.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

using Kind = sites::View::Kind;

void check_view(const sites::View& view, Reporter& report) {
  const Shape& shape = view.tensor.shape;
  // With the wrong dtype too, it is the wrong tensor, and tensor-dtype says so.
  if (!shape.ranked() || (view.kind != Kind::Scalar && conflict(view.tensor.dtype, view.dtype))) {
    return;
  }
  if (view.kind == Kind::Ranked && view.shape.ranked() && view.shape.rank() != shape.rank()) {
    report
        .error(view.at, "{} needs rank {}, but {} has rank {}", view.call, view.shape.rank(),
               with_shape(view.tensor), shape.rank())
        .trace(to_string(shape), shape.origin());
  }
  for (int64_t axis = 0; view.kind == Kind::Scalar && axis < shape.rank(); ++axis) {
    if (!conflict(shape[axis], 1)) continue;
    report
        .error(view.at, "{} needs one element, but is called on {}", view.call,
               with_shape(view.tensor))
        .trace(shape, axis)
        .trace(to_string(shape), shape.origin());
    return;
  }
}

void check_axis(const sites::AxisRead& site, Reporter& report) {
  const Shape& shape = site.tensor.shape;
  if (!below(site.axis, 0) && !(shape.ranked() && below(shape.rank() - 1, site.axis))) return;
  report
      .error(site.at, "{} asks for axis {}, which {} does not have", site.call, site.axis,
             with_shape(site.tensor))
      .trace(site.axis)
      .trace(to_string(shape), shape.origin());
}

}  // namespace

void tensor_rank(Rules& rules) {
  rules.add("tensor-rank", check_view);
  rules.add("tensor-rank", check_axis);
}

}  // namespace graphlint::rules
