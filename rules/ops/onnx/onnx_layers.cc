// ONNX's ops that are whole layers: normalisation, recurrence, attention and quantisation.
#include "rules/ops/common/layout.h"
#include "rules/ops/common/onnx.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// Every input but the first is a vector with an item for each channel.
void check_per_channel(Inference& op, const Size& channels) {
  for (int64_t position = 1; position < op.input_count(); ++position) {
    op.merge(op.with_rank(position, 1)[0].called("length"), channels);
  }
}

void batch_norm(Inference& op) {
  const Operand input = op.with_min_rank("X", 1);
  const Size channels = input.rank() == 1 ? Size(1) : input[1].called("channels");
  if (op.attribute("training_mode")) {
    const int64_t count = op.flag("training_mode") ? 3 : 1;
    op.fail_if(op.output_count() != count, "gives {} with {}, not {}",
               count == 1 ? "one output" : "three outputs", op.integer("training_mode"),
               op.output_count());
  }
  op.output(input);
  if (!op.flag("spatial", true)) return;
  check_per_channel(op, channels);
  op.outputs({channels});
}

void instance_norm(Inference& op) {
  const Operand input = op.with_min_rank("input", 3);
  op.output(input);
  op.in_kernel();
  check_per_channel(op, input[1].called("channels"));
}

void group_norm(Inference& op) {
  const Operand input = op.with_min_rank("X", 2);
  const Size channels = input[1].called("channels");
  op.divide(channels, op.at_least(op.integer("num_groups"), 1));
  for (const char* name : {"scale", "bias"}) op.broadcast({op.input(name).product()}, {channels});
  op.output(input);
}

void layer_norm(Inference& op) {
  const Operand input = op.input("X");
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), input);
  Tensor& result = op.output(input);
  if (!result.dtype.known()) result.dtype = input.dtype();
  if (!axis) return;
  const Sizes statistics = input.slice(0, *axis) + Sizes::repeat(input.rank() - *axis, 1);
  for (int64_t i = 1; i < op.output_count(); ++i) {
    op.output(statistics).dtype = named_dtype(op, "stash_type");
  }
  op.in_kernel();
  stretch(op, op.input(1), input);
  stretch(op, op.input("B"), input);
}

void local_response_norm(Inference& op) {
  const Size size = op.at_least(op.integer("size"), 1);
  op.fail_if(indivisible(size + 1, 2), "needs {} to be odd", size);
  op.output(op.with_rank("X", 4));
}

template <int64_t kGates>
void recurrent(Inference& op) {
  keyword(op, "direction", {"forward", "reverse", "bidirectional"});
  const Size directions = op.text("direction") == "bidirectional" ? 2 : 1;
  const bool batch_first = op.flag("layout");
  const Operand input = op.with_rank("X", 3);
  const Size steps = input[batch_first ? 1 : 0];
  const Size batch = input[batch_first ? 0 : 1].called("batch");
  const Size hidden = op.at_least(op.integer("hidden_size", op.input("R")[2]), 1);
  const Sizes state =
      batch_first ? Sizes{batch, directions, hidden} : Sizes{directions, batch, hidden};
  op.output(state.inserting(batch_first ? 1 : 0, steps));
  op.outputs(state);

  op.in_kernel();
  const Size gates = hidden * kGates;
  const auto expect = [&](const char* name, const Sizes& shape) {
    op.merge(op.input(name), shape.called("expected"));
  };

  expect("B", {directions, gates * 2});
  expect("P", {directions, hidden * 3});
  expect("sequence_lens", {batch});
  expect("initial_h", state);
  expect("initial_c", state);
  for (const Size& length : op.input("sequence_lens").values()) within(op, length, 0, steps);
  // ONNX Runtime's LSTM reads its weights without a look at their shapes.
  if (op.name() == "LSTM") op.tolerated();
  op.merge(input[2].called("features"), op.with_rank("W", 3)[2].called("input size"));
  expect("W", {directions, gates, input[2]});
  expect("R", {directions, gates, hidden});
}

/// [batch, heads, length, size], from that or from [batch, length, heads * size].
Sizes by_heads(Inference& op, const Operand& input, std::string_view heads_attribute) {
  if (input.rank() != 3) return input.assuming_rank(4).slice(0);
  op.fail_if(!op.attribute(heads_attribute), "needs '{}' for {}", heads_attribute, input);
  const Size heads = op.at_least(op.integer(heads_attribute), 1);
  return {input[0], heads, input[1], Size(floor_divide(input[2], heads)).called("size of a head")};
}

