// Ops that work on each element alone, or on the elements that broadcasting pairs up.
#include <algorithm>

#include "rules/ops/common/pointwise.h"

namespace graphlint::rules::ops {
namespace {

void power(Inference& op) {
  refuse_operand(
      op, [](const Integer& value) { return below(value, 0); },
      "cannot raise integers to the negative power {}");
  binary<nullptr>(op);
}

template <Arithmetic kFold>
void equality(Inference& op) {
  // Without the error, shapes that do not broadcast give one scalar.
  if (op.flag("incompatible_shape_error", true)) return binary<kFold>(op);
  const Operand x = op.input(0);
  const Operand y = op.input(1);
  bool broadcasts = (x.ranked() && y.ranked()) || x.length().is(0) || y.length().is(0);
  for (int64_t axis = -1; axis >= -std::min(x.rank(), y.rank()); --axis) {
    if (x[axis].is(1) || y[axis].is(1) || same(x[axis], y[axis])) continue;
    if (x[axis].constant() && y[axis].constant()) return op.outputs({});
    broadcasts = false;
  }
  if (broadcasts) binary<kFold>(op);
}

void all_alike(Inference& op) {
  Sizes shape = Sizes::unknown();
  for (const Operand& input : op.inputs()) shape = op.merge(shape, input);
  op.output(shape);
}

void all_alike_in_kernel(Inference& op) {
  op.in_kernel();
  all_alike(op);
}

void same_count(Inference& op) {
  const Operand y = op.input(0);
  const Operand dy = op.input(1);
  op.in_kernel();
  op.fail_if(conflict(y.product(), dy.product()), "needs {} and {} to have as many elements", y, dy,
             y.product(), dy.product());
  // The result may take over either input's buffer, but always has the first one's shape.
  op.output(y);
}

void scalar_or_alike(Inference& op) {
  Sizes shape = Sizes::unknown();
  bool all_are_scalars = true;
  for (const Operand& input : op.inputs()) {
    if (input.rank() > 0) shape = op.merge(shape, input);
    all_are_scalars &= input.length().is(0);
  }
  op.output(all_are_scalars ? Sizes() : shape);
}

void clip(Inference& op) {
  const Operand input = op.input(0);
  op.in_kernel();
  for (const Operand& bound : {op.input(1), op.input(2)}) {
    if (bound.rank() > 0) op.merge(input, bound);
  }
  op.output(input);
}

void select(Inference& op) {
  const Operand condition = op.input(0);
  const Operand yes = op.input(1);
  const Operand no = op.input(2);
  Sizes shape = op.merge(yes, no);
  if (condition.rank() == 1 && shape.size() > 1) {
    op.output(shape.with(0, op.merge(condition[0], shape[0])));
    return;
  }
  if (condition.rank() > 1 || (condition.rank() == 1 && shape.known())) {
    shape = op.merge(condition, shape);
  }
  if (condition.ranked() && yes.ranked() && no.ranked() && shape.is_constant() &&
      same(yes.shape(), no.shape())) {
    choose(op, condition, yes, no);
  } else {
    op.output(shape);
  }
}

void select_v2(Inference& op) { choose(op, op.input(0), op.input(1), op.input(2)); }

void complex_abs(Inference& op) {
  const ElementType from = op.input(0).dtype();
  const ElementType to = op.dtype("Tout");
  op.in_kernel();
  op.fail_if(from.known() && to.known() && (from == DType::Complex64) != (to == DType::Float32),
             "cannot give {} for {}", to, from);
  same_shape(op);
}

void cast(Inference& op) { convert(op, op.input(0), op.dtype("DstT")); }

void bitcast(Inference& op) {
  const Operand input = op.input(0);
  const ElementType to = op.dtype("type");
  const int64_t from_bytes = element_bytes(input.dtype().value).value_or(0);
  const int64_t to_bytes = element_bytes(to.value).value_or(0);
  if (from_bytes == 0 || to_bytes == 0) return;
  if (from_bytes < to_bytes) {
    op.with_min_rank(input, 1);
    op.fail_if(conflict(input[-1], to_bytes / from_bytes), "needs {} to be {}, to make one {}",
               input[-1], to_bytes / from_bytes, to.value);
    op.output(input.slice(0, -1));
  } else {
    op.output(from_bytes == to_bytes ? input.slice(0) : input.inserting(-1, from_bytes / to_bytes));
  }
}

int64_t channel_axis(Inference& op) { return op.text("data_format") == "NCHW" ? 1 : -1; }

void bias_add(Inference& op) {
  const int64_t axis = channel_axis(op);
  const Operand value = op.with_min_rank("value", axis == 1 && op.building() ? 3 : 2);
  const Operand bias = op.with_rank("bias", 1);
  op.output(value.with(axis, op.merge(value[axis].called("channels"), bias[0].called("length"))));
}

void bias_add_grad(Inference& op) {
  const int64_t axis = channel_axis(op);
  op.output({op.with_min_rank(0, axis == 1 && op.building() ? 3 : 2)[axis]});
}

void cross(Inference& op) {
  const Sizes shape = op.merge(op.with_min_rank(0, 1), op.with_min_rank(1, 1));
  op.output(shape.with(-1, op.merge(shape[-1], 3)));
}

void bucketize(Inference& op) {
  const Attribute* boundaries = op.attribute("boundaries");
  const auto* list = boundaries ? std::get_if<Attribute::List>(&boundaries->value) : nullptr;
  op.in_kernel();
  for (size_t i = 1; list && i < list->size(); ++i) {
    const auto* previous = std::get_if<double>(&(*list)[i - 1].value);
    const auto* next = std::get_if<double>(&(*list)[i].value);
    op.fail_if(previous && next && static_cast<float>(*next) < static_cast<float>(*previous),
               "needs 'boundaries' to be sorted");
  }
  same_shape(op);
}

}  // namespace

void elementwise(ShapeFunctions& ops) {
  constexpr std::string_view kKeeps = "Keeps the shape.";
  ops.add(
      "Acos Acosh Angle Asin Asinh Atan Atanh BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0 "
      "BesselJ1 BesselK0 BesselK0e BesselK1 BesselK1e BesselY0 BesselY1 Ceil CheckNumerics "
      "CheckNumericsV2 Conj Cos Cosh DataFormatDimMap DataFormatVecPermute Dawsn "
      "Digamma Elu Erf Erfc Erfinv Exp Expint Expm1 Floor FresnelCos FresnelSin Imag Inv Invert "
      "IsFinite IsInf IsNan LeakyRelu Lgamma Log Log1p Ndtri PopulationCount Real Reciprocal Relu "
      "Relu6 Rint Round Rsqrt Selu Sigmoid Sign Sin Sinh Softplus Softsign Spence Sqrt Tan Tanh",
      same_shape, kKeeps);
  ops.add("Abs", unary<fold::absolute>, kKeeps);
  ops.add("Neg", unary<fold::negate>, kKeeps);
  ops.add("Square", unary<fold::multiply>, kKeeps);
  ops.add("LogicalNot", unary<fold::logical_not>, kKeeps);
  ops.add("ComplexAbs", complex_abs, "The result has the precision of the input.");
  ops.add("Cast", cast, "A kernel converts the pair of dtypes.");
  ops.add("Bitcast", bitcast, "The last axis holds the bytes of one wider element.");
  ops.add("Bucketize", bucketize, "The boundaries are sorted.");

  constexpr std::string_view kBroadcast = "The operands broadcast.";
  ops.add(
      "Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex DivNoNan Igamma IgammaGradA Igammac LeftShift "
      "MulNoNan NextAfter Polygamma RealDiv RightShift SquaredDifference Xdivy Xlog1py Xlogy Zeta",
      binary<nullptr>, kBroadcast);
  ops.add("Add AddV2", binary<fold::add>, kBroadcast);
  ops.add("Sub", binary<fold::subtract>, kBroadcast);
  ops.add("Mul", binary<fold::multiply>, kBroadcast);
  ops.add("Maximum", binary<maximum>, kBroadcast);
  ops.add("Minimum", binary<minimum>, kBroadcast);
  ops.add("Less", binary<fold::less>, kBroadcast);
  ops.add("LessEqual", binary<fold::less_equal>, kBroadcast);
  ops.add("Greater", binary<fold::greater>, kBroadcast);
  ops.add("GreaterEqual", binary<fold::greater_equal>, kBroadcast);
  ops.add("LogicalAnd", binary<fold::both>, kBroadcast);
  ops.add("LogicalOr", binary<fold::either>, kBroadcast);
  ops.add("Equal", equality<fold::equal>, kBroadcast);
  ops.add("NotEqual", equality<fold::unequal>, kBroadcast);
  ops.add("SelectV2", select_v2, kBroadcast);

  constexpr std::string_view kDivides = "The operands broadcast, and no integer divisor is 0.";
  ops.add("Div TruncateDiv", division<fold::truncated_quotient>, kDivides);
  ops.add("FloorDiv", division<floor_divide>, kDivides);
  ops.add("Mod TruncateMod", division<fold::truncated_remainder>, kDivides);
  ops.add("FloorMod", division<fold::floored_remainder>, kDivides);
  ops.add("Pow", power, "The operands broadcast, and no integer exponent is negative.");

  constexpr std::string_view kAlike = "All operands have one shape.";
  ops.add(
      "AccumulateNV2 AddN EluGrad LeakyReluGrad Relu6Grad ReluGrad SeluGrad SoftplusGrad "
      "SoftsignGrad",
      all_alike, kAlike);
  ops.add("ApproximateEqual", all_alike_in_kernel, kAlike);
  ops.add("InvGrad ReciprocalGrad RsqrtGrad SigmoidGrad SqrtGrad TanhGrad", same_count,
          "Both have as many elements.");
  ops.add("Betainc", scalar_or_alike, "The operands that are not scalars have one shape.");
  ops.add("ClipByValue", clip, "Each bound is a scalar, or has the input's shape.");
  ops.add("Select", select,
          "The choices have one shape; the condition has it too, or picks rows, or is a scalar.");
  ops.add("BiasAdd BiasAddV1", bias_add, "The bias is a vector as long as the channels.");
  ops.add("BiasAddGrad", bias_add_grad, "The input has a channel axis.");
  ops.add("Cross", cross, "Both have one shape, which ends in 3.");
}

}  // namespace graphlint::rules::ops
