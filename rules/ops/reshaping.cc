// Ops that rearrange one tensor, or join and split several.
#include "rules/ops/common/elements.h"
#include "rules/ops/common/layout.h"

namespace graphlint::rules::ops {
namespace {

void reshape_to(Inference& op) {
  // The builder and the kernel both take a scalar for a list of one size.
  const Operand shape = op.with_rank("shape", op.building() ? 1 : 0, 1);
  reshape(op, op.input("tensor"), shape.values());
}

void squeeze_axes(Inference& op) { squeeze(op, op.input(0), op.integers("squeeze_dims", {})); }

void expand_dims(Inference& op) {
  const Operand axis = op.input("dim");
  op.fail_if(conflict(axis.product(), 1), "needs {} to hold one value", axis);
  // Without the axis the builder knows no rank either, and so refuses nothing further on.
  if (axis.value().constant() || !op.building()) unsqueeze(op, op.input("input"), {axis.value()});
}

void permute(Inference& op) { transpose(op, op.input("x"), op.vector("perm")); }

void invert_permutation(Inference& op) {
  const Sizes permutation = op.vector(0);
  Sizes inverse = Sizes::repeat(permutation.length());
  op.in_kernel();
  for (int64_t i = 0; i < permutation.size(); ++i) {
    const std::optional<int64_t> place = permutation[i].constant();
    if (!place) continue;
    op.fail_if(*place < 0 || *place >= inverse.size() || inverse[*place].known(),
               "needs {} to be a permutation", permutation);
    inverse.set(*place, i);
  }
  op.output(op.with_rank(0, 1), inverse);
}

void ensure_shape(Inference& op) {
  const Operand input = op.input(0);
  const Sizes shape = op.merge(input, op.shape("shape"));
  op.forward(input).shape = shape.shape();
}

void broadcast(Inference& op) {
  const Operand input = op.input("input");
  Sizes shape = op.as_shape("shape");
  op.fail_if(above(input.length(), shape.length()), "cannot fit {} in the lower rank of {}", input,
             shape);
  for (int64_t axis = -1; axis >= -input.rank(); --axis) {
    const bool is_fixed = input[axis].constant() && !input[axis].is(1);
    op.fail_if(is_fixed && conflict(input[axis], shape[axis]), "needs {} to be 1 or to equal {}",
               input[axis], shape[axis]);
    if (is_fixed && !shape[axis].known()) shape.set(axis, input[axis]);
  }
  broadcast_to(op, input, shape);
}

void tile_by(Inference& op) { tile(op, op.input("input"), op.vector("multiples")); }

void reverse(Inference& op) {
  constexpr int64_t kMaxKernelRank = 8;
  const Operand input = op.with_rank("tensor", 0, kMaxKernelRank);
  // Before it reads the axes, a kernel hands back a scalar; the newer one an empty tensor too.
  if (!op.building() && (input.rank() == 0 || (op.name() != "Reverse" && input.contains(0)))) {
    op.output(input);
    return;
  }
  const Sizes axes = op.vector(1);
  if (op.name() == "Reverse") {
    op.fail_if(conflict(axes.length(), input.length()),
               "needs {} to hold a flag for each axis of {}", op.input(1), input);
    op.output(input);
    return;
  }
  distinct_axes(op, axes, input);
  const std::optional<std::vector<bool>> marks = mark_axes(op, axes, input);
  Tensor& result = op.output(input);
  if (!marks) return;
  move_elements(result, {&input, 1}, [&](Index& index) {
    for (size_t axis = 0; axis < index.size(); ++axis) {
      if ((*marks)[axis]) index[axis] = input[axis].constant().value_or(0) - 1 - index[axis];
    }
    return 0;
  });
}

void reverse_sequence(Inference& op) {
  const Operand input = op.input("input");
  const Operand lengths = op.with_rank("seq_lengths", 1);
  const auto batch = op.axis(op.at_least(op.integer("batch_dim"), 0), input);
  const auto time = op.axis(op.at_least(op.integer("seq_dim"), 0), input);
  Sizes shape = input;
  if (batch && time) {
    shape =
        input.with(*batch, op.merge(input[*batch].called("batch"), lengths[0].called("length")));
    op.in_kernel();
    op.fail_if(batch == time, "needs {} and {} to differ", op.integer("batch_dim"),
               op.integer("seq_dim"));
    for (const Size& length : lengths.values()) op.at_most(op.at_least(length, 0), input[*time]);
    op.with_rank(input, 2, 5);
  }
  op.output(shape);
}

void roll(Inference& op) {
  const Operand input = op.with_min_rank("input", 1);
  const Operand axes = op.with_rank("axis", 0, 1);
  op.merge(op.with_rank("shift", 0, 1), axes);
  op.in_kernel();
  mark_axes(op, axes.values(), input);
  op.output(input);
}

void concatenate(Inference& op) {
  const Operand axis = op.input(op.name() == "Concat" ? "concat_dim" : "axis");
  concat(op, op.inputs("values"), op.lone_value(op.with_rank(axis, 0, op.building() ? 0 : 1)));
}

void concat_offset(Inference& op) {
  op.in_kernel();
  const Size dimension = op.scalar("concat_dim");
  const Sizes first = op.vector("shape");
  const std::optional<int64_t> axis = op.axis(dimension, first);
  Integer offset = 0;
  for (const Operand& input : op.inputs("shape")) {
    const Sizes shape = op.with_length(op.vector(input), first.length());
    if (axis) op.merge(first.without(*axis), shape.without(*axis));
    op.output(input,
              axis ? Sizes::repeat(shape.length(), 0).with(*axis, offset) : Sizes::unknown());
    offset = offset + shape[axis.value_or(0)];
  }
}

void pack(Inference& op) {
  const Size count = op.integer("N");
  if (count.constant() || !count.known()) {
    stack(op, op.inputs(), op.integer("axis"));
    return;
  }
  const Sizes each = op.input(0);
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), each, 1);
  op.output(axis ? each.inserting(*axis, count) : Sizes::repeat(each.length() + 1));
}

