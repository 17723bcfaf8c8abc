#include "api/tensorflow_c/handles.h"

namespace graphlint::api {

void set_status(Call& call, size_t index, Condition succeeded) {
  constexpr int64_t kInvalidArgument = 3;
  if (call[index].is_unknown()) return;
  call.machine.store(call[index], call.machine.merger().choose({succeeded}, Integer(0),
                                                               Integer(kInvalidArgument)));
}

Value tensor_at(Machine& machine, const Value& pointer) {
  const Value tensor = machine.load(pointer);
  return tensor.record(kTensor) ? tensor.with_origin(pointer.origin()) : tensor;
}

Value missing_operation(const Text& name, const Location& at) {
  const std::string note = graphlint::format("the look-up of '{}' gives null here", *name.value);
  return {Pointer(), {Origin::Kind::Described, at, note, name.origin, *name.value}};
}

Value operation_output(Machine& machine, const Value& operation, const Value& index) {
  return machine.merger().map(machine.resolve(operation), [&](const Value& each) -> Value {
    for (const Origin::Step* step : each.is_null() ? each.origin().steps() : Origin().steps()) {
      if (step->kind == Origin::Kind::Described && !step->value.empty()) {
        return Value::string(step->value, step->parent);
      }
    }
    const Value held = machine.load(each);
    const auto* handle = held.handle<OutputHandle>();
    const int64_t number = machine.resolve(index).constant().value_or(-1);
    if (!handle || number < 0 || number > INT32_MAX) {
      return Value::unknown(held.origin() | index.origin());
    }
    return handle->workshop->output({handle->endpoint.node, static_cast<uint32_t>(number)},
                                    number == 0 ? held.origin() : held.origin() | index.origin());
  });
}

Value output_of(Machine& machine, const Value& output) {
  return machine.merger().map(machine.resolve(output), [&](const Value& each) {
    return operation_output(machine, each["oper"], each["index"]);
  });
}

}  // namespace graphlint::api
