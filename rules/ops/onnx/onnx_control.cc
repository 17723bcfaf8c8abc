// ONNX's subgraphs, sequences and optionals.
#include <algorithm>

#include "graphlint/onnx.h"
#include "rules/ops/common/onnx.h"

namespace graphlint::rules::ops {
namespace {

using Tensors = std::vector<Tensor>;

// A carried value loses its sizes, and then its rank.
constexpr int kMaxLoopTurns = 3;

/// The inputs before the outer values that the subgraphs use.
int64_t own_inputs(const Inference& op) { return op.input_count() - onnx_captured(op.node()); }

/// A subgraph's `results` for `arguments`. Nothing is known of them if it cannot be followed.
Tensors run(Inference& op, std::string_view name, Tensors arguments, int64_t results) {
  const Attribute* attribute = op.attribute(name);
  const auto* function = attribute ? std::get_if<FunctionRef>(&attribute->value) : nullptr;
  Tensors outputs;
  if (function && function->body) {
    const int64_t takes = std::ssize(function->body->inputs) - onnx_captured(op.node());
    const int64_t gives = std::ssize(function->body->outputs);
    op.fail_if(gives != results, "needs '{}' to give {} values, but it gives {}", name, results,
               gives);
    op.fail_if(takes < std::ssize(arguments), "passes {} values to '{}', which takes {}",
               std::ssize(arguments), name, takes);
    for (size_t i = 0; i < arguments.size() && !op.stopped(); ++i) {
      const Tensor& declared = function->body->inputs[i].declared;
      op.merge(arguments[i].dtype, declared.dtype);
      // A load holds a Scan to the sizes that its body declares. Nothing does so for a Loop.
      if (op.name() == "Scan" && !op.running()) {
        op.merge(Operand(arguments[i], "input"), Operand(declared, "body"));
      }
    }
    for (int64_t position = own_inputs(op); position < op.input_count(); ++position) {
      arguments.push_back(op.input(position).tensor());
    }
    outputs = op.call(*function, std::move(arguments));
  }
  outputs.resize(std::max<int64_t>(results, 0));
  return outputs;
}

void give(Inference& op, const Tensor& value) { op.output({}) = value; }

void branch(Inference& op) {
  const Size condition = single(op, "cond");
  const auto results = [&](bool taken) {
    return run(op, taken ? "then_branch" : "else_branch", {}, op.output_count());
  };
  const Tensors first = results(!condition.is(0));
  const Tensors second = condition.constant() ? first : results(false);
  for (size_t i = 0; i < first.size(); ++i) {
    op.merge(first[i].dtype, second[i].dtype);
    give(op, join(first[i], second[i]));
  }
}

/// Without what may change from one turn to the next and still keep its shape.
Tensor outline(const Tensor& value) {
  return {.dtype = value.dtype, .shape = value.shape, .doubt = value.doubt, .state = value.state};
}

/// Whether `joined`, which is a join of `shape` with another, has lost nothing.
bool keeps(const Shape& shape, const Shape& joined) {
  return shape.ranked() == joined.ranked() &&
         std::ranges::equal(shape.dims(), joined.dims(), {}, &Dim::known, &Dim::known);
}

/// The results of a turn, once what it carries (`count` values from `first`) holds for every turn.
/// Those values come back from `first_result`.
Tensors settle(Inference& op, Tensors arguments, int64_t first, int64_t count,
               int64_t first_result) {
  const int64_t total = op.output_count() + first_result;
  if (op.fail_if(op.output_count() < count, "carries {} values, but has {} outputs", count,
                 op.output_count())) {
    return {};
  }
  for (int turn = 1;; ++turn) {
    Tensors results = run(op, "body", arguments, total);
    bool is_settled = true;
    for (int64_t i = 0; i < count; ++i) {
      Tensor& carried = arguments[first + i];
      Tensor& next = results[first_result + i];
      op.merge(carried.dtype, next.dtype);
      next = outline(join(carried, next));
      if (!next.dtype.known()) next.dtype = carried.dtype;
      is_settled &= keeps(carried.shape, next.shape);
      carried.shape = turn < kMaxLoopTurns ? next.shape : Shape();
    }
    if (is_settled || op.stopped()) return {results.begin() + first_result, results.end()};
  }
}

void loop(Inference& op) {
  constexpr int64_t kControls = 2;
  // The turn and the condition are scalars, unless the body declares them as [1].
  Tensors arguments{{.dtype = {DType::Int64}}, {.dtype = {DType::Bool}}};
  for (int64_t position = kControls; position < own_inputs(op); ++position) {
    arguments.push_back(outline(op.input(position).tensor()));
  }
  const int64_t carried = std::ssize(arguments) - kControls;
  Tensors results = settle(op, std::move(arguments), kControls, carried, 1);
  for (int64_t i = 0; i < std::ssize(results); ++i) {
    Tensor result = outline(results[i]);
    if (i >= carried) result.shape = Sizes(result.shape).inserting(0, {}).shape();
    give(op, result);
  }
}

void scan(Inference& op) {
  // The first version has a batch axis, and was replaced at once.
  constexpr int64_t kFirstOpsetWithoutBatch = 9;
  if (op.version() < kFirstOpsetWithoutBatch) return;
  const Size scanned = op.at_most(op.at_least(op.integer("num_scan_inputs"), 1), own_inputs(op));
  const int64_t carried = own_inputs(op) - op.constant(scanned);
  const Sizes axes =
      op.with_length(op.integers("scan_input_axes", Sizes::repeat(scanned, 0)), scanned);
  if (op.stopped()) return;
  Tensors arguments;
  Size steps;
  for (int64_t position = 0; position < own_inputs(op); ++position) {
    const Operand input = op.input(position);
    arguments.push_back(outline(input.tensor()));
    if (position < carried) continue;
    const std::optional<int64_t> axis = op.axis(axes[position - carried], input);
    arguments.back().shape = axis ? input.without(*axis).shape() : Shape();
    if (axis) steps = op.merge(steps, input[*axis]);
  }
  const Tensors results = settle(op, std::move(arguments), 0, carried, 0);
  const Sizes output_axes = op.integers("scan_output_axes", Sizes::repeat(op.output_count(), 0));
  for (int64_t i = 0; i < std::ssize(results); ++i) {
    Tensor result = outline(results[i]);
    if (i >= carried) {
      const Sizes step(result.shape);
      const std::optional<int64_t> axis = op.axis(output_axes[i - carried], step, 1);
      result.shape = axis ? step.inserting(*axis, steps).shape() : Shape();
    }
    give(op, result);
  }
}

/// A sequence is a Variant whose one component is what is true of all its items.
void give_sequence(Inference& op, const ElementType& dtype, const Sizes& shape) {
  op.output(Sizes::unknown()).resource = std::make_shared<const Resource>(
      Resource{.op = "Sequence", .components = {{.dtype = dtype, .shape = shape.shape()}}});
}

void sequence_empty(Inference& op) {
  give_sequence(op, named_dtype(op, "dtype", {DType::Float32}), Sizes::unknown());
}

void sequence_construct(Inference& op) {
  Shape shape = op.input(0).shape();
  for (const Operand& item : op.inputs()) shape = join(shape, item.shape());
  give_sequence(op, op.dtype("T"), shape);
}

void sequence_insert(Inference& op) {
  const Operand items = op.input("input_sequence").component(0);
  const Operand item = op.input("tensor");
  op.merge(items.dtype(), item.dtype());
  give_sequence(op, item.dtype(), join(items.shape(), item.shape()));
}

void sequence_erase(Inference& op) { op.forward(op.input("input_sequence")); }
void sequence_at(Inference& op) { op.forward(op.input("input_sequence").component(0)); }
void scalar_result(Inference& op) { op.output({}); }

void split_to_sequence(Inference& op) {
  const Operand input = op.input("input");
  const Operand lengths = op.input("split");
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), input);
  Sizes shape = axis ? input.with(*axis, lengths.present() ? Size() : Size(1)) : Sizes::unknown();
  if (axis && lengths.rank() > 0) {
    op.fail_if(conflict(lengths.values().sum(), input[*axis]), "needs {} to add up to {}",
               lengths.values(), input[*axis]);
  }
  if (lengths.ranked() && lengths.rank() == 0) op.at_least(lengths.value(), 1);
  // With lengths the standard ignores 'keepdims', and ONNX Runtime does not.
  if (axis && !op.flag("keepdims"))
    shape = lengths.present() ? Sizes::unknown() : input.without(*axis);
  give_sequence(op, input.dtype(), shape);
}

