// Whole shape functions of elementwise ops, which TensorFlow and ONNX have alike.
#pragma once

#include "rules/ops/common/elements.h"

namespace graphlint::rules::ops {

inline void same_shape(Inference& op) { op.output(op.input(0)); }

template <Arithmetic kFold>
void unary(Inference& op) {
  map_elements(op, op.input(0), kFold);
}

template <Arithmetic kFold>
void binary(Inference& op) {
  combine(op, op.input(0), op.input(1), kFold);
}

/// A fault in one of the right operand's values is met unless there is nothing to compute.
inline void refuse_operand(Inference& op, bool (*is_refused)(const Integer&),
                           std::string_view pattern) {
  const Operand right = op.input(1);
  if (!right.tensor().integers()) return;
  const bool has_work = above(op.broadcast(op.input(0), right).product(), 0);
  op.in_kernel();
  for (const Size& value : right.values())
    op.fail_if(has_work && is_refused(value), pattern, value);
  op.in_builder();
}

template <Arithmetic kFold>
void division(Inference& op) {
  refuse_operand(op, [](const Integer& value) { return value.is(0); }, "divides integers by {}");
  binary<kFold>(op);
}

}  // namespace graphlint::rules::ops