void attention(Inference& op) {
  const Operand query = op.with_rank("Q", 3, 4);
  if (!query.ranked()) return;
  const Sizes q = by_heads(op, query, "q_num_heads");
  const Sizes k = by_heads(op, op.with_rank("K", query.rank()), "kv_num_heads");
  const Sizes v = by_heads(op, op.with_rank("V", query.rank()), "kv_num_heads");
  const Operand past_keys = op.with_rank("past_key", 4);
  const Operand past_values = op.with_rank("past_value", 4);
  op.fail_if(past_keys.present() != past_values.present(),
             "needs both 'past_key' and 'past_value', or neither");
  op.in_kernel();
  op.merge(q[0].called("batch"), k[0].called("batch"));

  op.merge(k.slice(0, 2), v.slice(0, 2));
  if (query.rank() == 3) op.divide(query[2], q[1]);
  if (query.rank() == 4) {
    op.merge(q[3], k[3]);
    op.merge(k[2], v[2]);
  }
  op.divide(q[1].called("heads"), k[1].called("heads"));
  op.merge(past_keys.without(2), k.with(3, q[3]).without(2));
  op.merge(past_values.without(2), v.without(2));
  op.merge(past_keys[2], past_values[2]);
  op.merge(op.with_rank("nonpad_kv_seqlen", 1)[0], q[0].called("batch"));
  const Size keys =
      Size(past_keys.present() ? k[2] + past_keys[2] : k[2].number()).called("number of keys");

  constexpr int64_t kFirstOpsetToPadMasks = 24;
  const Sizes scores{q[0], q[1], q[2], keys};
  const Operand mask = op.with_rank("attn_mask", 2, 4);
  op.merge(mask[-2].called("rows"), q[2].called("length"));
  if (op.version() < kFirstOpsetToPadMasks) op.merge(mask[-1].called("columns"), keys);
  op.at_most(mask[-1].called("columns"), keys);
  stretch(op, mask.slice(0, -2), scores.slice(0, 2));

  op.output(query.rank() == 3 ? Sizes{q[0], q[2], q[1] * v[3]} : q.with(3, v[3]));
  op.output({k[0], k[1], keys, q[3]});
  op.output(v.with(2, keys));
  op.output(scores);
  if (query.rank() == 4) return;
  op.tolerated();
  op.merge(q[3], k[3]);
  op.merge(k[2], v[2]);
  op.divide(op.input("K")[2], k[1]);
  op.divide(op.input("V")[2], v[1]);
}

void rotary_embedding(Inference& op) {
  const Operand input = op.with_rank("X", 3, 4);
  const Sizes heads = by_heads(op, input, "num_heads");
  op.output(input);
  op.in_kernel();
  const Operand positions = op.with_rank("position_ids", 2);
  const Sizes cache =
      op.merge(op.with_rank("cos_cache", positions.present() ? 2 : 3), op.input("sin_cache"));
  const Size given = op.at_most(op.integer("rotary_embedding_dim"), heads[3]);
  op.merge(cache[-1],
           Size(floor_divide(given.is(0) ? heads[3] : given, 2)).called("number of pairs"));
  if (positions.present()) {
    op.merge(positions, Sizes{heads[0], heads[2]}.called("batch and length"));
    check_indices(op, positions.values(), cache[0]);
  }
}

/// One scale for the whole tensor, one for each place along an axis, or one for each block.
void check_scales(Inference& op) {
  const Operand input = op.input(0);
  const Operand scale = op.input(1);
  const Size block = op.at_least(op.integer("block_size", 0), 0);
  op.in_kernel();
  if (!conflict(scale.product(), 1)) {
    if (scale.product().is(1)) single(op, 2);
    return;
  }

  op.merge(scale, op.input(2));
  const std::optional<int64_t> axis = op.axis(op.integer("axis"), input);
  if (!axis) return;
  if (block.is(0)) {
    op.merge(op.with_rank(scale, 1)[0].called("length"), input[*axis]);
  } else {
    op.merge(scale, input.with(*axis, ceil_divide(input[*axis], block)).called("blocks"));
  }
}

void quantize(Inference& op) {
  const Operand zero = op.input("y_zero_point");
  const ElementType dtype =
      named_dtype(op, "output_dtype", zero.present() ? zero.dtype() : ElementType{DType::UInt8});
  op.merge(dtype, zero.dtype());
  output_as(op, op.input("x"), dtype);
  check_scales(op);
}

void dequantize(Inference& op) {
  output_as(op, op.input("x"), named_dtype(op, "output_dtype", op.input("x_scale").dtype()));
  check_scales(op);
}

void quantize_dynamically(Inference& op) {
  op.output(op.input("x"));
  op.outputs({});
}

}  // namespace

void onnx_layers(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  constexpr std::string_view kPerChannel = "Each vector has an item for each channel.";
  ops.add("BatchNormalization", batch_norm, kPerChannel);
  ops.add("InstanceNormalization", instance_norm, kPerChannel);
  ops.add("GroupNormalization", group_norm,
          "The groups divide the channels, which the weights fit.");
  ops.add("LayerNormalization RMSNormalization", layer_norm,
          "The axis is in range, and the scale and the bias fit the input.");
  ops.add("LRN", local_response_norm, "The input has rank 4, and the size is odd.");

  constexpr std::string_view kCell = "The weights, the states and the lengths fit the input.";
  ops.add("RNN", recurrent<1>, kCell);
  ops.add("GRU", recurrent<3>, kCell);
  ops.add("LSTM", recurrent<4>, kCell);
  ops.add("Attention", attention, "The queries, keys, values, past and mask fit each other.");
  ops.add("RotaryEmbedding", rotary_embedding, "The caches fit the heads, and hold each position.");

  constexpr std::string_view kScales =
      "The scales and zero points fit the tensor, an axis or its blocks.";
  ops.add("QuantizeLinear", quantize, kScales);
  ops.add("DequantizeLinear", dequantize, kScales);
  ops.add("DynamicQuantizeLinear", quantize_dynamically, "Keeps the shape.");
}

}  // namespace graphlint::rules::ops
