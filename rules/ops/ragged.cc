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
  const Sizes deltas = op.input("deltas").values();
  op.fail_if(deltas.contains(0) && (all_scalars || above(rows, 0)), "needs no 0 in {}", deltas);
  op.output({all_scalars ? Integer(2) : rows + 1});
  op.output({op.new_symbol()});
}

void to_sparse(Inference& op) {
  const Operand values = op.with_min_rank("rt_dense_values", 1);
  const std::vector<Operand> splits = op.inputs("rt_nested_splits");
  for (const Operand& level : splits) op.with_rank(level, 1);
  op.in_kernel();
  for (size_t i = 0; i < splits.size(); ++i) {
    check_row_splits(op, splits[i], i + 1 < splits.size() ? Size(splits[i + 1][0] - 1) : values[0]);
  }
  const Integer rank = values.length() + std::ssize(splits);
  op.output({values.product(), rank});
  op.output({values.product()});
  op.output({rank});
}

void ragged_gather(Inference& op) {
  const Operand values = op.with_min_rank("params_dense_values", 1);
  const std::vector<Operand> splits = op.inputs("params_nested_splits");
  if (splits.empty()) return;
  for (const Operand& level : splits) op.with_rank(level, 1);
  const int64_t levels = op.output_count() - 1;
  const Operand indices = op.with_rank("indices", levels - std::ssize(splits) + 1);
  op.in_kernel();
  op.check({op.node(), indices.values(), Size(splits[0][0] - 1).called("rows")});
  const Sizes last = splits.back().values();
  for (int64_t i = 0; i < last.size(); ++i) within(op, last[i], i ? last[i - 1] : 0, values[0]);
  for (int64_t i = 0; i < levels; ++i) op.output({Size()});
  op.output(values.with(0, op.new_symbol()));
}

void to_tensor(Inference& op) {
  const Operand values = op.with_min_rank("values", 1);
  const Operand asked = op.with_rank("shape", 0, 1);
  const Sizes element = values.slice(1);
  op.at_most(Size(op.input("default_value").length()).called("rank of the default"),
             element.length());
  int64_t ragged_axes = 0;
  for (const Operand& partition : op.inputs("row_partition_tensors")) {
    if (!partition.ranked()) return;
    ragged_axes += partition.rank();  // The scalar, if any, is the count of rows.
  }
  Sizes shape = Sizes::repeat(ragged_axes + 1) + element;
  if (asked.rank() == 1) {
    const Sizes sizes = op.with_length(asked.values(), shape.length());
    for (int64_t i = 0; i < shape.size(); ++i) {
      if (above(sizes[i], -1)) shape.set(i, op.merge(sizes[i], shape[i]));
    }
  }
  op.output(shape);
}

}  // namespace

void ragged(ShapeFunctions& ops) {
  ops.add("RaggedRange", ragged_range, "They are scalars or vectors of one length; no step is 0.");
  ops.add("RaggedTensorToSparse", to_sparse, "The splits rise from 0 and cover the values.");
  ops.add("RaggedGather", ragged_gather, "The indices are rows, and the splits rise.");
  ops.add("RaggedTensorToTensor", to_tensor, "The shape and the default fit the values.");
}

}  // namespace graphlint::rules::ops
