#include "rules/ops/common/spatial.h"

namespace graphlint::rules::ops {
namespace {

/// These ops are built with their kernels' arithmetic, where a window that is too large by less
/// than two strides has no place.
bool gives_nothing(const Inference& op, const Size& size, const Window& window) {
  if (op.name() != "Dilation2D" && !op.name().ends_with("Patches")) return false;
  const Integer excess = (window.size - 1) * window.dilation + 1 - size;
  return window.padding == Window::Padding::Explicit && above(window.dilation, 0) &&
         above(excess, 0) && below(excess, window.stride * 2);
}

}  // namespace

Spatial::Spatial(Inference& op, int64_t axes, const Sizes& strides, const Sizes& dilations)
    : op_(op),
      axes_(axes),
      channels_first_(op.text("data_format").starts_with("NC")),
      strides_(op.with_length(strides, rank())),
      dilations_(op.with_length(dilations, rank())),
      padding_(op.text("padding") == "SAME" ? Window::Padding::Same : Window::Padding::Explicit),
      padded_(Sizes::repeat(rank(), Integer(0, op.string("padding").origin))) {
  if (op.text("data_format").ends_with("VECT_C")) op.stop();
  // Of the pools, only the builders of the max pools read the stride of the channels.
  const bool skips_channels = op.name().starts_with("MaxPool")
                                  ? !op.building() && axes == 2
                                  : op.name().find("Pool") != std::string_view::npos;
  for (const Size& stride : skips_channels ? strides_.with(channel_axis(), 1) : strides_) {
    op.at_least(stride, 1);
  }
  const Sizes amounts = op.integers("explicit_paddings", {});
  if (op.text("padding") != "EXPLICIT") {
    const bool is_unread = op.name() == "MaxPoolGrad" || (op.name() == "MaxPool" && !op.building());
    op.fail_if(amounts.size() > 0 && !is_unread, "takes {} only if 'padding' is 'EXPLICIT'",
               amounts);
    return;
  }
  op.with_length(amounts, 2 * rank());
  for (int64_t axis = 0; axis < rank(); ++axis) {
    padded_.set(axis, op.at_least(amounts[2 * axis], 0) + op.at_least(amounts[2 * axis + 1], 0));
  }
  op.fail_if(conflict(padded_[0], 0) || conflict(padded_[channel_axis()], 0),
             "needs {} to be 0 for the batch and the channels", amounts);
}

Sizes Spatial::inner(const Sizes& list) const {
  return channels_first_ ? list.slice(2) : list.slice(1, -1);
}

void Spatial::spatial_only(const Sizes& list) const {
  op_.fail_if(conflict(list[0], 1), "needs {}, which is for the batch, to be 1", list[0]);
  op_.fail_if(conflict(list[channel_axis()], 1), "needs {}, which is for the channels, to be 1",
              list[channel_axis()]);
}

Sizes Spatial::slide(const Sizes& image, const Sizes& window, const Size& channels) const {
  constexpr std::string_view kWords[] = {"depth", "height", "width"};
  Sizes result = Sizes::repeat(rank()).with(0, image[0]).with(channel_axis(), channels);
  for (int64_t i = 0; i < axes_; ++i) {
    const int64_t axis = i + (channels_first_ ? 2 : 1);
    const Size size = image[axis].called(kWords[std::ssize(kWords) - axes_ + i]);
    const Window moved = {window[i], strides_[axis], dilations_[axis], padding_, padded_[axis]};
    result.set(axis, gives_nothing(op_, size, moved) ? Size(Integer(0, size.origin()))
                                                     : op_.window(size, moved));
  }
  return result;
}

}  // namespace graphlint::rules::ops
