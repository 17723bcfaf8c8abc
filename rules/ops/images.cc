// Decoding, encoding, resizing and recolouring images.
#include <llvm/ADT/StringRef.h>

#include "graphlint/inference.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// The channels of a decoded image. 0 asks for as many as the file has.
Size decoded_channels(Inference& op) {
  op.scalar("contents");
  const Size channels = op.at_least(op.integer("channels"), 0);
  op.in_kernel();
  if (op.name() == "DecodeBmp") one_of(op, channels, {0, 3, 4});
  one_of(op, channels, {0, 1, 3, 4});
  one_of(op, op.integer("ratio"), {1, 2, 4, 8});
  one_of(op, op.string("dct_method"), "dct_method", {"", "INTEGER_FAST", "INTEGER_ACCURATE"});
  return above(channels, 0) ? channels : Size(op.new_symbol().with_origin(channels.origin()));
}

void decode_still(Inference& op) {
  op.output({op.new_symbol(), op.new_symbol(), decoded_channels(op)});
}

void decode_any(Inference& op) {
  const Sizes still = {op.new_symbol(), op.new_symbol(), decoded_channels(op)};
  op.output(op.flag("expand_animations") ? Sizes::unknown() : still);
}

void decode_gif(Inference& op) {
  op.scalar("contents");
  op.output({op.new_symbol(), op.new_symbol(), op.new_symbol(), 3});
}

void decode_and_crop(Inference& op) {
  const Sizes window = op.with_length(op.vector("crop_window"), 4);
  const Size channels = decoded_channels(op);
  one_of(op, op.integer("channels"), {0, 1, 3});
  op.at_least(window[0], 0);
  op.at_least(window[1], 0);
  none_empty(op, window.slice(2));
  op.output({window[2], window[3], channels});
}

void jpeg_shape(Inference& op) {
  op.scalar("contents");
  op.output({3}, {op.new_symbol(), op.new_symbol(), op.new_symbol()});
}

void encode_png(Inference& op) {
  const Operand image = op.with_min_rank("image", 3);
  op.in_kernel();
  within(op, op.integer("compression"), -1, 9);
  within(op, image[-1].called("channels"), 1, 4);
  none_empty(op, image);
  op.output(image.slice(0, -3));
}

void encode_jpeg(Inference& op) {
  const Operand image = op.with_rank(0, 3);
  op.in_kernel();
  within(op, op.input_count() == 1 ? op.integer("quality") : op.scalar("quality"), 0, 100);
  const Size channels = image[2].called("channels");
  const std::string_view format = op.text("format");
  if (!format.empty()) op.merge(channels, format == "rgb" ? 3 : 1);
  one_of(op, channels, {1, 3});
  none_empty(op, image);
  op.output({});
}

Sizes height_and_width(Inference& op, InputRef size) { return op.with_length(op.vector(size), 2); }

void check_sampling_grid(Inference& op) {
  op.fail_if(op.flag("align_corners") && op.flag("half_pixel_centers"),
             "cannot have both 'align_corners' and 'half_pixel_centers'");
}

void resize(Inference& op) {
  const Operand images = op.with_rank(0, 4);
  const Sizes size = height_and_width(op, "size");
  const bool is_quantized = op.output_count() > 1;
  if (is_quantized) scalars(op, {"min", "max"});
  op.in_kernel();
  if (op.name() != "ResizeNearestNeighborGrad") {
    if (!is_quantized) check_sampling_grid(op);
    none_empty(op, images.slice(1));
  }
  none_empty(op, size);
  op.output({images[0], size[0], size[1], images[3]});
  op.outputs({});
}

void resize_gradient(Inference& op) {
  op.in_kernel();
  check_sampling_grid(op);
  const Operand gradients = op.with_rank("grads", 4);
  const Operand original = op.with_rank("original_image", 4);
  none_empty(op, original.slice(1, 3) + gradients.slice(1, 3));
  op.output({gradients[0], original[1], original[2], gradients[3]});
}

