// Convolutions, morphological dilation, and their backprops.
#include <algorithm>

#include "rules/ops/common/spatial.h"

namespace graphlint::rules::ops {
namespace {

/// What an op makes of an input and a filter, after checking them.
using Law = Sizes (*)(Inference& op, const Sizes& input, const Sizes& filter);

Spatial read_window(Inference& op, int64_t axes, std::string_view dilations = "dilations") {
  return {op, axes, op.integers("strides"), op.integers(dilations, Sizes::repeat(axes + 2, 1))};
}

Sizes slide_filter(Inference& op, const Spatial& spatial, const Sizes& input, const Sizes& filter,
                   const Size& channels) {
  Sizes result = spatial.slide(input, filter, channels);
  op.in_kernel();
  spatial.spatial_only(spatial.strides());
  spatial.spatial_only(spatial.dilations());
  return result;
}

/// An input with a multiple of the filter's channels is convolved in groups.
template <int64_t kAxes>
Sizes dense(Inference& op, const Sizes& input, const Sizes& filter) {
  const Spatial spatial = read_window(op, kAxes);
  const Size filter_in = op.at_least(filter[-2].called("input channels"), 1);
  const Size filter_out = filter[-1].called("output channels");
  const bool takes_empty = op.name() == "Conv2D" && !(op.building() && filter_in.constant());
  if (!takes_empty) op.at_least(spatial.channels(input), 1);
  const Size groups = op.divide(spatial.channels(input), filter_in).called("number of groups");
  if (op.building()) op.divide(filter_out, groups);
  Sizes result = slide_filter(op, spatial, input, filter, filter_out);
  // The kernel is done with an empty input or result before it forms the groups.
  if (!(input + result).contains(0)) op.divide(filter_out, groups);
  const bool is_forward = op.name().ends_with('D');
  for (const Size& size : filter.slice(0, is_forward ? kAxes : 0)) op.at_least(size, 1);
  return result;
}

Sizes depthwise(Inference& op, const Sizes& input, const Sizes& filter) {
  // Its backprops declare dilations, and never read them. Its own kernel does not count them.
  const bool reads_dilations = op.name() == "DepthwiseConv2dNative" &&
                               (op.building() || !conflict(op.integers("dilations").length(), 4));
  const Spatial spatial = read_window(op, 2, reads_dilations ? "dilations" : "");
  const Size channels = op.merge(spatial.channels(input), filter[2].called("input channels"));
  Sizes result = slide_filter(op, spatial, input, filter, channels * filter[3]);
  op.merge(spatial.inner(spatial.strides())[0], spatial.inner(spatial.strides())[1]);
  return result;
}

Sizes dilation(Inference& op, const Sizes& input, const Sizes& filter) {
  const Spatial spatial = read_window(op, 2, "rates");
  // Nothing refuses a rate below 1.
  const auto is_low = [](const Size& rate) { return below(rate, 1); };
  if (std::ranges::any_of(spatial.dilations(), is_low)) return Sizes::unknown();
  const Size channels = op.merge(spatial.channels(input), filter[2].called("channels"));
  return slide_filter(op, spatial, input, filter, channels);
}

template <Law kLaw, int64_t kRank, int64_t kFilterRank = kRank>
void forward(Inference& op) {
  op.output(kLaw(op, op.with_rank(0, kRank), op.with_rank(1, kFilterRank)));
}

/// A backprop is given one of its forward op's operands, or only that operand's sizes.
Sizes operand_shape(Inference& op, int position, int64_t rank) {
  const bool is_sizes = op.spec().inputs[position].name.ends_with("_sizes");
  return is_sizes ? op.with_length(op.as_shape(position), rank) : op.with_rank(position, rank);
}

/// The gradient has the forward result's shape, and the output that of operand `kFor`.
template <Law kLaw, int kFor, int64_t kRank, int64_t kFilterRank = kRank>
void backprop(Inference& op) {
  if (op.name() == "Conv2DBackpropInput" && !conflict(op.vector(0).length(), 2)) {
    // It may also be given the height and width alone.
    op.output(Sizes::repeat(kRank));
    return;
  }
  if (kFor == 1) op.in_kernel();
  const Sizes input = operand_shape(op, 0, kRank);
  op.in_kernel();
  const Sizes filter = operand_shape(op, 1, kFilterRank);
  const Operand gradient = op.with_rank(2, kRank);
  // Conv2D's kernels return zeros for empty operands before they look any closer.
  const bool is_empty = input.contains(0) || filter.contains(0) || gradient.contains(0);
  if (!is_empty || !op.name().starts_with("Conv2D")) {
    op.merge(gradient, kLaw(op, input, filter).called("forward result"));
  }
  op.output(kFor == 0 ? input : filter);
}

}  // namespace

void convolution(ShapeFunctions& ops) {
  constexpr std::string_view kDense =
      "Ranks; the filter's channels divide the input's; strides, dilations and padding; the window "
      "fits.";
  ops.add("Conv2D", forward<dense<2>, 4>, kDense);
  ops.add("Conv3D", forward<dense<3>, 5>, kDense);
  constexpr std::string_view kPerChannel =
      "Ranks; the channels agree; strides, dilations and padding; the window fits.";
  ops.add("DepthwiseConv2dNative", forward<depthwise, 4>, kPerChannel);
  ops.add("Dilation2D", forward<dilation, 4, 3>, kPerChannel);

  constexpr std::string_view kBack = "As the forward op, whose result has the gradient's shape.";
  ops.add("Conv2DBackpropInput Conv2DBackpropInputV2", backprop<dense<2>, 0, 4>, kBack);
  ops.add("Conv2DBackpropFilter Conv2DBackpropFilterV2", backprop<dense<2>, 1, 4>, kBack);
  ops.add("Conv3DBackpropInput Conv3DBackpropInputV2", backprop<dense<3>, 0, 5>, kBack);
  ops.add("Conv3DBackpropFilter Conv3DBackpropFilterV2", backprop<dense<3>, 1, 5>, kBack);
  ops.add("DepthwiseConv2dNativeBackpropInput", backprop<depthwise, 0, 4>, kBack);
  ops.add("DepthwiseConv2dNativeBackpropFilter", backprop<depthwise, 1, 4>, kBack);
  ops.add("Dilation2DBackpropInput", backprop<dilation, 0, 4, 3>, kBack);
  ops.add("Dilation2DBackpropFilter", backprop<dilation, 1, 4, 3>, kBack);
}

}  // namespace graphlint::rules::ops
