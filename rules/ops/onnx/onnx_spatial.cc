// ONNX's convolutions, pools and resampling. An image is [batch, channels, sizes...].
#include <cmath>

#include "rules/ops/common/layout.h"
#include "rules/ops/common/onnx.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// A window over an image's sizes, with the attributes that move it.
class Sliding {
 public:
  Sliding(Inference& op, Sizes window, bool is_pool = false)
      : op_(op), window_(std::move(window)), is_pool_(is_pool) {
    keyword(op, "auto_pad", {"NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID", ""});
    const Integer axes = window_.length();
    const auto list = [&](const char* name, const Integer& length, int64_t usual) {
      const Sizes items = op.with_length(op.integers(name, Sizes::repeat(length, usual)), length);
      // A pool takes negative padding, and crops.
      for (const Size& item : is_pool&& usual == 0 ? Sizes() : items) op.at_least(item, usual);
      return items;
    };
    none_empty(op, window_);
    strides_ = list("strides", axes, 1);
    dilations_ = list("dilations", axes, 1);
    pads_ = list("pads", axes * 2, 0);
    const std::string_view padding = op.text("auto_pad");
    is_same_ = padding.starts_with("SAME");
    if (is_same_ || padding == "VALID") pads_ = Sizes::repeat(axes * 2, 0);
  }

  /// The number of places that it takes along each of `sizes`.
  Sizes over(const Sizes& sizes) const {
    Sizes counts = Sizes::repeat(window_.length());
    for (int64_t i = 0; i < counts.size(); ++i) {
      counts.set(i, is_pool_ ? pool_places(sizes[i], i) : places(sizes[i], i));
    }
    return counts;
  }

  /// The sizes that it would turn into `sizes`, with `extra` more.
  Sizes back(const Sizes& sizes, const Sizes& extra) const {
    Sizes result = Sizes::repeat(window_.length());
    for (int64_t i = 0; i < result.size(); ++i) {
      const Integer full = strides_[i] * (sizes[i] - 1) + reach(i) + extra[i];
      const Integer scaled = sizes[i] * strides_[i];
      // Runtimes differ on whether the padding for SAME can be negative.
      const Integer size = !is_same_ ? full - padded(i) : below(full, scaled) ? Integer() : scaled;
      op_.at_least(Size(size).called("size of the result"), 1);
      result.set(i, size);
    }
    return result;
  }

  /// No place may lie wholly in the padding.
  void check_pads() const {
    for (int64_t i = 0; i < pads_.size() && window_.size() > 0; ++i) {
      const Size size = window_[i % window_.size()];
      op_.fail_if(below(size, pads_[i] + 1), "needs {} to be less than {}", pads_[i], size);
    }
  }

 private:
  Integer reach(int64_t i) const { return (window_[i] - 1) * dilations_[i] + 1; }
  Integer padded(int64_t i) const { return pads_[i] + pads_[i + window_.size()]; }

  Size places(const Size& size, int64_t i, const Integer& more = 0) const {
    const Integer padding = padded(i) + more;
    op_.fail_if(!is_same_ && below(size + padding, reach(i)), "needs its window, {}, to fit in {}",
                window_[i], size);
    return op_.window(size,
                      {window_[i], strides_[i], dilations_[i],
                       is_same_ ? Window::Padding::Same : Window::Padding::Explicit, padding});
  }

  Size pool_places(const Size& size, int64_t i) const {
    // ONNX Runtime leaves the dilation out of the padding for SAME.
    if (is_same_) return dilations_[i].is(1) ? places(size, i) : Size();
    const Integer slack = size + padded(i) - reach(i);
    // A pool's result may be empty: only a window that is too large by two strides fails.
    if (below(slack, 0) && above(slack + strides_[i] * 2, 0)) return {};
    if (!op_.integer("ceil_mode", 0).is(1)) return places(size, i);
    // Rounding up adds no place that starts in the padding at the end.
    return minimum(places(size, i, strides_[i] - 1), ceil_divide(size + pads_[i], strides_[i]));
  }

