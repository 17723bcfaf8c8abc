#include "api/tensorflow/operands.h"

#include "api/tensorflow/inputs.h"
#include "api/tensorflow/shapes.h"

namespace graphlint::api {

Endpoint add_constant(Call& call, World& world, const Scope& scope, const Value& literal,
                      const Location& at) {
  Tensor value = to_tensor(call.machine, literal, at);
  if (const std::vector<Shape> rows = ragged_rows(call.machine, literal); !rows.empty()) {
    Findings findings;
    world.engine.check(sites::Rows{at, rows}, findings);
    scope.workshop->depend_on(call.machine, call.machine.attempt("build", at, std::move(findings)));
    value.state = Tensor::State::Poisoned;
  }
  if (const Value is_made = literal[kLiteralIsMade]; is_made.truth()) {
    scope.workshop->depend_on(call.machine, *is_made.truth());
  }
  Node node = scope.start_node(call, "Const", "Const");
  if (value.state == Tensor::State::Poisoned) {
    world.reach(call, at, {});
    return graph::Engine::add_unknown(*scope.workshop->graph(), std::move(value), at);
  }
  node.at = at;
  node.attributes["dtype"] = {
      value.dtype.known() ? Attribute{value.dtype.value}.value : std::monostate(),
      value.dtype.origin};
  node.attributes["value"] = {std::move(value)};
  return {scope.workshop->add(call, std::move(node))};
}

Input to_input(Call& call, World& world, const Scope& scope, const Value& given, const Location& at,
               const std::string& user) {
  const Value value = as_output(given);
  if (value.record(kTensor)) {
    const Scope literals = scope.sub_scope(call.machine, {"Const"}, true);
    return {add_constant(call, world, literals, value, at), variable_of(value)};
  }
  if (value.record(kUnsetOutput)) {
    Findings findings;
    world.engine.check(
        sites::UnsetOutput{call.at(), variable_of(value), value.origin(), "an input of " + user},
        findings);
    return {scope.workshop->unset_input(std::move(findings), at), variable_of(value)};
  }
  return {scope.workshop->endpoint_of(value, at), variable_of(value)};
}

Attribute to_attribute(Call& call, const Value& value, const AttrSpec& spec, bool is_list) {
  Machine& machine = call.machine;
  Attribute attribute{{}, value.origin()};
  if (is_list) {
    if (const auto items = list_of(machine, value).elements()) {
      Attribute::List list;
      for (const Value& item : *items)
        list.push_back(to_attribute(call, machine.resolve(item), spec, false));
      attribute.value = std::move(list);
    }
    return attribute;
  }
  switch (spec.kind) {
    case AttrSpec::Kind::Int:
    case AttrSpec::Kind::Bool:
      if (value.integer().known()) attribute.value = value.integer();
      break;
    case AttrSpec::Kind::Float:
      if (value.real()) attribute.value = *value.real();
      break;
    case AttrSpec::Kind::String:
      if (const Text text = text_of(machine, value); text.value) attribute.value = *text.value;
      break;
    case AttrSpec::Kind::Type:
      if (to_dtype(value).known()) attribute.value = to_dtype(value).value;
      break;
    case AttrSpec::Kind::Shape:
      // What the program leaves open stays -1, a rank as well as a size. Unknown is our own word.
      if (value.record(kOpenRank)) {
        attribute.value = Integer(-1, value.origin());
      } else {
        attribute.value = to_shape(machine, value);
      }
      break;
    case AttrSpec::Kind::Tensor:
      if (value.record(kTensor)) attribute.value = to_tensor(machine, value, call.at());
      break;
    case AttrSpec::Kind::Function:
      break;
  }
  if (const auto* shape = std::get_if<Shape>(&attribute.value)) {
    for (const Dim& dim : shape->dims()) {
      if (!dim.constant()) attribute.origin |= dim.origin().first_doubt();
    }
  }
  return attribute;
}

}  // namespace graphlint::api
