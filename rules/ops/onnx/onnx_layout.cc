// ONNX's ops that reshape, join, cut and pad.
#include "rules/ops/common/layout.h"
#include "rules/ops/common/onnx.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

void reshape_op(Inference& op) {
  const Operand data = op.input("data");
  Sizes wanted = op.vector("shape");
  const bool copies = !op.integer("allowzero", 0).is(1);
  for (int64_t axis = 0; copies && axis < wanted.size(); ++axis) {
    if (!wanted[axis].is(0)) continue;
    op.fail_if(data.ranked() && axis >= data.rank(), "has no size of {} to copy for {}", data,
               wanted[axis]);
    wanted.set(axis, data[axis]);
  }
  op.fail_if(!copies && wanted.contains(0) && wanted.contains(-1),
             "cannot tell what -1 stands for beside the 0 in {}", wanted);
  reshape(op, data, wanted);
}

void flatten(Inference& op) {
  const Operand input = op.input("input");
  const Size axis = op.integer("axis");
  if (!same(axis, input.length())) op.axis(axis, input);
  const int64_t cut = op.constant(axis);
  op.output_reshaped({cut == 0 ? 1 : input.slice(0, cut).product(), input.slice(cut).product()},
                     input);
}

void squeeze_op(Inference& op) {
  op.with_rank("axes", 1);
  squeeze(op, op.input("data"), listed(op, "axes"));
}

void unsqueeze_op(Inference& op) {
  op.with_rank("axes", 0, 1);
  unsqueeze(op, op.input("data"), listed(op, "axes"));
}

void transpose_op(Inference& op) {
  const Operand data = op.input("data");
  Sizes reversed = Sizes::repeat(data.length());
  for (int64_t axis = 0; axis < data.rank(); ++axis) reversed.set(axis, data.rank() - 1 - axis);
  const Sizes permutation = op.integers("perm", reversed);
  for (const Size& axis : permutation) op.at_least(axis, 0);
  transpose(op, data, permutation);
}

void tile_op(Inference& op) { tile(op, op.input("input"), op.vector("repeats")); }

void expand(Inference& op) {
  const Operand input = op.input("input");
  const Sizes wanted = op.input("shape").values();
  const Sizes shape = op.broadcast(input, wanted);
  op.in_kernel();
  for (const Size& size : wanted) op.at_least(size, 0);
  broadcast_to(op, input, shape);
}

void concat_op(Inference& op) {
  const std::vector<Operand> parts = op.inputs();
  op.fail_if(parts.empty(), "needs an input");
  for (const Operand& part : parts) op.with_min_rank(part, 1);
  // The kernel passes over a part with no elements, whatever its other sizes.
  std::vector<Operand> filled = parts;
  if (op.running()) std::erase_if(filled, [](const Operand& part) { return part.contains(0); });
  concat(op, filled.empty() ? parts : filled, op.integer("axis"));
}

/// Without lengths the parts are equal; since opset 18 the last may be shorter.
Sizes even_lengths(Inference& op, const Size& size) {
  constexpr int64_t kFirstOpsetWithCount = 18;
  const int64_t count = op.output_count();
  if (!op.attribute("num_outputs")) {
    // Only a load that infers the input's shape asks for it, and models are shipped without it.
    // We infer more ranks than a load does, so we wait for the size.
    op.fail_if(op.version() >= kFirstOpsetWithCount && size.constant() && !op.running(),
               "needs either 'split' or 'num_outputs'");
    return Sizes::repeat(count, op.divide(size, Size(count).called("number of outputs")));
  }

  const Size stated = op.at_least(op.integer("num_outputs"), 1);
  op.at_least(size, stated);
  // ONNX Runtime runs with many a wrong count, and leaves the outputs that are over unset.
  if (conflict(stated, count)) op.tolerated();
  op.merge(stated, Size(count).called("number of outputs"));
  const Integer length = ceil_divide(size, count);
  return Sizes::repeat(count, length).with(-1, size - length * (count - 1));
}

void split_op(Inference& op) {
  const Operand input = op.input("input");
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), input);
  op.with_rank("split", 1);
  Sizes lengths = listed(op, "split");
  if (lengths.length().is(0)) {
    lengths = even_lengths(op, axis ? input[*axis] : Size());
  } else {
    op.fail_if(lengths.known() && op.attribute("num_outputs"),
               "takes 'split' or 'num_outputs', not both");
    op.fail_if(conflict(lengths.length(), op.output_count()),
               "needs {} to hold a length for each of its {} outputs", lengths, op.output_count());
  }
  split(op, input, op.integer("axis"), lengths);
}

Run onnx_run(const Size& size, const Size& start, const Size& end, const Size& step) {
  // Going backwards from or to beyond the axis, the standard, its runtimes and Python all differ.
  const bool is_disputed = below(step, 0) && (below(start + size, 0) || above(end, INT32_MAX - 1));
  return is_disputed ? Run() : python_slice(size, start, end, step);
}

