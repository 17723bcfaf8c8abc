// The three tensors that make a sparse one.
#pragma once

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

struct Sparse {
  Operand indices;
  Size entries;
  Size rank;
  Sizes shape;

  /// The indices along one axis, where they are constants.
  Sizes column(int64_t axis) const;
};

/// Checks that the parts agree. These checks, and all after them, are the kernel's.
Sparse sparse_tensor(Inference& op, InputRef indices, InputRef values, InputRef shape);
void check_bounds(Inference& op, const Sparse& sparse);
/// Row-major order, with no index twice.
void check_order(Inference& op, const Sparse& sparse);

}  // namespace graphlint::rules::ops