  Inference& op_;
  Sizes window_;
  bool is_pool_;
  Sizes strides_;
  Sizes dilations_;
  Sizes pads_;
  bool is_same_ = false;
};

/// Of a convolution: the filter's sizes, which 'kernel_shape' may only repeat.
Sliding filter_window(Inference& op, const Operand& image, const Operand& filter) {
  same_rank(op, image, filter);
  return {op, op.merge(op.integers("kernel_shape"), filter.slice(2).called("filter's window"))};
}

Sizes convolve(Inference& op, const Operand& image, const Operand& filter, const Operand& bias) {
  const Size groups = op.at_least(op.integer("group"), 1);
  const Sizes sizes = filter_window(op, op.with_min_rank(image, 3), filter).over(image.slice(2));
  op.in_kernel();
  const Size channels = image[1].called("channels");
  const Size depth = filter[1].called("input channels");
  const Size filters = filter[0].called("output channels");
  if (groups.is(1)) op.merge(channels, depth);
  op.fail_if(conflict(channels, depth * groups), "needs {} to equal {} times {}", channels, depth,
             groups);
  op.divide(filters, groups);
  op.merge(op.with_rank(bias, 1)[0].called("length"), filters);
  return Sizes{image[0], filters} + sizes;
}

void conv(Inference& op) {
  const int filter = op.name() == "QLinearConv" ? 3 : 1;
  op.output(convolve(op, op.input(0), op.input(filter), op.input("B")));
}

void deform_conv(Inference& op) {
  const Operand filter = op.input("W");
  const Sizes shape = convolve(op, op.input("X"), filter, op.input("B"));
  const Size groups = op.at_least(op.integer("offset_group"), 1);
  op.divide(op.input("X")[1].called("channels"), groups);
  const Integer taps = groups * filter.slice(2).product();
  op.merge(op.input("offset"),
           shape.with(1, taps * (shape.length() - 2)).called("offsets of the result"));
  op.merge(op.input("mask"), shape.with(1, taps).called("weights of the result"));
  op.output(shape);
}

void conv_transpose(Inference& op) {
  const Operand image = op.with_min_rank("X", 3);
  const Operand filter = op.input("W");
  const Size groups = op.at_least(op.integer("group"), 1);
  const Sliding window = filter_window(op, image, filter);
  const Integer axes = filter.length() - 2;
  Sizes sizes = op.integers("output_shape", {});
  if (sizes.length().is(0)) {
    const Sizes extra = op.integers("output_padding", Sizes::repeat(axes, 0));
    sizes = window.back(image.slice(2), op.with_length(extra, axes));
  } else {
    // It may also hold the batch and the channels.
    sizes = op.with_length(same(sizes.length(), axes + 2) ? sizes.slice(2) : sizes, axes);
    none_empty(op, sizes);
    if (!axes.constant()) sizes = Sizes::unknown();
  }
  op.output(Sizes{image[0], filter[1] * groups} + sizes);
  op.in_kernel();
  op.merge(image[1].called("channels"), filter[0].called("input channels"));
  op.divide(image[1].called("channels"), groups);
  op.merge(op.with_rank("B", 1)[0].called("length"),
           Size(filter[1] * groups).called("output channels"));
}

void pool(Inference& op) {
  const Sizes window = op.integers("kernel_shape");
  const Operand image = op.with_rank("X", op.constant(window.length()) + 2);
  const Sliding sliding(op, window, /*is_pool=*/true);
  op.outputs(image.slice(0, 2) + sliding.over(image.slice(2)));
  sliding.check_pads();
}

void global_pool(Inference& op) {
  const Operand image = op.with_min_rank("X", 3);
  op.output(image.slice(0, 2) + Sizes::repeat(image.length() - 2, 1));
}

