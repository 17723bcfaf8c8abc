// Random tensors and samples.
#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

void check_seed(Inference& op) {
  op.merge(op.with_rank("seed", 1)[0].called("length"), 2);
  op.merge(op.with_rank("key", 1)[0].called("length"), 1);
  op.with_rank("counter", 1);
  op.scalar("alg");
}

void check_algorithm(Inference& op) {
  constexpr int64_t kPhilox = 1;
  constexpr int64_t kThreeFry = 2;  // Only XLA has it.
  constexpr int64_t kAutomatic = 3;
  const Size algorithm = op.input("alg").value();
  if (op.on_cpu()) one_of(op, algorithm, {kPhilox, kAutomatic});
  one_of(op, algorithm, {kPhilox, kThreeFry, kAutomatic});
  op.at_least(op.input("counter")[0].called("length"), 1);
}

void filled(Inference& op) {
  check_seed(op);
  const Size lowest = op.scalar("minval");
  const Size limit = op.scalar("maxval");
  op.in_kernel();
  const Sizes shape = op.as_shape("shape");
  op.fail_if(below(limit, lowest + 1) && above(shape.product(), 0), "needs {} to be less than {}",
             lowest, limit);
  op.output(shape);
  if (!above(shape.product(), 0)) return;
  check_algorithm(op);
  for (const char* name : {"alpha", "lam"}) {
    const Operand parameter = op.input(name);
    if (parameter.rank() > 0)
      op.merge(shape.slice(-parameter.rank()).called("last sizes"), parameter);
  }
}

void truncated_normals(Inference& op) {
  for (int64_t parameter = 1; parameter < op.input_count(); ++parameter) {
    op.with_rank(parameter, 0, 1);
  }
  op.in_kernel();
  const Sizes shape = op.as_shape("shape");
  op.fail_if(shape.length().is(0), "needs {} to hold the batch's size", shape);
  for (int64_t parameter = 1; parameter < op.input_count(); ++parameter) {
    const Size length = op.input(parameter)[0].called("length");
    if (conflict(length, 1)) op.merge(length, shape[0]);
  }
  if (above(shape.product(), 0)) {
    real_positive(op, "stdevs");
    reals_in_order(op, "minvals", Order::Less, "maxvals");
  }
  op.output(shape);
}

void for_each_parameter(Inference& op) {
  op.in_kernel();
  op.output(op.as_shape("shape") + op.input(1));
}

void shuffle(Inference& op) {
  check_seed(op);
  op.in_kernel();
  check_algorithm(op);
  op.output(op.input("value"));
}

void multinomial(Inference& op) {
  check_seed(op);
  const Operand logits = op.with_rank("logits", 2);
  const Size samples = op.at_least(op.scalar("num_samples"), 0);
  op.in_kernel();
  op.at_least(logits[1].called("classes"), 1);
  op.output({logits[0], samples});
}

void key_and_counter(Inference& op) {
  check_seed(op);
  if (op.input_count() > 0) {
    op.output({1});
    op.output({2});
  }
  op.outputs({});
}

Operand true_classes(Inference& op) {
  Operand classes = op.with_rank("true_classes", 2);
  op.in_kernel();
  op.merge(classes[1].called("columns"), op.integer("num_true"));
  return classes;
}

void sample_candidates(Inference& op) {
  const Operand classes = true_classes(op);
  const Size sampled = op.integer("num_sampled");
  const Size range = op.integer("range_max");
  if (op.flag("unique")) op.at_most(sampled, range);
  op.check({op.node(), classes.values(), range});
  op.output({sampled});
  op.output({classes[0], op.integer("num_true")});
  op.output({sampled});
}

void accidental_hits(Inference& op) {
  true_classes(op);
  op.with_rank("sampled_candidates", 1);
  op.outputs({op.new_symbol()});
}

}  // namespace

void random(ShapeFunctions& ops) {
  ops.add(
      "RandomStandardNormal RandomUniform RandomUniformInt TruncatedNormal StatelessRandomBinomial "
      "StatelessRandomGammaV2 StatelessRandomGammaV3 StatelessRandomNormal StatelessRandomNormalV2 "
      "StatelessRandomPoisson StatelessRandomUniform StatelessRandomUniformV2 "
      "StatelessRandomUniformFullInt StatelessRandomUniformFullIntV2 StatelessRandomUniformInt "
      "StatelessRandomUniformIntV2 StatelessTruncatedNormal StatelessTruncatedNormalV2",
      filled,
      "The shape is a vector with no negative size; limits are scalars in order, and a "
      "seed is two values.");
  ops.add("ParameterizedTruncatedNormal", truncated_normals,
          "Each parameter has one value, or one for each of the batch.");
  ops.add("RandomGamma RandomPoisson RandomPoissonV2", for_each_parameter,
          "The shape is a vector with no negative size.");
  ops.add("RandomShuffle StatelessShuffle", shuffle, "It keeps the shape.");
  ops.add("Multinomial StatelessMultinomial", multinomial,
          "The logits are [batch, classes], and the count is a scalar.");
  ops.add("StatelessRandomGetAlg StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg",
          key_and_counter, "The seed is two values.");
  ops.add(
      "AllCandidateSampler FixedUnigramCandidateSampler LearnedUnigramCandidateSampler "
      "LogUniformCandidateSampler ThreadUnsafeUnigramCandidateSampler UniformCandidateSampler",
      sample_candidates, "The classes are [batch, num_true] and within the range.");
  ops.add("ComputeAccidentalHits", accidental_hits,
          "The classes are [batch, num_true], and the candidates a vector.");
}

}  // namespace graphlint::rules::ops
