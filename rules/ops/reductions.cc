// Reductions, rankings, running totals, and ops that count or search values.
#include "rules/ops/common/algebra.h"
#include "rules/ops/common/layout.h"

namespace graphlint::rules::ops {
namespace {

void reduce_with(Inference& op, Arithmetic fold, const std::optional<Integer>& identity) {
  const Operand input = op.input(0);
  const Sizes axes = (op.building() ? op.with_rank(1, 0, 1) : op.input(1)).values();
  // Without the axes the builder knows no rank either, and so refuses nothing further on.
  if (axes.is_constant() || op.flag("keep_dims") || !op.building()) {
    reduce(op, input, axes, op.flag("keep_dims"), fold, identity);
  }
  op.in_kernel();
  distinct_axes(op, axes, input);
}

template <Arithmetic kFold>
void reduction(Inference& op) {
  reduce_with(op, kFold, std::nullopt);
}

template <Arithmetic kFold, int64_t kIdentity>
void total(Inference& op) {
  reduce_with(op, kFold, kIdentity);
}

void arg_extreme(Inference& op) {
  constexpr int64_t kMaxKernelRank = 7;
  const Operand input = op.input("input");
  const Size dimension = op.scalar("dimension");
  if (input.rank() <= 1) op.in_kernel();
  const std::optional<int64_t> axis = op.axis(dimension, input);
  op.in_kernel();
  op.with_rank(input, 1, kMaxKernelRank);
  if (axis) op.at_least(input[*axis], 1);
  op.output(axis ? input.without(*axis) : Sizes::repeat(input.length() - 1));
}

void cumulative(Inference& op) {
  op.in_kernel();
  op.axis(op.scalar("axis"), op.input("x"));
  op.output(op.input("x"));
}

/// An input in the newer op, and an attribute in the older.
Size count_named_k(Inference& op) { return op.attribute("k") ? op.integer("k") : op.scalar("k"); }

void top_k(Inference& op) {
  const Operand input = op.with_min_rank("input", 1);
  const Size k = op.at_least(count_named_k(op), 0);
  op.outputs(input.with(-1, op.at_most(k, input[-1])));
}

void nth_element(Inference& op) {
  const Operand input = op.with_min_rank("input", 1);
  const Size n = op.at_least(op.scalar("n"), 0);
  op.fail_if(above(n + 1, input[-1]), "needs {} to be below {}", n, input[-1]);
  op.output(input.slice(0, -1));
}

void in_top_k(Inference& op) {
  const Operand predictions = op.with_rank("predictions", 2);
  const Operand targets = op.with_rank("targets", 1);
  op.output({op.merge(predictions[0].called("rows"), targets[0].called("length"))});
  op.in_kernel();
  count_named_k(op);
}

void l2_loss(Inference& op) { op.output({}); }

void unique(Inference& op) {
  const Operand x = op.with_rank("x", 1);
  const Size count = op.new_symbol();
  op.output({count});
  op.output(x);
  op.output({count});
}

void unique_along(Inference& op) {
  const Operand x = op.input("x");
  const Sizes axes = op.vector("axis");
  if (axes.length().is(0)) return unique(op);
  if (axes.known()) op.with_length(axes, 1);
  const std::optional<int64_t> axis = op.axis(axes[0], x);
  const Size count = op.new_symbol();
  op.output(axis ? x.with(*axis, count) : Sizes::repeat(x.length()));
  op.output({axis ? x[*axis] : Size()});
  op.output({count});
}

void where(Inference& op) {
  constexpr int64_t kMaxKernelRank = 8;
  op.in_kernel();
  op.output({op.new_symbol(), op.with_rank(0, 1, kMaxKernelRank).length()});
  op.fail_if(op.on_cpu() && op.dtype("T") == DType::Float16, "has no CPU kernel for {}",
             op.dtype("T"));
}

/// Gradients use it to find the axes that a reduction kept.
void list_diff(Inference& op) {
  const Sizes x = op.vector("x");
  const Sizes y = op.vector("y");
  Sizes kept = x.is_constant() && y.is_constant() ? Sizes() : Sizes::unknown();
  Sizes places = kept;
  for (int64_t i = 0; i < x.size() && kept.known(); ++i) {
    if (y.contains(*x[i].constant())) continue;
    kept.push_back(x[i]);
    places.push_back(i);
  }
  op.output({kept.length()}, kept);
  op.output({kept.length()}, places);
}

void bincount(Inference& op) {
  const Size size = op.at_least(op.scalar("size"), 0);
  const bool is_dense = op.name() == "DenseBincount";
  const Operand values = is_dense ? op.with_rank(0, 0, 2) : op.input(0);
  const Operand weights = op.input("weights");
  op.in_kernel();
  for (const Size& value : values.values()) op.at_least(value, 0);
  const bool is_weighted = above(weights.product(), 0);
  op.fail_if(is_weighted && conflict(values.product(), weights.product()),
             "needs {} to hold a weight for each of {}", weights, values);
  if (is_weighted && is_dense) op.merge(values, weights);
  op.output(is_dense ? values.slice(0, -1).inserting(-1, size) : Sizes{size});
}

void histogram(Inference& op) {
  op.with_length(op.vector("value_range"), 2);
  op.output({op.at_least(op.scalar("nbins"), 1)});
}

void search_sorted(Inference& op) {
  const Operand sorted = op.with_rank("sorted_inputs", 2);
  const Operand values = op.with_rank("values", 2);
  op.in_kernel();
  op.merge(sorted[0].called("rows"), values[0].called("rows"));
  op.output(values);
}

}  // namespace

void reductions(ShapeFunctions& ops) {
  constexpr std::string_view kAxes = "Each axis is one of the input's, and is named once.";
  ops.add("EuclideanNorm Mean", reduction<nullptr>, kAxes);
  ops.add("Max", reduction<maximum>, kAxes);
  ops.add("Min", reduction<minimum>, kAxes);
  ops.add("Sum", total<fold::add, 0>, kAxes);
  ops.add("Prod", total<fold::multiply, 1>, kAxes);
  ops.add("All", total<fold::both, 1>, kAxes);
  ops.add("Any", total<fold::either, 0>, kAxes);
  ops.add("ArgMax ArgMin", arg_extreme,
          "The axis is a scalar, is one of the input's, and is not empty.");
  ops.add("Cumprod Cumsum CumulativeLogsumexp", cumulative,
          "The axis is a scalar, and one of the input's.");
  ops.add("TopK TopKV2", top_k, "k is a scalar, from 0 to the size of the last axis.");
  ops.add("NthElement", nth_element, "n is a scalar, and a place on the last axis.");
  ops.add("InTopK InTopKV2", in_top_k, "There is one target for each row of predictions.");
  ops.add("L2Loss", l2_loss, "Gives a scalar.");
  ops.add("Unique UniqueWithCounts", unique, "The input is a vector.");
  ops.add("UniqueV2 UniqueWithCountsV2", unique_along,
          "At most one axis is named, of the input's.");
  ops.add("Where", where, "The rank is from 1 to 8.");
  ops.add("ListDiff", list_diff, "Both are vectors.");
  ops.add("Bincount DenseBincount", bincount,
          "The size is a scalar; no value is negative; weights, if any, match the values.");
  ops.add("HistogramFixedWidth", histogram,
          "The range has two ends, and there is at least one bin.");
  ops.add("LowerBound UpperBound", search_sorted, "Both are matrices with as many rows.");
}

}  // namespace graphlint::rules::ops