void unpack(Inference& op) {
  const Operand input = op.input(0);
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), input);
  if (!axis) return op.outputs(Sizes::repeat(input.length() - 1));
  op.merge(input[*axis], op.integer("num"));
  const Sizes shape = input.without(*axis);
  for (int64_t i = 0; i < op.output_count(); ++i) {
    move_elements(op.output(shape), {&input, 1}, [&](Index& index) {
      index.insert(index.begin() + *axis, i);
      return 0;
    });
    if (op.stopped()) return;
  }
}

void split_evenly(Inference& op) {
  const Operand input = op.input("value");
  const Size dimension = op.scalar("split_dim");
  const std::optional<int64_t> axis = op.axis(dimension, input);
  const Size length = axis ? op.divide(input[*axis], op.integer("num_split")) : Size();
  // A symbolic size need not be a proved multiple, so only a number is held to the sum.
  if (axis && !length.constant()) return op.outputs(input.with(*axis, length));
  split(op, input, dimension, Sizes::repeat(op.integer("num_split"), length));
}

void split_by_sizes(Inference& op) {
  const Operand input = op.with_min_rank("value", 1);
  // The builder looks at the axis only if it is a constant.
  const Operand given_axis = op.input("split_dim");
  op.fail_if(conflict(given_axis.product(), 1), "needs {} to be a scalar", given_axis);
  const Size dimension = given_axis.value().constant() ? op.lone_value(given_axis) : Size();
  const std::optional<int64_t> axis = op.axis(dimension, input);
  const Sizes given = op.with_length(op.vector("size_splits"), op.integer("num_split"));
  Sizes lengths = given;
  for (int64_t i = 0; i < given.size(); ++i) {
    if (!given[i].is(-1)) continue;
    const Sizes others = given.without(i);
    if (op.fail_if(others.contains(-1), "needs {} to hold at most one -1", given)) break;
    const Size whole = axis ? input[*axis] : Size();
    op.fail_if(above(others.sum(), whole), "needs {} to add up to at most {}", given, whole);
    lengths.set(i, whole - others.sum());
  }
  split(op, input, dimension, lengths);
}

}  // namespace

void reshaping(ShapeFunctions& ops) {
  ops.add("Reshape", reshape_to,
          "The sizes hold as many elements as the input, with at most one -1.");
  ops.add("Squeeze", squeeze_axes, "Each axis is one of the input's, and has size 1.");
  ops.add("ExpandDims", expand_dims, "The axis is one value, and a place in the result.");
  ops.add("ConjugateTranspose Transpose", permute, "The permutation names each axis once.");
  ops.add("InvertPermutation", invert_permutation, "The input is a permutation.");
  ops.add("EnsureShape", ensure_shape, "The input fits the declared shape.");
  ops.add("BroadcastTo", broadcast, "The input broadcasts to the sizes.");
  ops.add("Tile", tile_by, "There is a multiple for each axis, none negative.");
  ops.add("Reverse", reverse, "There is a flag for each axis.");
  ops.add("ReverseV2", reverse, "Each axis is one of the input's, and is named once.");
  ops.add("ReverseSequence", reverse_sequence,
          "The two axes differ; there is a length for each item of the batch, and each fits.");
  ops.add("Roll", roll, "There is a shift for each axis, and each axis is one of the input's.");
  constexpr std::string_view kJoin =
      "The parts agree in rank, and in all sizes but along the axis.";
  ops.add("Concat ConcatV2", concatenate, kJoin);
  ops.add("ConcatOffset", concat_offset, kJoin);
  ops.add("Pack", pack, "The parts have one shape, and the axis is a place in the result.");
  ops.add("Unpack", unpack, "The axis is one of the input's, and as long as there are outputs.");
  ops.add("Split", split_evenly, "The axis is one of the input's, and divides evenly.");
  ops.add("SplitV", split_by_sizes, "The sizes add up to the axis, with at most one -1.");
}

}  // namespace graphlint::rules::ops
