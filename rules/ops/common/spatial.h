// How TensorFlow's convolutions and pools lay out an image, and read their window from attributes.
#pragma once

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

class Spatial {
 public:
  /// Reads data_format, padding and explicit_paddings. `axes` is 2 for an image, 3 for a volume.
  Spatial(Inference& op, int64_t axes, const Sizes& strides, const Sizes& dilations);

  int64_t rank() const { return axes_ + 2; }
  int64_t channel_axis() const { return channels_first_ ? 1 : axes_ + 1; }
  Size channels(const Sizes& image) const { return image[channel_axis()].called("channels"); }
  /// Of a shape, or of a list with an item for each axis: all but the batch and the channels.
  Sizes inner(const Sizes& list) const;
  /// Refuses a list, such as the strides, that is not 1 for the batch and the channels.
  void spatial_only(const Sizes& list) const;

  /// What a window of the `inner` sizes makes of an image.
  Sizes slide(const Sizes& image, const Sizes& window, const Size& channels) const;

  const Sizes& strides() const { return strides_; }
  const Sizes& dilations() const { return dilations_; }

 private:
  Inference& op_;
  int64_t axes_;
  bool channels_first_;
  Sizes strides_;
  Sizes dilations_;
  Window::Padding padding_;
  /// For each axis, both ends together.
  Sizes padded_;
};

}  // namespace graphlint::rules::ops
