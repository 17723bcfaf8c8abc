// Ragged tensors: flat values, and a vector of row splits for each ragged axis.
#include "rules/ops/common/ragged.h"
#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

void ragged_range(Inference& op) {
  Size rows;
  bool all_scalars = true;
  for (const Operand& input : op.inputs()) {
    rows = op.merge(op.with_rank(input, 0, 1)[0].called("length"), rows);
    all_scalars &= input.length().is(0);
  }
  op.in_kernel();
  const Operand deltas = op.input("deltas");
  op.fail_if(
      (deltas.values().contains(0) || deltas.real() == 0.0) && (all_scalars || above(rows, 0)),
      "needs no step of 0 in {}", deltas);
  op.output({all_scalars ? Integer(2) : rows + 1});
  op.output({op.new_symbol()});
}

/// The builder wants vectors, and the kernels flatten what they get.
std::vector<Operand> nested_splits(Inference& op, std::string_view list) {
  std::vector<Operand> splits = op.inputs(list);
  for (const Operand& level : splits) {
    if (op.building()) op.with_rank(level, 1);
  }
  return splits;
}

void to_sparse(Inference& op) {
  const Operand values = op.with_min_rank("rt_dense_values", 1);
  const std::vector<Operand> splits = nested_splits(op, "rt_nested_splits");
  op.in_kernel();
  for (size_t i = 0; i < splits.size(); ++i) {
    check_row_splits(op, splits[i],
                     i + 1 < splits.size() ? Size(splits[i + 1].product() - 1) : values[0]);
  }
  const Integer rank = values.length() + std::ssize(splits);
  op.output({values.product(), rank});
  op.output({values.product()});
  op.output({rank});
}

void ragged_gather(Inference& op) {
  const Operand values = op.with_min_rank("params_dense_values", 1);
  const std::vector<Operand> splits = nested_splits(op, "params_nested_splits");
  if (splits.empty()) return;
  const int64_t levels = op.output_count() - 1;
  const Operand indices = op.with_rank("indices", levels - std::ssize(splits) + 1);
  op.in_kernel();
  op.check({op.node(), indices.values(), Size(splits[0].product() - 1).called("rows")});
  const Sizes last = splits.back().values();
  for (int64_t i = 0; i < last.size(); ++i) within(op, last[i], i ? last[i - 1] : 0, values[0]);
  for (int64_t i = 0; i < levels; ++i) op.output({Size()});
  op.output(values.with(0, op.new_symbol()));
}

/// The ragged axes that the partitions make. One of them may only give the count of rows.
int64_t ragged_axes(Inference& op) {
  const std::vector<Operand> partitions = op.inputs("row_partition_tensors");
  const Attribute* attribute = op.attribute("row_partition_types");
  const auto* types = attribute ? std::get_if<Attribute::List>(&attribute->value) : nullptr;
  if (!types) return op.constant({});
  op.fail_if(
      types->size() > partitions.size() || (op.building() && types->size() < partitions.size()),
      "has {} 'row_partition_types' for {} partitions", std::ssize(*types), std::ssize(partitions));
  int64_t axes = 0;
  for (size_t i = 0; i < types->size() && !op.stopped(); ++i) {
    const auto* type = std::get_if<std::string>(&(*types)[i].value);
    if (!type) return op.constant({});
    one_of(op, Text{*type, attribute->origin}, "row_partition_types",
           {"FIRST_DIM_SIZE", "ROW_SPLITS", "VALUE_ROWIDS"});
    const int64_t rank = *type == "FIRST_DIM_SIZE" ? 0 : 1;
    if (op.building()) op.with_rank(partitions[i], rank);
    axes += rank;
  }
  return axes;
}

void to_tensor(Inference& op) {
  const Operand values = op.with_min_rank("values", 1);
  const Sizes element = values.slice(1);
  const Operand fallback = op.input("default_value");
  op.at_most(Size(fallback.length()).called("rank of the default"), element.length());
  // The kernel takes a default with as many elements in any shape.
  const bool must_broadcast = op.building() || conflict(fallback.product(), element.product());
  for (int64_t i = -fallback.rank(); must_broadcast && i < 0; ++i) {
    if (fallback[i].constant() && !fallback[i].is(1)) op.merge(fallback[i], element[i]);
  }
  const Sizes shape = Sizes::repeat(ragged_axes(op) + 1) + element;
  op.output(op.merge(partial_shape(op, "shape"), shape));
}

}  // namespace

void ragged(ShapeFunctions& ops) {
  ops.add("RaggedRange", ragged_range, "They are scalars or vectors of one length; no step is 0.");
  ops.add("RaggedTensorToSparse", to_sparse, "The splits rise from 0 and cover the values.");
  ops.add("RaggedGather", ragged_gather, "The indices are rows, and the splits rise.");
  ops.add("RaggedTensorToTensor", to_tensor, "The shape and the default fit the values.");
}

}  // namespace graphlint::rules::ops
