// Bounding boxes: cropping, drawing and suppressing them.
#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// Its last axis holds the four corners.
Operand boxes_of_rank(Inference& op, InputRef input, int64_t rank) {
  Operand boxes = op.with_rank(input, rank);
  op.merge(boxes[-1].called("coordinates"), 4);
  return boxes;
}

void crop_and_resize(Inference& op) {
  const Operand images = op.with_rank("image", 4);
  const Operand boxes = boxes_of_rank(op, "boxes", 2);
  const Operand owners = op.with_rank("box_ind", 1);
  const Size count = op.merge(boxes[0].called("rows"), owners[0].called("length"));
  const Sizes size = op.with_length(op.vector("crop_size"), 2);
  op.in_kernel();
  none_empty(op, images.slice(1, 3) + size);
  op.check({op.node(), owners.values(), images[0].called("batch")});
  op.output({count, size[0], size[1], images[3]});
}

void draw_boxes(Inference& op) {
  const bool has_colours = op.input("colors").present();
  op.with_min_rank("images", 3);
  if (has_colours) op.in_kernel();
  const Operand images = op.with_rank("images", 4);
  const Operand boxes = boxes_of_rank(op, "boxes", 3);
  one_of(op, images[3].called("channels"), {1, 3, 4});
  op.in_kernel();
  op.merge(images[0].called("batch"), boxes[0].called("batch"));
  if (has_colours) op.at_least(op.matrix("colors").second, images[3].called("channels"));
  op.output(images);
}

void sample_box(Inference& op) {
  const Sizes size = op.with_length(op.vector("image_size"), 3);
  op.in_kernel();
  const Operand boxes = op.with_rank("bounding_boxes", op.building() ? 3 : 1, 3);
  op.merge(boxes[-1].called("coordinates"), 4);
  op.scalar("min_object_covered");
  real_within(op, "min_object_covered", 0);
  op.at_least(op.integer("max_attempts"), 1);
  op.with_length(op.integers("aspect_ratio_range"), 2);
  op.with_length(op.integers("area_range"), 2);
  op.at_least(size[0], 0);
  op.at_least(size[1], 0);
  op.output({3});
  op.output({3});
  op.output({1, 1, 4});
}

void suppress(Inference& op) {
  const bool has_overlaps = op.input("overlaps").present();
  const Operand boxes = has_overlaps ? op.with_rank(0, 2) : boxes_of_rank(op, 0, 2);
  if (has_overlaps) op.merge(boxes[0].called("rows"), boxes[1].called("columns"));
  op.merge(boxes[0].called("rows"), op.with_rank("scores", 1)[0].called("length"));
  const Size limit = op.scalar("max_output_size");
  for (int64_t threshold = 3; threshold < op.input_count(); ++threshold) op.scalar(threshold);
  op.in_kernel();
  op.at_least(limit, 0);
  real_within(op, "iou_threshold", 0, 1);
  real_within(op, "soft_nms_sigma", 0);
  const Size kept = op.flag("pad_to_max_output_size") ? limit : op.new_symbol();
  op.output({kept});
  if (op.output_count() == 3) op.output({kept});
  op.outputs({});
}

void suppress_by_class(Inference& op) {
  const Operand boxes = boxes_of_rank(op, "boxes", 4);
  const Operand scores = op.with_rank("scores", 3);
  const Size batch = op.merge(boxes[0].called("batch"), scores[0].called("batch"));
  op.merge(boxes[1].called("boxes"), scores[1].called("boxes"));
  const Size classes = scores[2].called("classes");
  if (conflict(boxes[2], 1)) op.merge(boxes[2].called("classes"), classes);
  const Size per_class = op.scalar("max_output_size_per_class");
  const Size total = op.at_least(op.scalar("max_total_size"), 1);
  scalars(op, {"iou_threshold", "score_threshold"});
  op.in_kernel();
  op.at_least(per_class, 1);
  real_within(op, "iou_threshold", 0, 1);
  const Size kept = op.flag("pad_per_class") ? Size(minimum(total, per_class * classes)) : total;
  op.output({batch, kept, 4});
  op.output({batch, kept});
  op.output({batch, kept});
  op.output({batch});
}

}  // namespace

void boxes(ShapeFunctions& ops) {
  ops.add("CropAndResize", crop_and_resize,
          "Each box has four coordinates and the index of an image; the size is two positive "
          "values.");
  ops.add("DrawBoundingBoxes DrawBoundingBoxesV2", draw_boxes,
          "Images of 1, 3 or 4 channels and boxes of four coordinates share their batch.");
  ops.add(
      "SampleDistortedBoundingBox SampleDistortedBoundingBoxV2 StatelessSampleDistortedBoundingBox",
      sample_box, "The size is three values, and each box has four coordinates.");
  ops.add(
      "NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4 "
      "NonMaxSuppressionV5 NonMaxSuppressionWithOverlaps",
      suppress, "Each box has one score; the limit and thresholds are scalars within range.");
  ops.add("CombinedNonMaxSuppression", suppress_by_class,
          "Boxes and scores agree in batch, count and classes; the limits are positive.");
}

}  // namespace graphlint::rules::ops