void max_unpool(Inference& op) {
  const Sizes window = op.integers("kernel_shape");
  const Operand image = op.with_rank("X", op.constant(window.length()) + 2);
  const Sizes sizes = Sliding(op, window).back(image.slice(2), Sizes::repeat(window.length(), 0));
  const bool is_given = op.input("output_shape").present();
  op.output(is_given ? op.with_length(op.vector("output_shape"), image.length())
                     : image.slice(0, 2) + sizes);
  op.in_kernel();
  op.merge(image, op.input("I"));
}

void col_to_image(Inference& op) {
  const Operand input = op.with_rank("input", 3);
  const Sizes sizes = op.vector("image_shape");
  const Sizes block = op.with_length(op.vector("block_shape"), sizes.length());
  const Sliding window(op, block);
  op.output(Sizes{input[0], floor_divide(input[1], block.product())} + sizes);
  op.tolerated();
  op.divide(input[1], Size(block.product()).called("block's size"));
  op.merge(input[2], Size(window.over(sizes).product()).called("number of blocks"));
}

/// The floats of an input or a list attribute. Nothing where they are unknown.
std::vector<std::optional<double>> scales_of(const Inference& op) {
  if (const auto* reals = op.input("scales").tensor().reals()) return *reals;
  std::vector<std::optional<double>> scales;
  const Attribute* attribute = op.attribute("scales");
  if (const auto* list = attribute ? std::get_if<Attribute::List>(&attribute->value) : nullptr) {
    for (const Attribute& item : *list) {
      const auto* real = std::get_if<double>(&item.value);
      scales.push_back(real ? std::optional(*real) : std::nullopt);
    }
  }
  return scales;
}

Integer scaled(const Size& size, double scale, const Origin& origin) {
  if (!(scale > 0 && scale < INT32_MAX)) return {};
  if (scale == std::floor(scale)) return size * Integer(static_cast<int64_t>(scale), origin);
  // Runtimes multiply as floats or as doubles, so the size is known only where both agree.
  const auto length = static_cast<double>(size.constant().value_or(INT32_MAX));
  const double exact = std::floor(length * scale);
  const float rounded = std::floor(static_cast<float>(length) * static_cast<float>(scale));
  if (length >= INT32_MAX || exact != rounded) return {};
  return {static_cast<int64_t>(exact), size.origin() | origin};
}

Sizes resized_by_scales(Inference& op, const Operand& input, const Sizes& axes) {
  const Operand given = op.input("scales");
  op.fail_if(conflict(given.product(), axes.length()), "needs {} to hold a scale for {} axes of {}",
             given, axes.length(), input);
  const std::vector<std::optional<double>> scales = scales_of(op);
  const bool crops = op.text("coordinate_transformation_mode") == "tf_crop_and_resize";
  Sizes sizes = Sizes::repeat(axes.length());
  for (int64_t i = 0; i < sizes.size() && i < std::ssize(scales); ++i) {
    op.fail_if(scales[i] && *scales[i] <= 0, "needs each of {} to be positive", given);
    const std::optional<int64_t> axis = op.axis(axes[i], input);
    if (scales[i] && axis && !crops) sizes.set(i, scaled(input[*axis], *scales[i], given.origin()));
  }
  return sizes;
}

