// ONNX's ops that pick or place elements by index, or by value.
#include "rules/ops/common/layout.h"
#include "rules/ops/common/onnx.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

constexpr bool kMayBeNegative = true;

void gather(Inference& op) {
  gather_along(op, op.input("data"), op.input("indices"), op.integer("axis"), 0, kMayBeNegative);
}

/// Indices that have the data's rank, and each stand for a place along one axis.
void check_element_indices(Inference& op, const Operand& data, const Operand& indices) {
  op.in_kernel();
  same_rank(op, data, indices);
  const std::optional<int64_t> along = op.axis(op.integer("axis"), data);
  if (!along) return;
  for (int64_t axis = 0; axis < data.rank(); ++axis) {
    if (axis != *along) op.at_most(indices[axis], data[axis]);
  }
  check_indices(op, indices.values(), data[*along], kMayBeNegative);
}

void gather_elements(Inference& op) {
  op.output(op.input("indices"));
  check_element_indices(op, op.input("data"), op.input("indices"));
}

void scatter_elements(Inference& op) {
  op.output(op.input("data"));
  check_element_indices(op, op.input("data"), op.input("indices"));
  op.merge(op.input("indices"), op.input("updates"));
}

void gather_nd(Inference& op) {
  const Operand data = op.with_min_rank("data", 1);
  const Operand indices = op.input("indices");
  const Size batch_axes = op.at_least(op.integer("batch_dims", 0), 0);
  op.with_min_rank(indices, op.constant(batch_axes + 1));
  op.output(picked_by_rows(op, data, indices, op.constant(batch_axes)));
  op.in_kernel();
  check_index_rows(op, indices, data.slice(op.constant(batch_axes)), kMayBeNegative);
}

void scatter_nd(Inference& op) {
  const Operand data = op.with_min_rank("data", 1);
  const Operand indices = op.input("indices");
  op.output(data);
  op.in_kernel();
  op.merge(op.input("updates"), picked_by_rows(op, data, indices).called("indexed part"));
  check_index_rows(op, indices, data, kMayBeNegative);
}

void tensor_scatter(Inference& op) {
  keyword(op, "mode", {"linear", "circular"});
  const Operand cache = op.input("past_cache");
  const Operand update = op.input("update");
  op.output(cache);
  op.in_kernel();
  op.merge(op.with_rank("write_indices", 1)[0], cache[0].called("batch"));
  if (const std::optional<int64_t> axis = op.axis(op.integer("axis"), cache)) {
    op.merge(update, cache.with(*axis, op.at_most(update[*axis], cache[*axis])));
  }
}

void one_hot(Inference& op) {
  const Operand indices = op.input("indices");
  const Operand given = op.with_rank("depth", 0, 1);
  Size depth = op.at_least(single(op, given), 1);
  if (const auto real = given.real(); real && *real >= 1 && *real <= INT32_MAX) {
    depth = Integer(static_cast<int64_t>(*real), given.origin());
  }
  op.merge(op.with_rank("values", 1)[0].called("length"), 2);
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), indices, 1);
  op.output(axis ? indices.inserting(*axis, depth) : Sizes::unknown());
}

void compress(Inference& op) {
  const Operand input = op.with_min_rank("input", 1);
  if (!op.attribute("axis")) {
    op.output({Size()});
  } else if (const std::optional<int64_t> axis = op.axis(op.integer("axis"), input)) {
    op.output(input.with(*axis, {}));
  }
}

void non_zero(Inference& op) {
  // The standard gives a scalar no row of indices, and ONNX Runtime one.
  const Integer rank = op.input("X").length();
  op.output({rank.is(0) ? Integer() : rank, op.new_symbol()});
}

void unique(Inference& op) {
  const Operand input = op.input("X");
  const Size count = op.new_symbol();
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), input);
  const bool is_flat = !op.attribute("axis");
  op.output(is_flat ? Sizes{count} : axis ? input.with(*axis, count) : Sizes::unknown());
  op.output({count});
  op.output({is_flat ? input.product() : axis ? input[*axis].number() : Integer()});
  op.output({count});
}

void top_k(Inference& op) {
  const Operand input = op.with_min_rank("X", 1);
  const Size k =
      op.at_least(op.attribute("k") ? op.integer("k") : single(op, op.with_rank("K", 1)), 0);
  if (const std::optional<int64_t> axis = op.axis(op.integer("axis"), input)) {
    op.outputs(input.with(*axis, op.at_most(k, input[*axis])));
  }
}

void non_max_suppression(Inference& op) {
  boolean(op, "center_point_box");
  op.output({op.new_symbol(), 3});
  op.in_kernel();
  const Operand boxes = op.with_rank("boxes", 3);
  const Operand scores = op.with_rank("scores", 3);
  op.merge(boxes[0].called("batch"), scores[0].called("batch"));
  op.merge(boxes[1], scores[2]);
  op.merge(boxes[2], 4);
  // The threshold is never looked at where no box is asked for.
  if (above(op.input("max_output_boxes_per_class").value(), 0))
    real_within(op, "iou_threshold", 0, 1);
}

}  // namespace

void onnx_indexing(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  ops.add("Gather", gather, "The axis and the indices are in range.");
  ops.add("GatherElements", gather_elements, "The indices have the data's rank, and are in range.");
  ops.add("Scatter ScatterElements", scatter_elements,
          "The indices have the data's rank and the updates' shape, and are in range.");
  ops.add("GatherND", gather_nd, "Each row of indices fits the data's rank, and is in range.");
  ops.add("ScatterND", scatter_nd, "As GatherND; and the updates are shaped like what it gives.");
  ops.add("TensorScatter", tensor_scatter, "The update fits the cache.");
  ops.add("OneHot", one_hot, "The depth is one positive value, and there are two to choose from.");
  ops.add("Compress", compress, "The axis is in range.");
  ops.add("NonZero", non_zero, "Gives a row for each axis.");
  ops.add("Unique", unique, "The axis is in range.");
  ops.add("TopK", top_k, "K is one value, from 0 to the size of the axis.");
  ops.add("NonMaxSuppression", non_max_suppression, "Each box has four corners and its scores.");
}

}  // namespace graphlint::rules::ops