void scale_and_translate(Inference& op) {
  resize(op);
  op.merge(op.with_rank("scale", 1)[0], 2);
  op.merge(op.with_rank("translation", 1)[0], 2);
  real_positive(op, "scale");
  Text kernel = op.string("kernel_type");
  if (kernel.value) kernel.value = llvm::StringRef(*kernel.value).lower();
  one_of(op, kernel, "kernel_type",
         {"lanczos1", "lanczos3", "lanczos5", "gaussian", "box", "triangle", "keyscubic",
          "mitchellcubic"});
}

void extract_glimpse(Inference& op) {
  const Operand images = op.with_rank("input", 4);
  const Sizes size = height_and_width(op, "size");
  const Operand offsets = op.with_rank("offsets", 2);
  const Size batch = op.merge(images[0].called("batch"), offsets[0].called("rows"));
  op.merge(offsets[1].called("columns"), 2);
  const Text noise = op.string("noise");
  op.fail_if(
      op.flag("uniform_noise") && noise.value && !noise.value->empty() && noise.value != "uniform",
      "cannot have both 'uniform_noise' and the noise {}", noise);
  op.in_kernel();
  if (noise.value != "") one_of(op, noise, "noise", {"uniform", "gaussian", "zero"});
  op.output({batch, op.at_least(size[0], 0), op.at_least(size[1], 0), images[3]});
}

void projective_transform(Inference& op) {
  const Operand images = op.with_rank("images", 4);
  const Sizes size = height_and_width(op, "output_shape");
  op.in_kernel();
  const auto [count, coefficients] = op.matrix("transforms");
  op.merge(coefficients, 8);
  if (conflict(count, 1)) op.merge(count, images[0].called("batch"));
  none_empty(op, size);
  op.scalar("fill_value");
  op.output({images[0], size[0], size[1], images[3]});
}

void convert_colour(Inference& op) {
  const Operand images = op.with_min_rank("images", 1);
  op.output(images.with(-1, op.merge(images[-1].called("channels"), 3)));
}

void adjust_colour(Inference& op) {
  const Operand images = op.with_min_rank("images", 3);
  const bool is_contrast = op.name() == "AdjustContrastv2";
  if (!is_contrast) op.in_kernel();
  op.scalar(1);
  if (!is_contrast) op.merge(images[-1].called("channels"), 3);
  op.output(images);
}

}  // namespace

void images(ShapeFunctions& ops) {
  ops.add("DecodePng DecodeJpeg DecodeBmp", decode_still,
          "It takes one file, and a number of channels that the format can give.");
  ops.add("DecodeImage", decode_any, "It takes one file, and 0, 1, 3 or 4 channels.");
  ops.add("DecodeGif", decode_gif, "It takes one file. The frames have rank 4 and 3 channels.");
  ops.add("DecodeAndCropJpeg", decode_and_crop,
          "It takes one file, and a window of four values that is not empty.");
  ops.add("ExtractJpegShape", jpeg_shape, "It takes one file.");
  ops.add("EncodePng", encode_png,
          "The image has 1 to 4 channels and is not empty; the compression is -1 to 9.");
  ops.add("EncodeJpeg EncodeJpegVariableQuality", encode_jpeg,
          "The image has rank 3 and the channels of the format; the quality is 0 to 100.");
  ops.add(
      "ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor ResizeNearestNeighborGrad "
      "QuantizedResizeBilinear",
      resize, "The images have rank 4, and the size is two positive values.");
  ops.add("ResizeBicubicGrad ResizeBilinearGrad", resize_gradient, "Both have rank 4.");
  ops.add("ScaleAndTranslate", scale_and_translate,
          "The images have rank 4; the size, scale and translation are two values each.");
  ops.add("ExtractGlimpse ExtractGlimpseV2", extract_glimpse,
          "The images have rank 4, with a pair of offsets for each.");
  ops.add("ImageProjectiveTransformV2 ImageProjectiveTransformV3", projective_transform,
          "The images have rank 4, with eight coefficients for all or for each.");
  ops.add("RGBToHSV HSVToRGB", convert_colour, "The last axis has size 3.");
  ops.add("AdjustContrastv2 AdjustHue AdjustSaturation", adjust_colour,
          "The images have rank 3 or more, and 3 channels for hue and saturation. The amount is a "
          "scalar.");
}

}  // namespace graphlint::rules::ops
