// ONNX's products, reductions, losses and transforms.
#include <algorithm>

#include "rules/ops/common/algebra.h"
#include "rules/ops/common/layout.h"
#include "rules/ops/common/onnx.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// As NumPy's, which also takes a vector on either side.
void mat_mul(Inference& op) {
  const Operand a = op.with_min_rank(0, 1);
  const Operand b = op.with_min_rank(op.name() == "QLinearMatMul" ? 3 : 1, 1);
  if (b.rank() == 1) {
    op.merge(a[-1].called(a.rank() == 1 ? "length" : "columns"), b[0].called("length"));
    op.output(a.slice(0, -1));
  } else if (a.rank() == 1) {
    op.merge(a[0].called("length"), b[-2].called("rows"));
    op.output(b.without(-2));
  } else {
    op.output(matrix_product(op, a, b));
  }
}

void gemm(Inference& op) {
  const auto [rows, inner_a] = op.matrix("A", op.flag("transA"));
  const auto [inner_b, columns] = op.matrix("B", op.flag("transB"));
  op.merge(inner_a, inner_b);
  const Sizes shape{rows, columns};
  op.output(shape);
  op.in_kernel();
  stretch(op, op.input("C"), shape.called("product"));
}

/// With no arrow, the result has the labels that occur once, in alphabetical order.
std::string explicit_equation(std::string equation) {
  std::erase(equation, ' ');
  if (equation.find("->") != std::string::npos) return equation;
  std::string labels = equation;
  std::ranges::sort(labels);
  equation += labels.find('.') == std::string::npos ? "->" : "->...";
  for (size_t i = 0; i < labels.size(); ++i) {
    const char label = labels[i];
    const bool is_alone = labels[i + 1] != label && (i == 0 || labels[i - 1] != label);
    if (is_alone && label != ',') equation += label;
  }
  return equation;
}

void einstein_sum(Inference& op) {
  Text equation = op.string("equation");
  if (equation.value) equation.value = explicit_equation(*equation.value);
  op.output(einsum(op, equation, op.inputs(), /*labels_broadcast=*/true));
}

void determinant(Inference& op) {
  const Operand input = op.with_min_rank("X", 2);
  op.merge(input[-2].called("rows"), input[-1].called("columns"));
  op.output(input.slice(0, -2));
}

template <Arithmetic kFold>
void reduction(Inference& op) {
  const Operand data = op.input("data");
  const bool keeps = op.integer("keepdims").is(1);
  Sizes axes = listed(op, "axes");
  if (axes.length().is(0) && !op.integer("noop_with_empty_axes", 0).is(1)) {
    axes = first_axes(data.length());
    if (!data.ranked() && !keeps) {
      op.output({});
      return;
    }
  }
  Tensor& result = reduce(op, data, axes, keeps, kFold);
  // Of an empty tensor, ONNX Runtime reduces no axis that is counted from the end.
  const auto is_negative = [](const Size& axis) { return below(axis, 0); };
  if (data.contains(0) && std::ranges::any_of(axes, is_negative)) result.shape = {};
  op.in_kernel();
  if (!data.contains(0)) op.with_rank("axes", 1);
}

void arg_extreme(Inference& op) {
  reduce(op, op.input("data"), {op.integer("axis")}, op.integer("keepdims").is(1));
}

void cumulative(Inference& op) {
  const Operand input = op.with_min_rank("x", 1);
  op.output(input);
  op.in_kernel();
  op.axis(single(op, op.with_rank("axis", 0, 1)), input);
  if (op.name() == "CumSum") op.tolerated();
  boolean(op, "exclusive");
  boolean(op, "reverse");
}

void along_axis(Inference& op) {
  op.axis(op.integer("axis"), op.input(0));
  one_of(op, op.integer("p"), {1, 2});
  op.output(op.input(0));
}

void class_loss(Inference& op) {
  const Operand scores = op.with_min_rank(0, 2);
  const Operand labels = op.input(1);
  const Size classes = scores[1].called("classes");
  const Sizes items = op.merge(labels, scores.without(1).called("scores less their classes"));
  op.with_rank(2, 1);
  op.output(op.text("reduction") == "none" ? items : Sizes());
  op.output(scores);
  op.in_kernel();
  Sizes counted;
  for (const Size& label : labels.values()) {
    if (!same(label, op.integer("ignore_index"))) counted.push_back(label);
  }
  check_indices(op, counted, classes, /*may_be_negative=*/true);
  check_indices(op, counted, op.input(2)[0], /*may_be_negative=*/true);
}

/// The last axis holds a real number, or both parts of a complex one.
void fourier(Inference& op) {
  const Operand input = op.with_min_rank("input", 2);
  one_of(op, input[-1], {1, 2});
  const Size given = op.input("axis").present() ? op.scalar("axis") : op.integer("axis", -2);
  const std::optional<int64_t> axis = op.axis(given, input);
  op.fail_if(axis == input.rank() - 1, "needs {} not to be the last axis of {}", given, input);
  const bool is_half = op.flag("onesided");
  const bool is_real = is_half && op.flag("inverse");
  if (is_real) op.merge(input[-1], 2);
  // The standard and ONNX Runtime differ on the result of an inverse of half a spectrum.
  if (!axis || is_real) {
    op.output(Sizes::repeat(input.length()));
    return;
  }
  Integer length = input[*axis];
  if (op.input("dft_length").present()) length = op.at_least(op.scalar("dft_length"), 1);
  if (is_half) length = floor_divide(length, 2) + 1;
  op.output(input.with(*axis, length).with(-1, 2));
}

void short_time_fourier(Inference& op) {
  const Operand signal = op.with_rank("signal", 2, 3);
  Size length = op.with_rank("window", 1)[0];
  if (op.input("frame_length").present()) length = op.merge(single(op, "frame_length"), length);
  const Size step = op.at_least(single(op, "frame_step"), 1);
  op.at_most(length, signal[1]);
  const Integer frames = floor_divide(signal[1] - length, step) + 1;
  op.output(
      {signal[0], frames, op.flag("onesided") ? Size(floor_divide(length, 2) + 1) : length, 2});
}

}  // namespace

void onnx_algebra(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  ops.add("MatMul MatMulInteger QLinearMatMul", mat_mul,
          "The inner sizes agree, and the batch axes broadcast.");
  ops.add("Gemm", gemm,
          "Both are matrices whose inner sizes agree, and C broadcasts to the product.");
  ops.add("Einsum", einstein_sum, "The equation fits the operands, and each label has one size.");
  ops.add("Det", determinant, "The input holds square matrices.");

  constexpr std::string_view kAxes = "Each axis is in range.";
  ops.add("ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean ReduceSumSquare",
          reduction<nullptr>, kAxes);
  ops.add("ReduceSum", reduction<fold::add>, kAxes);
  ops.add("ReduceProd", reduction<fold::multiply>, kAxes);
  ops.add("ReduceMax", reduction<maximum>, kAxes);
  ops.add("ReduceMin", reduction<minimum>, kAxes);

  constexpr std::string_view kAxis = "The axis is in range.";
  ops.add("ArgMax ArgMin", arg_extreme, kAxis);
  ops.add("CumProd CumSum", cumulative, kAxis);
  ops.add("Hardmax LogSoftmax LpNormalization Softmax", along_axis, kAxis);
  ops.add("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", class_loss,
          "There is a label for each item, and each is a class.");
  ops.add("DFT", fourier, "The last axis holds 1 or 2 numbers, and the axis is another.");
  ops.add("STFT", short_time_fourier, "The frame fits the window and the signal.");
}

}  // namespace graphlint::rules::ops
