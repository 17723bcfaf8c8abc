// ONNX's ops that work on each element alone, with or without broadcasting.
#include "rules/ops/common/onnx.h"
#include "rules/ops/common/pointwise.h"

namespace graphlint::rules::ops {
namespace {

void identity(Inference& op) { op.forward(op.input(0)); }

template <Arithmetic kFold>
void variadic(Inference& op) {
  constexpr int64_t kFirstOpsetToBroadcast = 8;
  op.fail_if(op.input_count() == 0, "needs an input");
  Sizes shape = op.input(0);
  for (const Operand& input : op.inputs()) {
    shape =
        op.version() < kFirstOpsetToBroadcast ? op.merge(shape, input) : op.broadcast(shape, input);
  }
  if (op.input_count() == 2) {
    binary<kFold>(op);
  } else {
    op.output(shape);
  }
}

void remainder(Inference& op) {
  boolean(op, "fmod");
  const Operand dividend = op.input("A");
  const bool truncates = op.flag("fmod");
  op.fail_if(is_floating(dividend.dtype().value) && !truncates, "needs 'fmod' to be 1 for {}",
             dividend.dtype());
  if (truncates) return division<fold::truncated_remainder>(op);
  division<fold::floored_remainder>(op);
}

void bit_shift(Inference& op) {
  keyword(op, "direction", {"LEFT", "RIGHT"});
  binary<nullptr>(op);
}

void gelu(Inference& op) {
  keyword(op, "approximate", {"none", "tanh"});
  same_shape(op);
}

void where(Inference& op) { choose(op, op.input("condition"), op.input("X"), op.input("Y")); }

void clip(Inference& op) {
  same_shape(op);
  op.in_kernel();
  for (const char* bound : {"min", "max"}) single(op, op.with_rank(bound, 0, 1));
}

void dropout(Inference& op) {
  constexpr int64_t kFirstOpsetWithBoolMask = 10;
  const Operand data = op.input("data");
  op.scalar("ratio");
  op.scalar("training_mode");
  op.output(data);
  // Before then the standard says T, and exporters write either.
  if (Tensor& mask = op.output(data); op.version() < kFirstOpsetWithBoolMask) mask.dtype = {};
  op.in_kernel();
  const std::optional<double> ratio = op.input("ratio").real();
  op.fail_if(op.input("training_mode").value().is(1) && ratio && (*ratio < 0 || *ratio >= 1),
             "needs {} to be from 0 to below 1", op.input("ratio"));
}

ElementType target(Inference& op) {
  op.at_least(op.integer("to"), 1);
  return named_dtype(op, "to");
}

void cast(Inference& op) { convert(op, op.input(0), target(op)); }
void cast_like(Inference& op) { convert(op, op.input(0), op.input("target_type").dtype()); }

void bit_cast(Inference& op) {
  const Operand input = op.input(0);
  const ElementType to = target(op);
  const auto from_bytes = element_bytes(input.dtype().value);
  const auto to_bytes = element_bytes(to.value);
  op.fail_if(from_bytes && to_bytes && from_bytes != to_bytes, "needs {} and {} to have one width",
             input.dtype(), to);
  output_as(op, input, to);
}

}  // namespace

void onnx_elementwise(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  constexpr std::string_view kKeeps = "Keeps the shape.";
  ops.add(
      "Acos Acosh Asin Asinh Atan Atanh BitwiseNot Ceil Celu Cos Cosh Elu Erf Exp Floor "
      "HardSigmoid HardSwish IsInf IsNaN LeakyRelu Log MeanVarianceNormalization Mish Reciprocal "
      "RegexFullMatch Relu Round Selu Shrink Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Swish "
      "Tan Tanh ThresholdedRelu",
      same_shape, kKeeps);
  ops.add("Identity", identity, kKeeps);
  ops.add("Abs", unary<fold::absolute>, kKeeps);
  ops.add("Neg", unary<fold::negate>, kKeeps);
  ops.add("Not", unary<fold::logical_not>, kKeeps);
  ops.add("Gelu", gelu, "The approximation is one that exists.");
  ops.add("Clip", clip, "Each bound is one value.");
  ops.add("Dropout", dropout, "The ratio and the mode are scalars.");
  ops.add("Cast", cast, "The opset has both dtypes.");
  ops.add("CastLike", cast_like, "The opset has both dtypes.");
  ops.add("BitCast", bit_cast, "The dtypes have one width.");

  constexpr std::string_view kBroadcasts = "The shapes broadcast.";
  ops.add("BitwiseAnd BitwiseOr BitwiseXor PRelu Pow StringConcat", binary<nullptr>, kBroadcasts);
  ops.add("Add", binary<fold::add>, kBroadcasts);
  ops.add("Sub", binary<fold::subtract>, kBroadcasts);
  ops.add("Mul", binary<fold::multiply>, kBroadcasts);
  ops.add("Equal", binary<fold::equal>, kBroadcasts);
  ops.add("Less", binary<fold::less>, kBroadcasts);
  ops.add("LessOrEqual", binary<fold::less_equal>, kBroadcasts);
  ops.add("Greater", binary<fold::greater>, kBroadcasts);
  ops.add("GreaterOrEqual", binary<fold::greater_equal>, kBroadcasts);
  ops.add("And", binary<fold::both>, kBroadcasts);
  ops.add("Or", binary<fold::either>, kBroadcasts);
  ops.add("Xor", binary<fold::unequal>, kBroadcasts);
  ops.add("Max", variadic<maximum>, kBroadcasts);
  ops.add("Min", variadic<minimum>, kBroadcasts);
  ops.add("Mean Sum", variadic<nullptr>, kBroadcasts);
  ops.add("Where", where, kBroadcasts);
  ops.add("Div", division<fold::truncated_quotient>,
          "The shapes broadcast, and no integer is divided by 0.");
  ops.add("Mod", remainder, "As Div; and floats need 'fmod'.");
  ops.add("BitShift", bit_shift, "The shapes broadcast, and the direction is one that exists.");
}

}  // namespace graphlint::rules::ops