void resize(Inference& op) {
  keyword(op, "mode", {"nearest", "linear", "bilinear", "cubic"});
  keyword(op, "coordinate_transformation_mode",
          {"half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners",
           "asymmetric", "tf_half_pixel_for_nn", "tf_crop_and_resize"});
  if (op.text("mode") == "nearest") {
    keyword(op, "nearest_mode", {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"});
  }
  keyword(op, "keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"});
  const Operand input = op.input("X");
  const Sizes axes = op.integers("axes", first_axes(input.length()));
  // An empty tensor stands for one that is left out.
  const auto count = [&](const char* name) {
    return op.input(name).present() ? op.input(name).product() : Integer(0);
  };
  const Integer scales = op.attribute("scales") ? 1 : count("scales");
  op.fail_if(
      (scales.is(0) && count("sizes").is(0)) || (above(scales, 0) && above(count("sizes"), 0)),
      "needs either 'scales' or 'sizes'");
  Sizes sizes = Sizes::repeat(axes.length());
  if (above(scales, 0)) {
    sizes = resized_by_scales(op, input, axes);
  } else if (scales.is(0)) {
    const Sizes wanted = op.with_length(op.input("sizes").values(), axes.length());
    if (op.text("keep_aspect_ratio_policy", "stretch") == "stretch") sizes = wanted;
    for (const Size& size : sizes) op.at_least(size, 0);
  }
  const bool takes_all = !op.attribute("axes");
  op.output(takes_all ? sizes : spread(op, input, axes, sizes, input));
}

void grid_sample(Inference& op) {
  constexpr int64_t kFirstOpsetForAnyRank = 20;
  const bool is_new = op.version() >= kFirstOpsetForAnyRank;
  keyword(op, "mode", {is_new ? "linear" : "bilinear", "nearest", is_new ? "cubic" : "bicubic"});
  keyword(op, "padding_mode", {"zeros", "border", "reflection"});
  const Operand image = op.with_min_rank("X", 3);
  const Operand grid = op.input("grid");
  same_rank(op, image, grid);
  op.merge(grid[-1], Size(grid.length() - 2).called("number of coordinates"));
  op.output(Sizes{op.merge(image[0].called("batch"), grid[0].called("batch")), image[1]} +
            grid.slice(1, -1));
}

void affine_grid(Inference& op) {
  const Operand theta = op.with_rank("theta", 3);
  const Sizes size = op.vector("size");
  op.fail_if(outside(size.length(), 4, 5), "needs {} to hold 4 or 5 values", size);
  none_empty(op, size.slice(2));
  const Integer axes = size.length() - 2;
  op.merge(theta, Sizes{size[0], axes, axes + 1}.called("matrices for its size"));
  op.output(Sizes{size[0]} + size.slice(2) + Sizes{axes});
}

void roi_align(Inference& op) {
  const Operand image = op.with_rank("X", 4);
  const Operand regions = op.with_rank("rois", 2);
  const Operand owners = op.with_rank("batch_indices", 1);
  op.output({op.merge(regions[0].called("rows"), owners[0].called("length")), image[1],
             op.at_least(op.integer("output_height"), 0),
             op.at_least(op.integer("output_width"), 0)});
  op.at_least(op.integer("sampling_ratio"), 0);
  op.in_kernel();
  op.merge(regions[1].called("columns"), 4);
  check_indices(op, owners.values(), image[0].called("batch"));
}

void max_roi_pool(Inference& op) {
  const Operand regions = op.with_rank("rois", 2);
  op.merge(regions[1].called("columns"), 5);
  op.output(Sizes{regions[0], op.with_rank("X", 4)[1]} +
            op.with_length(op.integers("pooled_shape"), 2));
}

}  // namespace

void onnx_spatial(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  constexpr std::string_view kFilter =
      "The filter fits the channels, the groups and the bias, and its window fits the image.";
  ops.add("Conv ConvInteger QLinearConv", conv, kFilter);
  ops.add("DeformConv", deform_conv, "As Conv; and the offsets and the mask fit the result.");
  ops.add("ConvTranspose", conv_transpose, "The filter fits the channels and the bias.");
  ops.add("AveragePool LpPool MaxPool", pool, "The window fits the image and exceeds its padding.");
  ops.add("GlobalAveragePool GlobalLpPool GlobalMaxPool", global_pool, "The input is an image.");
  ops.add("MaxUnpool", max_unpool, "The indices are shaped like the input.");
  ops.add("Col2Im", col_to_image, "The columns hold the image's blocks.");
  ops.add("Resize Upsample", resize, "There is a positive scale, or else a size, for each axis.");
  ops.add("GridSample", grid_sample,
          "The grid has the image's batch, and a coordinate for each axis.");
  ops.add("AffineGrid", affine_grid, "The matrices fit the size.");
  ops.add("RoiAlign", roi_align, "Each region has four corners and an image of the batch.");
  ops.add("MaxRoiPool", max_roi_pool, "Each region has an image and four corners.");
}

}  // namespace graphlint::rules::ops
