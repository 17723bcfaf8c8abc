// Ops that pad a tensor, add an axis of classes, or trade space for batch or depth.
#include "rules/ops/common/layout.h"

namespace graphlint::rules::ops {
namespace {

/// A matrix with a row of two amounts for each axis.
struct Margins {
  Sizes before;
  Sizes after;

  Margins(Inference& op, InputRef input) {
    const Operand matrix = op.with_rank(input, 2);
    op.merge(matrix[1].called("columns"), 2);
    const Sizes values = matrix.values();
    before = after = Sizes::repeat(matrix[0]);
    for (int64_t row = 0; row < before.size(); ++row) {
      before.set(row, op.at_least(values[2 * row], 0));
      after.set(row, op.at_least(values[2 * row + 1], 0));
    }
  }

  Margins negated() const {
    Margins result = *this;
    for (int64_t row = 0; row < before.size(); ++row) {
      result.before.set(row, -before[row]);
      result.after.set(row, -after[row]);
    }
    return result;
  }
};

void constant_pad(Inference& op) {
  constexpr int64_t kMaxKernelRank = 8;
  const Margins margins(op, "paddings");
  op.output(pad(op, op.input("input"), margins.before, margins.after));
  op.in_kernel();
  op.scalar("constant_values");
  op.with_rank("input", 0, kMaxKernelRank);
}

/// A mirror has only so much to reflect: REFLECT leaves out the edge itself.
void check_mirror(Inference& op, const Sizes& shape, const Margins& margins) {
  constexpr int64_t kMaxKernelRank = 5;
  op.in_kernel();
  op.with_rank("input", 0, kMaxKernelRank);
  const int64_t edge = op.text("mode") == "REFLECT" ? 1 : 0;
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    for (const Size& amount : {margins.before[axis], margins.after[axis]}) {
      op.fail_if(above(amount + edge, shape[axis]),
                 edge == 1 ? "needs {} to be below {}" : "needs {} to be at most {}", amount,
                 shape[axis]);
    }
  }
}

void mirror_pad(Inference& op) {
  const Margins margins(op, "paddings");
  op.output(pad(op, op.input("input"), margins.before, margins.after));
  check_mirror(op, op.input("input"), margins);
}

void mirror_pad_grad(Inference& op) {
  const Margins margins(op, "paddings");
  const Margins crops = margins.negated();
  const Sizes shape = pad(op, op.input("input"), crops.before, crops.after);
  op.output(shape);
  check_mirror(op, shape, margins);
}

void one_hot(Inference& op) {
  const Operand indices = op.input("indices");
  const Size depth = op.at_least(op.scalar("depth"), 0);
  const std::optional<int64_t> axis = op.axis(op.at_least(op.integer("axis"), -1), indices, 1);
  op.output(axis ? indices.inserting(*axis, depth) : Sizes::repeat(indices.length() + 1));
  op.in_kernel();
  op.scalar("on_value");
  op.scalar("off_value");
}

/// The size of a block along each axis after the batch. The older ops have one for both of two.
Sizes read_block(Inference& op, const Margins& margins) {
  const bool is_square = op.attribute("block_size") != nullptr;
  if (is_square) op.with_rank("input", 4);
  const Size side = op.integer("block_size");
  Sizes block = is_square ? Sizes{side, side} : op.vector("block_shape");
  for (const Size& size : block) op.at_least(size, 1);
  op.fail_if(conflict(margins.before.length(), block.length()),
             "needs a row of {} for each axis of the block {}", op.input(is_square ? 1 : 2), block);
  if (!block.known()) op.stop();
  op.with_min_rank("input", block.size() + 1);
  return block;
}

void space_to_batch(Inference& op) {
  const Operand input = op.input("input");
  const Margins margins(op, "paddings");
  const Sizes block = read_block(op, margins);
  Sizes shape = input.with(0, input[0] * block.product());
  for (int64_t i = 0; i < block.size(); ++i) {
    const Integer padded = input[i + 1] + margins.before[i] + margins.after[i];
    op.fail_if(indivisible(padded, block[i]), "needs {}, padded to {}, to be a multiple of {}",
               input[i + 1], padded, block[i]);
    shape.set(i + 1, floor_divide(padded, block[i]));
  }
  op.output(shape);
}

void batch_to_space(Inference& op) {
  const Operand input = op.input("input");
  const Margins crops(op, "crops");
  const Sizes block = read_block(op, crops);
  Sizes shape = input.with(
      0, op.divide(input[0].called("batch"), Size(block.product()).called("size of a block")));
  for (int64_t i = 0; i < block.size(); ++i) {
    const Integer size = input[i + 1] * block[i] - crops.before[i] - crops.after[i];
    op.fail_if(below(size, 0), "crops {} by more than its size", input[i + 1], crops.before[i],
               crops.after[i]);
    shape.set(i + 1, size);
  }
  op.output(shape);
}

void space_and_depth(Inference& op) {
  const std::string_view format = op.text("data_format");
  if (format.ends_with("VECT_C")) {
    op.with_rank("input", 5);
    return;
  }
  const bool channels_first = format == "NCHW";
  op.output(move_blocks(op, op.with_rank("input", 4), op.integer("block_size"),
                        channels_first ? 1 : 3, op.name() == "SpaceToDepth"));
  op.in_kernel();
  op.fail_if(channels_first && op.on_cpu(), "has no CPU kernel for {}", op.string("data_format"));
}

}  // namespace

void padding(ShapeFunctions& ops) {
  ops.add("Pad PadV2", constant_pad, "There are two amounts for each axis, none negative.");
  constexpr std::string_view kMirror = "As Pad, and no amount is more than the axis can reflect.";
  ops.add("MirrorPad", mirror_pad, kMirror);
  ops.add("MirrorPadGrad", mirror_pad_grad, kMirror);
  ops.add("OneHot", one_hot,
          "The depth and both values are scalars, and the axis is a place in the result.");
  ops.add("SpaceToBatch SpaceToBatchND", space_to_batch, "The block divides each padded axis.");
  ops.add("BatchToSpace BatchToSpaceND", batch_to_space,
          "The block divides the batch, and the crops fit.");
  ops.add("DepthToSpace SpaceToDepth", space_and_depth,
          "The input has rank 4, and the block divides it.");
}

}  // namespace graphlint::rules::ops
