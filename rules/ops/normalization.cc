// Normalisation, softmax, and the losses that are fused with it.
#include "graphlint/inference.h"

namespace graphlint::rules::ops {
namespace {

Operand batch_norm_input(Inference& op, InputRef input) {
  const int64_t rank = op.text("data_format").size() == 5 ? 5 : 4;
  return op.building() ? op.with_rank(input, rank) : op.with_rank(input, 4, 5);
}

int64_t channel_axis(Inference& op) { return op.text("data_format").starts_with("NC") ? 1 : -1; }

Size channels_of(Inference& op, const Sizes& input) {
  return input[channel_axis(op)].called("channels");
}

Size per_channel(Inference& op, const Size& channels, InputRef vector) {
  return op.merge(channels, op.with_rank(vector, 1)[0].called("length"));
}

void fused_batch_norm(Inference& op) {
  const Operand x = batch_norm_input(op, "x");
  Size channels = per_channel(op, per_channel(op, channels_of(op, x), "scale"), "offset");
  // Training computes its own statistics, unless it also keeps running averages.
  const std::optional<double> factor = op.real("exponential_avg_factor");
  const bool reads_statistics = !op.flag("is_training") || (factor && *factor != 1.0);
  for (const char* statistic : {"mean", "variance"}) {
    if (reads_statistics) channels = per_channel(op, channels, statistic);
  }
  op.in_kernel();
  op.with_rank("mean", 1);
  op.with_rank("variance", 1);
  op.output(x.with(channel_axis(op), channels));
  for (int i = 0; i < 4; ++i) op.output({channels});
}

void fused_batch_norm_grad(Inference& op) {
  const Operand gradient = batch_norm_input(op, "y_backprop");
  const Operand x = batch_norm_input(op, "x");
  Size channels = op.merge(channels_of(op, gradient), channels_of(op, x));
  for (const int position : {2, 3, 4}) channels = per_channel(op, channels, position);
  op.in_kernel();
  op.output(op.merge(gradient, x).with(channel_axis(op), channels));
  op.output({channels});
  op.output({channels});
}

void global_batch_norm(Inference& op) {
  const Operand input = op.with_rank("t", 4);
  for (const int position : {1, 2, 3, 4}) per_channel(op, channels_of(op, input), position);
  op.output(input);
}

void local_response(Inference& op) {
  Sizes shape = op.with_rank(0, 4);
  for (const Operand& input : op.inputs()) shape = op.merge(shape, input);
  op.output(shape);
}

void softmax(Inference& op) { op.output(op.with_min_rank(0, 1)); }

void dense_cross_entropy(Inference& op) {
  const Operand logits = op.input("features");
  const Operand labels = op.input("labels");
  const Sizes shape = op.broadcast(logits, labels);
  op.fail_if(conflict(shape.length(), 2) || logits.rank() > 2 || labels.rank() > 2,
             "needs {} and {} to broadcast to a matrix", logits, labels);
  op.output({shape[0]});
  op.output({shape[0], shape[1]});
}

void sparse_cross_entropy(Inference& op) {
  const auto [rows, classes] = op.matrix("features");
  const Operand labels = op.with_rank("labels", 1);
  const Size batch = op.merge(rows, labels[0].called("length"));
  op.in_kernel();
  op.at_least(classes, 1);
  for (const Size& label : labels.values()) {
    op.fail_if(outside(label, 0, classes - 1), "is given the label {}, but {} are its classes",
               label.number(), classes);
  }
  op.output({batch});
  op.output({batch, classes});
}

}  // namespace

void normalization(ShapeFunctions& ops) {
  constexpr std::string_view kPerChannel = "Rank; each vector is as long as the channels.";
  ops.add("FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3", fused_batch_norm, kPerChannel);
  ops.add("FusedBatchNormGrad FusedBatchNormGradV2 FusedBatchNormGradV3", fused_batch_norm_grad,
          kPerChannel);
  ops.add("BatchNormWithGlobalNormalization", global_batch_norm, kPerChannel);
  ops.add("LRN LRNGrad", local_response, "All inputs have one shape, of rank 4.");
  ops.add("LogSoftmax Softmax", softmax, "The input is not a scalar.");
  ops.add("SoftmaxCrossEntropyWithLogits", dense_cross_entropy,
          "The logits and labels broadcast to a matrix.");
  ops.add("SparseSoftmaxCrossEntropyWithLogits", sparse_cross_entropy,
          "There is one label for each row of logits, and each names a class.");
}

}  // namespace graphlint::rules::ops
