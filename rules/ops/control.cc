// Ops that hand a tensor on as it is, or decide where it goes.
#include "graphlint/inference.h"

namespace graphlint::rules::ops {
namespace {

void identity(Inference& op) { op.forward(op.input(0)); }
void nothing(Inference&) {}

void identities(Inference& op) {
  for (const Operand& input : op.inputs()) op.forward(input);
}

void loop_condition(Inference& op) { op.forward(op.with_rank(0, 0)); }

void branch(Inference& op) {
  const Operand data = op.input("data");
  const Size predicate = op.scalar("pred");
  // The builder checks both arms, whichever is taken.
  const bool is_decided = predicate.constant() && !op.building();
  for (const bool arm : {false, true}) {
    Tensor& result = op.forward(data);
    if (is_decided && predicate.is(0) == arm) result.state = Tensor::State::Dead;
  }
}

void merge(Inference& op) {
  Tensor joined{.state = Tensor::State::Dead};
  std::optional<Integer> taken;
  for (int64_t i = 0; i < op.input_count(); ++i) {
    const Tensor& input = op.input(i).tensor();
    if (input.state == Tensor::State::Dead) continue;
    joined = join(joined, input);
    taken = taken ? Integer() : Integer(i);
  }
  op.forward({joined, "inputs"});
  op.output({}, {taken.value_or(Integer())});
}

void assertion(Inference& op) {
  op.in_kernel();
  op.scalar("condition");
}

void to_bool(Inference& op) { op.output({}); }

}  // namespace

void control(ShapeFunctions& ops) {
  constexpr std::string_view kForwards = "Hands on its input, with what is known of its value.";
  ops.add(
      "Copy CopyHost DebugGradientIdentity DebugGradientRefIdentity DebugIdentity DebugIdentityV2 "
      "DebugIdentityV3 DeepCopy Enter Exit GuaranteeConst Identity NextIteration PreventGradient "
      "Print RefEnter RefExit RefIdentity RefNextIteration Snapshot StopGradient",
      identity, kForwards);
  ops.add("IdentityN", identities, kForwards);
  ops.add("Abort ControlTrigger NoOp", nothing, "The signature alone.");
  ops.add("LoopCond", loop_condition, "The condition is a scalar.");
  ops.add("Assert", assertion, "The condition is a scalar.");
  ops.add("RefSwitch Switch", branch,
          "The predicate is a scalar; a constant one leaves one arm dead.");
  ops.add("Merge RefMerge", merge, "Gives what is true of all the inputs that are not dead.");
  ops.add("ToBool", to_bool, "Gives a scalar.");
}

}  // namespace graphlint::rules::ops