void concat_from_sequence(Inference& op) {
  boolean(op, "new_axis");
  const Operand items = op.input("input_sequence").component(0);
  const bool stacks = op.flag("new_axis");
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), items, stacks ? 1 : 0);
  const Sizes shape = !axis    ? Sizes::unknown()
                      : stacks ? items.inserting(*axis, {})
                               : items.with(*axis, {});
  op.output(shape).dtype = items.dtype();
}

}  // namespace

void onnx_control(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  ops.add("If", branch, "The condition is one value, and both branches give the outputs' dtypes.");
  ops.add("Loop", loop, "The body takes and gives what is carried, in the same dtypes.");
  ops.add("Scan", scan, "As Loop; and the scanned inputs have one length.");
  constexpr std::string_view kItems = "Follows the dtype and the shape of the items.";
  ops.add("SequenceEmpty", sequence_empty, kItems);
  ops.add("SequenceConstruct", sequence_construct, kItems);
  ops.add("SequenceErase", sequence_erase, kItems);
  ops.add("SequenceAt", sequence_at, kItems);
  ops.add("SequenceInsert", sequence_insert, "The item has the sequence's dtype.");
  ops.add("OptionalHasElement SequenceLength", scalar_result, "Gives a scalar.");
  ops.add("SplitToSequence", split_to_sequence, "The lengths add up to the axis.");
  ops.add("ConcatFromSequence", concat_from_sequence, "The axis is in range.");
}

}  // namespace graphlint::rules::ops
