// Ops that make a tensor from attributes, sizes or another tensor's shape.
#include "rules/ops/common/elements.h"
#include "rules/ops/common/layout.h"

namespace graphlint::rules::ops {
namespace {

void constant(Inference& op) {
  const Attribute* attribute = op.attribute("value");
  const Tensor* value = attribute ? std::get_if<Tensor>(&attribute->value) : nullptr;
  if (!value) return;
  op.fail_if(conflict(value->dtype, op.dtype("dtype")), "holds {} but is declared as {}",
             value->dtype, op.dtype("dtype"));
  Tensor& result = op.forward({*value, "value"});
  if (!result.dtype.origin) result.dtype.origin = op.dtype("dtype").origin;
  result.doubt = value->doubt;
}

void declared(Inference& op) { op.output(op.shape("shape")); }

/// An open size is the same wherever it flows, which a computed Reshape needs to know.
Sizes with_symbols(Inference& op, Sizes shape) {
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    const Origin origin = shape[axis].origin();
    if (!shape[axis].known() && !origin.first_doubt()) {
      shape.set(axis, op.new_symbol().with_origin(origin));
    }
  }
  return shape;
}

void placeholder(Inference& op) { op.output(with_symbols(op, op.shape("shape"))); }

void placeholder_with_default(Inference& op) {
  const Sizes shape = op.shape("shape");
  const Operand fallback = op.input(0);
  if (op.building()) {
    op.merge(fallback, shape);
    op.output(shape);
  } else if (op.running()) {
    op.forward(fallback);
  } else {
    // It is fed as declared, or else its kernel hands on the default, whatever that is.
    op.output(join(shape.shape(), fallback.shape()));
  }
}

void fill(Inference& op) {
  // The kernel also takes a scalar for a list of one size, and the reverse for the value.
  const Operand dims = op.with_rank("dims", op.building() ? 1 : 0, 1);
  const Operand value = op.with_rank("value", 0, op.building() ? 0 : 1);
  op.lone_value(value);
  for (const Size& size : dims.values()) op.at_least(size, 0);
  broadcast_to(op, value, dims.values());
}

void empty(Inference& op) { op.output(op.as_shape("shape")); }

template <int64_t kValue>
void filled_like(Inference& op) {
  const Operand input = op.input(0);
  const bool is_small = !input.tensor().reals() && below(input.product(), kMaxFoldedElements);
  op.output(input, is_small ? Sizes::repeat(input.product(), kValue) : Sizes::unknown());
}

void range(Inference& op) {
  const Operand start = op.input("start");
  const Operand limit = op.input("limit");
  const Operand delta = op.input("delta");
  for (const Operand& input : op.inputs())
    op.lone_value(op.with_rank(input, 0, op.building() ? 0 : 1));
  const Integer span = (limit.value() - start.value()) * delta.value();
  const bool reals_diverge = start.real() && limit.real() && delta.real() &&
                             (*limit.real() - *start.real()) * *delta.real() < 0;
  op.fail_if(below(span, 0), "never gets from {} to {} by {}", start.value(), limit.value(),
             delta.value());
  op.fail_if(reals_diverge, "never gets from {} to {} by {}", start, limit, delta);
  count_up(op, start, limit, delta);
}

void lin_space(Inference& op) {
  op.scalar("start");
  op.scalar("stop");
  op.output({op.at_least(op.scalar("num"), 1)});
}

void shape_of(Inference& op) {
  for (const Operand& input : op.inputs()) op.output({input.length()}, input);
}

void size_of(Inference& op) { op.output({}, {op.input(0).product()}); }
void rank_of(Inference& op) { op.output({}, {op.input(0).length()}); }

void broadcast_args(Inference& op) {
  const Sizes shape = op.broadcast(op.vector(0), op.vector(1));
  op.output({shape.length()}, shape);
}

/// The axes that a gradient is summed over to undo a broadcast.
void broadcast_gradient_args(Inference& op) {
  const Sizes shapes[] = {op.vector(0), op.vector(1)};
  op.in_kernel();
  const Sizes result = op.broadcast(shapes[0], shapes[1]);
  const bool is_decided = shapes[0].is_constant() && shapes[1].is_constant() &&
                          !result.contains(1) && !result.contains(0);
  for (const Sizes& shape : shapes) {
    Sizes axes = is_decided ? Sizes() : Sizes::unknown();
    for (int64_t axis = 0; axis < result.size(); ++axis) {
      if (!same(shape[axis - result.size()], result[axis])) axes.push_back(axis);
    }
    op.output({axes.length()}, axes);
  }
}

}  // namespace

void sources(ShapeFunctions& ops) {
  ops.add("Const HostConst", constant, "The value has the declared dtype.");
  ops.add("Placeholder PlaceholderV2", placeholder, "Gives the declared shape.");
  ops.add("ImmutableConst FakeParam", declared, "Gives the declared shape.");
  ops.add("PlaceholderWithDefault", placeholder_with_default,
          "The default fits the declared shape.");
  ops.add("Fill", fill, "The sizes are a vector, none negative, and the value is a scalar.");
  ops.add("Empty", empty, "The sizes are a vector, none negative.");
  ops.add("ZerosLike", filled_like<0>, "Keeps the shape.");
  ops.add("OnesLike", filled_like<1>, "Keeps the shape.");
  ops.add("Range", range, "All are scalars, and the step leads from the start to the limit.");
  ops.add("LinSpace", lin_space, "All are scalars, and the count is positive.");
  ops.add("Shape ShapeN", shape_of, "Gives the sizes as values.");
  ops.add("Size", size_of, "Gives the number of elements as a value.");
  ops.add("Rank", rank_of, "Gives the rank as a value.");
  ops.add("BroadcastArgs", broadcast_args, "Both are vectors, of shapes that broadcast.");
  ops.add("BroadcastGradientArgs", broadcast_gradient_args,
          "Both are vectors, of shapes that broadcast.");
}

}  // namespace graphlint::rules::ops
