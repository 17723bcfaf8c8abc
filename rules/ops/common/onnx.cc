#include "rules/ops/common/onnx.h"

#include "graphlint/onnx.h"
#include "rules/ops/common/layout.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {

Size single(Inference& op, InputRef input) {
  const Operand operand = op.input(input);
  op.fail_if(conflict(operand.product(), 1), "needs {} to hold one value", operand);
  return operand.value();
}

Sizes listed(Inference& op, std::string_view name) {
  const Operand input = op.input(name);
  return input.present() ? input.values() : op.integers(name, {});
}

Sizes first_axes(const Integer& count) {
  Sizes axes = Sizes::repeat(count);
  for (int64_t axis = 0; axis < axes.size(); ++axis) axes.set(axis, axis);
  return axes;
}

Sizes spread(Inference& op, const Operand& input, const Sizes& axes, const Sizes& items,
             Sizes others) {
  distinct_axes(op, axes, input);
  if (!mark_axes(op, axes, input)) return Sizes::repeat(input.length());
  for (int64_t i = 0; i < axes.size(); ++i) others.set(*op.axis(axes[i], input), items[i]);
  return others;
}

void keyword(Inference& op, std::string_view name,
             std::initializer_list<std::string_view> allowed) {
  one_of(op, op.string(name), name, allowed);
}

void boolean(Inference& op, std::string_view name) { one_of(op, op.integer(name), {0, 1}); }

void stretch(Inference& op, const Sizes& from, const Sizes& to) {
  op.fail_if(above(from.length(), to.length()), "cannot broadcast {} to {}", from, to);
  for (int64_t axis = -1; axis >= -from.size(); --axis) {
    op.fail_if(from[axis].constant() && !from[axis].is(1) && conflict(from[axis], to[axis]),
               "cannot broadcast {} to {}", from, to, from[axis], to[axis]);
  }
}

ElementType named_dtype(Inference& op, std::string_view name, const ElementType& fallback) {
  const Size number = op.at_least(op.integer(name, 0), 0);
  if (number.is(0)) return fallback;
  return {dtype_from_onnx(number.constant().value_or(0)), number.origin()};
}

Tensor& output_as(Inference& op, const Sizes& shape, const ElementType& dtype) {
  op.fail_if(dtype.known() && !onnx_can_give(op.spec(), dtype.value), "cannot give {} in opset {}",
             dtype, op.version());
  Tensor& tensor = op.output(shape);
  tensor.dtype = dtype;
  return tensor;
}

}  // namespace graphlint::rules::ops
