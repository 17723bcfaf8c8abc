// Pools and their gradients.
#include "rules/ops/common/settings.h"
#include "rules/ops/common/spatial.h"

namespace graphlint::rules::ops {
namespace {

/// An input in the V2 ops, and an attribute in the others.
Sizes list_named(Inference& op, const char* name) {
  if (op.attribute(name)) return op.integers(name);
  return op.building() && op.name() == "MaxPoolV2" ? op.vector(name) : op.input(name).values();
}

/// Channels first is for GPUs, and for the types that oneDNN takes over on many CPUs.
void check_cpu_layout(Inference& op) {
  const ElementType dtype = op.dtype("T");
  const bool may_use_one_dnn =
      !dtype.known() || (is_floating(dtype.value) && dtype != DType::Float64);
  op.fail_if(op.on_cpu() && !may_use_one_dnn && op.text("data_format").starts_with("NC"),
             "has no CPU kernel for {} in {}", dtype.value, op.string("data_format"));
}

Sizes pooled(Inference& op, const Sizes& input, int64_t axes) {
  const Spatial spatial(op, axes, list_named(op, "strides"), Sizes::repeat(axes + 2, 1));
  const Sizes window = op.with_length(list_named(op, "ksize"), spatial.rank());
  Sizes result = spatial.slide(input, spatial.inner(window), spatial.channels(input));

  op.in_kernel();
  check_cpu_layout(op);
  if (op.name().find("Grad") == std::string_view::npos) none_empty(op, window);
  const int64_t channel = spatial.channel_axis();
  const bool may_pool_channels = op.name() == "MaxPool" || op.name() == "MaxPoolV2";
  if (!may_pool_channels || window[channel].is(1)) {
    spatial.spatial_only(window);
    spatial.spatial_only(spatial.strides().with(channel, 1));
    return result;
  }
  spatial.spatial_only(window.with(channel, 1));
  spatial.spatial_only(spatial.strides().with(channel, 1));
  if (!window[channel].constant()) return result.with(channel, {});
  op.fail_if(conflict(spatial.inner(window).product(), 1),
             "pools either the channels or the image, but {} asks for both", window);
  op.merge(spatial.strides()[channel], window[channel]);
  return input.with(channel, op.divide(spatial.channels(input), window[channel]));
}

template <int64_t kAxes>
void pool(Inference& op) {
  const bool is_vectorised = op.text("data_format").ends_with("VECT_C");
  const Operand input = op.with_rank(0, kAxes + (is_vectorised ? 3 : 2));
  op.outputs(pooled(op, input, kAxes));
  if (op.name() == "MaxPoolWithArgmax") none_empty(op, input);
}

template <int64_t kAxes>
void average_pool_grad(Inference& op) {
  const Sizes input = op.with_length(op.as_shape(0), kAxes + 2);
  op.in_kernel();
  // The kernel spreads as much of a gradient as it is given, over whatever lies in reach.
  const Operand gradient = op.with_rank("grad", kAxes + 2);
  for (const char* list : {"ksize", "strides"})
    op.merge(op.with_length(op.integers(list), kAxes + 2)[0], 1);
  if (!gradient.contains(0) && !input.contains(0))
    op.at_most(gradient[0].called("batch"), input[0]);
  check_cpu_layout(op);
  if (kAxes == 3 && op.text("data_format") == "NDHWC") {
    op.merge(gradient[0].called("batch"), input[0]);
    op.merge(gradient[-1].called("channels"), input[-1]);
  }
  op.output(input);
}

/// A second-order gradient goes forwards again: from the input's shape to the result's.
template <int64_t kAxes, bool kIsSecondOrder = false>
void max_pool_grad(Inference& op) {
  const Operand input = op.with_rank(0, kAxes + 2);
  op.in_kernel();
  const Sizes result = pooled(op, input, kAxes).called("forward result");
  op.merge(op.input("orig_output"), result);
  op.merge(op.input("argmax"), result);
  op.merge(op.input("grad"), kIsSecondOrder ? input : result);
  op.output(kIsSecondOrder ? result : input);
}

/// Each place of the window becomes a run of channels.
template <int64_t kAxes>
void patches(Inference& op) {
  const Operand input = op.with_rank(0, kAxes + 2);
  // The kernels pass over the items that are too many.
  const auto list = [&](const char* name) {
    const Sizes items = op.integers(name, Sizes::repeat(kAxes + 2, 1));
    return op.building() || items.size() <= kAxes + 2 ? items : items.slice(0, kAxes + 2);
  };
  const Spatial spatial(op, kAxes, list("strides"), list("rates"));
  const Sizes window = op.with_length(list("ksizes"), spatial.rank());
  op.output(
      spatial.slide(input, spatial.inner(window), input[-1] * spatial.inner(window).product()));
  op.in_kernel();
  for (const Sizes& items : {window, spatial.strides(), spatial.dilations()})
    spatial.spatial_only(items);
  for (const Size& size : window) op.at_least(size, 1);
}

/// The kernel divides in single precision.
Size shrunk(Inference& op, const Size& size, const Attribute& ratio) {
  const auto* value = std::get_if<double>(&ratio.value);
  if (!value || !size.constant()) return {};
  const float quotient = static_cast<float>(*size.constant()) / static_cast<float>(*value);
  op.fail_if(quotient < 1, "needs {} to be at least its 'pooling_ratio'", size);
  if (!(quotient >= 1 && quotient < static_cast<float>(INT32_MAX))) return {};
  return Integer(static_cast<int64_t>(quotient), size.origin() | ratio.origin);
}

void fractional_pool(Inference& op) {
  const Operand input = op.with_rank(0, 4);
  const Attribute* attribute = op.attribute("pooling_ratio");
  const auto* ratios = attribute ? std::get_if<Attribute::List>(&attribute->value) : nullptr;
  Sizes shape = {input[0], Size(), Size(), input[3]};
  op.fail_if(ratios && ratios->size() != 4, "needs 'pooling_ratio' to hold 4 values");
  op.in_kernel();
  for (int64_t axis = 0; ratios && axis < 4 && !op.stopped(); ++axis) {
    const bool is_pooled = axis == 1 || axis == 2;
    const auto* ratio = std::get_if<double>(&(*ratios)[axis].value);
    op.fail_if(
        ratio && (is_pooled ? *ratio < 1 : *ratio != 1),
        "needs 'pooling_ratio' to be 1 for the batch and the channels, and at least 1 between");
    if (is_pooled) shape.set(axis, shrunk(op, input[axis], (*ratios)[axis]));
  }
  none_empty(op, input);
  for (const Size& seed : {op.integer("seed"), op.integer("seed2")}) {
    op.fail_if(op.integer("deterministic").is(0) && conflict(seed, 0),
               "takes {} only if it is 'deterministic'", seed);
  }
  op.output(shape);
  op.output({shape[1] + 1});
  op.output({shape[2] + 1});
}

}  // namespace

void pooling(ShapeFunctions& ops) {
  constexpr std::string_view kPool =
      "Rank; the window and strides have an item for each axis, and leave the batch alone; the "
      "window fits.";
  ops.add("AvgPool MaxPool MaxPoolV2 MaxPoolWithArgmax", pool<2>, kPool);
  ops.add("AvgPool3D MaxPool3D", pool<3>, kPool);
  ops.add("ExtractImagePatches", patches<2>, kPool);
  ops.add("ExtractVolumePatches", patches<3>, kPool);
  constexpr std::string_view kBack = "As the forward op, whose shapes the gradients have.";
  constexpr std::string_view kSpread = "Ranks; the window and strides leave the batch alone.";
  ops.add("AvgPoolGrad", average_pool_grad<2>, kSpread);
  ops.add("AvgPool3DGrad", average_pool_grad<3>, kSpread);
  ops.add("MaxPoolGrad MaxPoolGradV2 MaxPoolGradWithArgmax", max_pool_grad<2>, kBack);
  ops.add("MaxPool3DGrad", max_pool_grad<3>, kBack);
  ops.add("MaxPoolGradGrad MaxPoolGradGradV2 MaxPoolGradGradWithArgmax", max_pool_grad<2, true>,
          kBack);
  ops.add("MaxPool3DGradGrad", max_pool_grad<3, true>, kBack);
  ops.add("FractionalAvgPool FractionalMaxPool", fractional_pool,
          "The input has rank 4; the ratios shrink its height and width alone, to 1 or more.");
}

}  // namespace graphlint::rules::ops
