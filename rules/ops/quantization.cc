// Quantised tensors, each with the range that it stands for, and their imitations.
#include "graphlint/inference.h"
#include "rules/ops/common/layout.h"
#include "rules/ops/common/settings.h"
#include "rules/ops/common/spatial.h"

namespace graphlint::rules::ops {
namespace {

/// The range is two scalars, or two vectors along `axis`.
void check_range(Inference& op, const Operand& input) {
  const Size axis = op.at_least(op.integer("axis"), -1);
  const std::optional<int64_t> at = axis.is(-1) ? std::nullopt : op.axis(axis, input);
  // Some kernels do not look at a range that they do not need.
  const bool is_unused =
      !op.flag("range_given", true) || (op.name() == "Dequantize" && at && !above(input[*at], 1));
  if (is_unused && !op.building()) return;
  for (const int end : {1, 2}) {
    if (axis.is(-1)) op.lone_value(end);
    if (at) op.merge(op.with_rank(end, 1)[0].called("length"), input[*at]);
  }
}

void quantize(Inference& op) {
  const Operand input = op.input("input");
  check_range(op, input);
  op.in_kernel();
  const Text mode = op.string("mode");
  op.fail_if(op.text("round_mode") == "HALF_TO_EVEN" && mode.value && mode.value != "SCALED",
             "rounds half to even only in the mode 'SCALED', not {}", mode);
  const Size axis = op.integer("axis");
  // The kernel treats an axis of size 1 as no axis.
  const Size slices = axis.is(-1) ? 1 : op.input(1)[0];
  op.fail_if(mode.value == "MIN_FIRST" && above(slices, 1), "cannot have {} in the mode {}", axis,
             mode);
  if (op.name() == "QuantizeV2") reals_in_order(op, "min_range", Order::LessOrEqual, "max_range");
  op.output(input);
  if (slices.constant()) op.outputs(slices.is(1) ? Sizes() : Sizes{slices});
}

void quantize_and_dequantize(Inference& op) {
  const Operand input = op.input("input");
  check_range(op, input);
  const Size bits = op.integer("num_bits", op.scalar("num_bits"));
  op.in_kernel();
  within(op, bits, 1, op.flag("signed_input") ? 61 : 62);
  if (op.flag("range_given")) reals_in_order(op, "input_min", Order::LessOrEqual, "input_max");
  op.output(input);
}

void fake_quantize(Inference& op) {
  const bool is_per_channel = op.name().find("PerChannel") != std::string_view::npos;
  const Operand inputs = op.with_min_rank("inputs", is_per_channel ? 1 : 0);
  Sizes range = is_per_channel ? Sizes{inputs[-1].called("channels")} : Sizes();
  if (op.attribute("min")) op.in_kernel();
  op.merge(op.input("gradients"), inputs);
  range = op.merge(op.with_rank("min", range.size()), range);
  op.merge(op.with_rank("max", range.size()), range);
  op.in_kernel();
  within(op, op.integer("num_bits"), 2, 16);
  if (op.attribute("min")) reals_in_order(op, "min", Order::Less, "max");
  op.output(inputs);
  op.outputs(range);
}

/// Every input from `first` on is one end of a range, and so is every output that is left.
void with_ranges(Inference& op, int64_t first, const Sizes& result) {
  for (int64_t end = first; end < op.input_count(); ++end) op.lone_value(end);
  op.output(result);
  op.outputs({});
}

void requantization_range(Inference& op) {
  if (op.building()) scalars(op, {"input_min", "input_max"});
  op.outputs({});
}

void keep_shape(Inference& op) {
  with_ranges(op, 1, op.input(0));
  op.in_kernel();
  real_within(op, "requested_output_min", -kUnbounded, 0);
  reals_in_order(op, "requested_output_min", Order::LessOrEqual, "requested_output_max");
}

void quantized_arithmetic(Inference& op) {
  with_ranges(op, 2, op.broadcast(op.input("x"), op.input("y")));
  op.in_kernel();
  reals_in_order(op, "min_x", Order::Less, "max_x");
  reals_in_order(op, "min_y", Order::Less, "max_y");
}

void quantized_product(Inference& op) {
  const auto [rows, inner_a] = op.matrix("a", op.flag("transpose_a"));
  const auto [inner_b, columns] = op.matrix("b", op.flag("transpose_b"));
  op.merge(inner_a, inner_b);
  with_ranges(op, 2, {rows, columns});
  op.in_kernel();
  reals_in_order(op, "min_a", Order::Less, "max_a");
  reals_in_order(op, "min_b", Order::Less, "max_b");
}

void quantized_bias(Inference& op) {
  const Operand input = op.with_min_rank("input", 2);
  op.merge(input[-1].called("channels"), op.with_rank("bias", 1)[0].called("length"));
  with_ranges(op, 2, input);
}

void quantized_reshape(Inference& op) {
  op.lone_value("input_min");
  op.lone_value("input_max");
  reshape(op, op.input("tensor"), op.with_rank("shape", op.building() ? 1 : 0, 1).values());
  op.outputs({});
}

void quantized_convolution(Inference& op) {
  const Operand images = op.with_rank("input", 4);
  const Operand filter = op.with_rank("filter", 4);
  const Spatial spatial(op, 2, op.integers("strides"), op.integers("dilations"));
  const Sizes result = spatial.slide(images, filter, filter[3]);
  with_ranges(op, 2, result);
  op.in_kernel();
  op.merge(spatial.channels(images), filter[2].called("input channels"));
  spatial.spatial_only(spatial.strides());
  op.merge(spatial.strides()[1], spatial.strides()[2]);
  for (const Size& dilation : spatial.dilations()) op.merge(dilation, 1);
  none_empty(op, images + filter + result);
}

void quantized_pool(Inference& op) {
  const Operand images = op.with_rank("input", 4);
  const Sizes window = op.with_length(op.integers("ksize"), 4);
  const Spatial spatial(op, 2, op.integers("strides"), Sizes::repeat(4, 1));
  with_ranges(op, 1, spatial.slide(images, spatial.inner(window), spatial.channels(images)));
  op.in_kernel();
  none_empty(op, window);
  spatial.spatial_only(window);
  op.merge(spatial.strides()[0], 1);
}

}  // namespace

void quantization(ShapeFunctions& ops) {
  ops.add("Dequantize QuantizeV2", quantize,
          "The range is two scalars, or two vectors along the axis; the mode allows the rounding.");
  ops.add("QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4",
          quantize_and_dequantize,
          "The range is two scalars in order, or two vectors along the axis; the bits fit.");
  ops.add(
      "FakeQuantWithMinMaxArgs FakeQuantWithMinMaxArgsGradient FakeQuantWithMinMaxVars "
      "FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsPerChannel "
      "FakeQuantWithMinMaxVarsPerChannelGradient",
      fake_quantize, "The range is two scalars, or has a value for each channel; 2 to 16 bits.");
  ops.add("QuantizeDownAndShrinkRange QuantizedRelu QuantizedRelu6 Requantize", keep_shape,
          "The ranges are scalars.");
  ops.add("RequantizationRange", requantization_range, "The ranges are scalars.");
  ops.add("QuantizedAdd QuantizedMul", quantized_arithmetic,
          "The shapes broadcast, and the ranges are scalars in order.");
  ops.add("QuantizedMatMul", quantized_product,
          "The inner sizes agree, and the ranges are scalars in order.");
  ops.add("QuantizedReshape", quantized_reshape, "As Reshape, and the range is two scalars.");
  ops.add("QuantizedBiasAdd", quantized_bias, "There is a bias for each channel.");
  ops.add("QuantizedConv2D", quantized_convolution,
          "The channels agree, the window fits, and both strides are equal, with no dilation.");
  ops.add("QuantizedAvgPool QuantizedMaxPool", quantized_pool,
          "The window fits, and moves over rows and columns only.");
}

}  // namespace graphlint::rules::ops
