// Connectionist temporal classification, on logits of [time, batch, classes].
#include "graphlint/inference.h"
#include "rules/ops/common/settings.h"
#include "rules/ops/common/sparse.h"

namespace graphlint::rules::ops {
namespace {

/// The logits, with the batch that they share with the lengths.
Sizes sequences(Inference& op) {
  const Operand logits = op.with_rank("inputs", 3);
  const Operand lengths = op.with_rank("sequence_length", 1);
  const Size batch = op.merge(logits[1].called("batch"), lengths[0].called("length"));
  op.in_kernel();
  none_empty(op, logits);
  for (const Size& length : lengths.values()) op.at_most(length, logits[0].called("time steps"));
  return logits.with(1, batch);
}

/// A sequence needs a time step for each of its labels. Repeats may be collapsed first.
void check_label_counts(Inference& op, const Sparse& sparse, const Sizes& labels,
                        const Size& classes) {
  const Sizes lengths = op.input("sequence_length").values();
  const Sizes owners = sparse.column(0);
  const bool collapses = op.flag("preprocess_collapse_repeated");
  int64_t count = 0;
  for (int64_t i = 0; i < owners.size(); ++i) {
    if (!owners[i].constant() || !below(labels[i], classes - 1)) return;
    if (i == 0 || !same(owners[i], owners[i - 1])) count = 0;
    if (count == 0 || !collapses) ++count;
    const Size length = lengths[*owners[i].constant()];
    op.fail_if(below(length, count), "needs {} to allow a time step for each of its labels", length,
               labels);
  }
}

void loss(Inference& op) {
  const auto [entries, rank] = op.matrix("labels_indices");
  const Operand labels = op.with_rank("labels_values", 1);
  op.merge(entries, labels[0].called("length"));
  const Sizes logits = sequences(op);
  const Sparse sparse{op.input("labels_indices"), entries, op.merge(rank, 2), {logits[1], {}}};
  check_bounds(op, sparse);
  check_order(op, sparse);
  for (const Size& length : op.input("sequence_length").values()) op.at_least(length, 0);
  // The last class is the blank. From there on a label ends its sequence, which is no fault.
  for (const Size& label : labels.values()) op.at_least(label, 0);
  if (!op.flag("ignore_longer_outputs_than_inputs"))
    check_label_counts(op, sparse, labels.values(), logits[2]);
  op.output({logits[1]});
  op.output(logits);
}

void decode(Inference& op) {
  const Sizes logits = sequences(op);
  const Size paths = op.at_most(op.integer("top_paths", 1), op.integer("beam_width"));
  const Size classes = logits[2].called("classes");
  within(op, op.integer("blank_index"), -classes, classes - 1);
  std::vector<Size> entries(op.output_count() / 3);
  for (Size& size : entries) op.output({size = op.new_symbol(), 2});
  for (const Size& size : entries) op.output({size});
  for (size_t i = 0; i < entries.size(); ++i) op.output({2}, {logits[1], {}});
  op.output({logits[1], paths});
}

}  // namespace

void ctc(ShapeFunctions& ops) {
  ops.add("CTCLoss CTCLossV2", loss,
          "Each sequence of the batch has a length within the time steps, and the labels are a "
          "sparse matrix in order.");
  ops.add("CTCBeamSearchDecoder CTCGreedyDecoder", decode,
          "Each sequence of the batch has a length within the time steps; the paths fit the beam.");
}

}  // namespace graphlint::rules::ops