void slice_op(Inference& op) {
  const Operand data = op.with_min_rank("data", 1);
  for (const char* list : {"starts", "ends", "axes", "steps"}) op.with_rank(list, 1);
  const Sizes starts = listed(op, "starts");
  const Integer count = starts.length();
  const Sizes ends = op.with_length(listed(op, "ends"), count);
  const auto list_or = [&](const char* name, const Sizes& fallback) {
    const Sizes list = listed(op, name);
    return list.length().is(0) ? fallback : op.with_length(list, count);
  };
  const Sizes axes = list_or("axes", first_axes(count));
  const Sizes steps = list_or("steps", Sizes::repeat(count, 1));
  distinct_axes(op, axes, data);
  if (!mark_axes(op, axes, data)) {
    op.output(Sizes::repeat(data.length()));
    return;
  }
  std::vector<Run> runs;
  for (const Size& size : data) runs.push_back({0, 1, size});
  Sizes shape = data.slice(0);
  for (int64_t i = 0; i < axes.size(); ++i) {
    op.fail_if(steps[i].is(0), "needs {} not to be 0", steps[i]);
    const int64_t axis = *op.axis(axes[i], data);
    runs[axis] = onnx_run(data[axis], starts[i], ends[i], steps[i]);
    shape.set(axis, runs[axis].length);
  }
  slice(op, data, runs, shape);
}

void pad_op(Inference& op) {
  keyword(op, "mode", {"constant", "reflect", "edge", "wrap"});
  const Operand data = op.input("data");
  const Sizes axes = op.input("axes").present() ? op.vector("axes") : first_axes(data.length());
  const Sizes pads = op.with_length(listed(op, "pads"), axes.length() * 2);
  if (const Operand rows = op.with_rank("pads", 1, 2); rows.rank() == 2) op.merge(rows[0], 1);
  const Sizes none = Sizes::repeat(data.length(), 0);
  op.output(pad(op, data, spread(op, data, axes, pads.slice(0, axes.size()), none),
                spread(op, data, axes, pads.slice(axes.size()), none)));
  op.in_kernel();
  op.with_min_rank(data, 1);
  single(op, "constant_value");
}

void center_crop_pad(Inference& op) {
  const Operand input = op.input("input_data");
  const Sizes axes = op.integers("axes", first_axes(input.length()));
  const Sizes sizes = op.with_length(op.vector("shape"), axes.length());
  op.output(spread(op, input, axes, sizes, input));
}

void space_and_depth(Inference& op) {
  keyword(op, "mode", {"DCR", "CRD"});
  op.output(move_blocks(op, op.with_rank("input", 4), op.at_least(op.integer("blocksize"), 1), 1,
                        op.name() == "SpaceToDepth"));
}

void trilu(Inference& op) {
  op.output(op.with_min_rank("input", 2));
  single(op, op.with_rank("k", 0, 1));
}

void reverse_sequence(Inference& op) {
  const Operand input = op.with_min_rank("input", 2);
  const Size batch = op.at_most(op.integer("batch_axis"), 1);
  const Size time = op.at_most(op.integer("time_axis"), 1);
  op.fail_if(same(batch, time), "needs {} and {} to differ", batch, time);
  const Operand lengths = op.with_rank("sequence_lens", 1);
  op.output(input);
  op.in_kernel();
  if (below(batch, 0) || below(time, 0)) return;
  op.merge(lengths[0].called("length"), input[op.constant(batch)].called("batch"));
  for (const Size& length : lengths.values()) within(op, length, 0, input[op.constant(time)]);
}

}  // namespace

void onnx_layout(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  ops.add("Reshape", reshape_op, "The sizes hold all the elements, with at most one -1.");
  ops.add("Flatten", flatten, "The axis is in range.");
  ops.add("Squeeze", squeeze_op, "Each axis is in range, and has size 1.");
  ops.add("Unsqueeze", unsqueeze_op, "Each axis is in range, and is named once.");
  ops.add("Transpose", transpose_op, "The permutation names each axis once.");
  ops.add("Tile", tile_op, "There is a count for each axis, none negative.");
  ops.add("Expand", expand, "The input broadcasts with the sizes, none negative.");
  ops.add("Concat", concat_op, "The axis is in range, and all other sizes agree.");
  ops.add("Split", split_op, "There is a length for each output, and they add up to the axis.");
  ops.add("Slice", slice_op, "The lists have one length, the axes differ, and no step is 0.");
  ops.add("Pad", pad_op, "There are two amounts for each axis, and no size becomes negative.");
  ops.add("CenterCropPad", center_crop_pad, "There is a size for each axis.");
  ops.add("DepthToSpace", space_and_depth, "The block's area divides the channels.");
  ops.add("SpaceToDepth", space_and_depth, "The block divides the height and the width.");
  ops.add("Trilu", trilu, "The input holds matrices, and the diagonal is one value.");
  ops.add("ReverseSequence", reverse_sequence, "Each item of the batch has a length that fits.");
}

}  // namespace graphlint::rules::ops
