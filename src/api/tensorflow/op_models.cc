// The classes of tensorflow::ops, all from the catalog; Const; and AddSymbolicGradients.
#include <algorithm>

#include "api/tensorflow/inputs.h"
#include "api/tensorflow/operands.h"
#include "graph/catalog.h"

namespace graphlint::api {
namespace {

using graph::Catalog;
using graph::Wrapper;

constexpr std::string_view kOps = "tensorflow::ops::";
constexpr std::string_view kAttrs = "attrs";

void set_attribute(Call& call, Node& node, const OpSpec& op, const std::string& name,
                   const Value& value) {
  if (const AttrSpec* spec = op.attribute(name)) {
    node.attributes[name] = to_attribute(call, value, *spec, spec->is_list);
  }
}

/// The attribute that says how long a list of inputs or outputs is.
const std::string& length_attribute(const ArgSpec& list) {
  return list.number_attr.empty() ? list.type_list_attr : list.number_attr;
}

/// Nothing where we do not know it.
std::optional<int64_t> length_of(const ArgSpec& output, const Node& node) {
  if (!output.is_list()) return 1;
  const auto attribute = node.attributes.find(length_attribute(output));
  if (attribute == node.attributes.end()) return std::nullopt;
  if (const auto* types = std::get_if<Attribute::List>(&attribute->second.value))
    return std::ssize(*types);
  const auto* number = std::get_if<Integer>(&attribute->second.value);
  return number ? number->constant() : std::nullopt;
}

Value op_object(Call& call, Workshop& workshop, NodeId id, const Wrapper& wrapper,
                const OpSpec& op) {
  const Node& node = workshop.graph()->nodes[id];
  Record object = Record::of(kOpObject, {{"operation", workshop.output({id})}});
  uint32_t next = 0;
  bool is_known = true;
  for (size_t i = 0; i < wrapper.fields.size(); ++i) {
    const int64_t length = length_of(op.outputs[i], node).value_or(-1);
    is_known &= length >= 0 && next + length <= std::ssize(node.outputs);
    std::vector<Value> outputs;
    while (is_known && std::ssize(outputs) < length)
      outputs.push_back(workshop.output({id, next++}));
    Value& field = object[wrapper.fields[i].name];
    if (!is_known) {
      field = Value::unknown(
          Origin::doubt(call.at(), "graphlint cannot tell how many outputs this op has"));
    } else {
      field = wrapper.fields[i].is_list ? Value(List::of(std::move(outputs))) : outputs.front();
    }
  }
  const Value only =
      *object.find(wrapper.fields.size() == 1 ? wrapper.fields.front().name : "operation");
  object[kOnlyOutput] = only;
  return object;
}

void add_input_list(Call& call, World& world, const Scope& scope, Node& node, size_t argument,
                    const Wrapper& wrapper, const ArgSpec& spec) {
  const List list = list_of(call.machine, call[argument]);
  const auto items = list.elements();
  if (!items) {
    const Origin why = doubt_about(call[argument], call.at(argument),
                                   "graphlint cannot tell how long this list of inputs is");
    const Value each = call.machine.merger().any_element(list, why);
    // Tensors, unlike Outputs, bring no nodes with them that a Run would need.
    if (wrapper.op == "Pack" && each.record(kTensor)) {
      scope.names->disturb();
      node.inputs.push_back(to_input(call, world, scope, each, call.at(argument), wrapper.name));
      node.attributes[length_attribute(spec)] = {identified(call.machine, list.size),
                                                 list.size.origin()};
      return;
    }
    node.inputs.push_back({scope.workshop->endpoint_of(Value::unknown(why), call.at(argument))});
    node.attributes[length_attribute(spec)] = {{}, why};
    return;
  }
  Attribute::List dtypes;
  for (const Value& item : *items) {
    node.inputs.push_back(
        to_input(call, world, scope, call.machine.resolve(item), call.at(argument), wrapper.name));
    const ElementType& dtype = (*scope.workshop->graph())[node.inputs.back().source].dtype;
    dtypes.push_back(dtype.known() ? Attribute{dtype.value, dtype.origin} : Attribute());
  }
  node.attributes.try_emplace(length_attribute(spec),
                              spec.number_attr.empty()
                                  ? Attribute{std::move(dtypes), list.size.origin()}
                                  : Attribute{list.size});
}

Value build(Call& call, World& world, const Wrapper& wrapper) {
  const Scope scope = Scope::of(call, world, call[0]);
  const OpSpec& op = *Catalog::tensorflow().op(wrapper.op);
  Node given;
  size_t input = 0;
  for (size_t i = 1; i <= wrapper.parameters.size(); ++i) {
    const Wrapper::Parameter& parameter = wrapper.parameters[i - 1];
    if (parameter.kind == Wrapper::Parameter::Kind::Attribute) {
      set_attribute(call, given, op, parameter.name, call[i]);
    } else if (parameter.kind == Wrapper::Parameter::Kind::InputList) {
      add_input_list(call, world, scope, given, i, wrapper, op.inputs[input++]);
    } else {
      given.inputs.push_back(to_input(call, world, scope, call[i], call.at(i), wrapper.name));
      ++input;
    }
  }
  if (call.size() > wrapper.parameters.size() + 1) {
    const Value attrs = call[call.size() - 1];
    for (const Wrapper::Setter& setter : wrapper.setters) {
      const std::string field = setter.attribute + "_";
      if (!attrs.record(kAttrs) || attrs.record()->find(field)) {
        set_attribute(call, given, op, setter.attribute, attrs[field]);
      }
    }
  }
  const std::string_view class_name =
      std::string_view(wrapper.name).substr(wrapper.name.rfind(':') + 1);
  Node node = scope.start_node(call, wrapper.op, class_name);
  node.inputs = std::move(given.inputs);
  node.attributes.merge(given.attributes);
  return op_object(call, *scope.workshop, scope.workshop->add(call, std::move(node)), wrapper, op);
}

Value call_setter(Call& call, const Wrapper& wrapper) {
  const auto setter = std::find_if(wrapper.setters.begin(), wrapper.setters.end(),
                                   [&](const auto& each) { return each.method == call.method(); });
  if (setter == wrapper.setters.end()) return call.opaque();
  Value attrs = call.size() > 1 ? call[0] : Value(Record{.kind = kAttrs});
  if (attrs.record(kAttrs))
    attrs.edit_record()[call.machine.keep(setter->attribute + "_")] = call[call.size() - 1];
  return attrs;
}

/// Any member of any op class, or of its Attrs.
Value call_member(Call& call, World& world) {
  const std::string_view method = call.method();
  std::string_view type = std::string_view(call.callee.name).substr(kOps.size());
  type.remove_suffix(std::min(type.size(), method.size() + 2));
  if (type.ends_with("::Attrs")) type.remove_suffix(std::string_view("::Attrs").size());
  const Wrapper* wrapper = Catalog::tensorflow().wrapper(type);
  if (!wrapper) {
    const Value result = call.unseen();
    world.reach(call, call.at(), result.origin());
    return result;
  }
  if (method == "Attrs") return Record{.kind = kAttrs};
  if (call.site.op == ir::Op::Construct) return build(call, world, *wrapper);
  const Value only = as_output(call[0]);
  if (method == "operator cast") return only;
  if (method == "node")
    return only.handle() ? Value(call.machine.heap().allocate(only)) : call.opaque();
  if (method != "operator[]") return call_setter(call, *wrapper);
  const std::optional<int64_t> index = call[1].constant();
  if (!only.list()) return Value::unknown(call[0][kOnlyOutput].origin());
  return index ? only.list()->at(*index)
               : call.machine.merger().any_element(*only.list(), call[1].origin());
}

Value constant(Call& call, World& world) {
  const Scope scope = Scope::of(call, world, call[0]);
  const Value literal = call.size() > 2 ? make_literal(call, world, 1) : call[1];
  Endpoint endpoint = add_constant(call, world, scope, literal, call.at());
  const auto& types = call.callee.template_arguments;
  const DType wanted =
      call.size() == 2 && !types.empty() ? dtype_of(*types.front()) : DType::Unknown;
  const Tensor& value = (*scope.workshop->graph())[endpoint];
  if (wanted == DType::Unknown || value.dtype == wanted) return scope.workshop->output(endpoint);
  // Const<T> converts by a Cast, but for an empty list.
  const bool is_empty = value.shape.element_count().is(0);
  if (is_empty) {
    const Value empty = make_tensor(call.machine, {wanted, call.written()}, value.shape);
    return scope.workshop->output(add_constant(call, world, scope, empty, call.at()));
  }
  Node cast = scope.start_node(call, "Cast", "Cast");
  cast.inputs = {{endpoint}};
  cast.attributes["DstT"] = {wanted, call.written()};
  return scope.workshop->output({scope.workshop->add(call, std::move(cast))});
}

Value add_gradients(Call& call, World& world) {
  Machine& machine = call.machine;
  const Scope scope = Scope::of(call, world, call[0]);
  Workshop& workshop = *scope.workshop;
  const Value target = call[call.size() - 1];
  const auto outputs = list_of(machine, call[1]).elements();
  const auto inputs = list_of(machine, call[2]).elements();
  scope.names->disturb();
  if (!inputs) {
    const Origin why =
        doubt_about(call[2], call.at(), "graphlint cannot tell which gradients these are");
    workshop.open(why);
    machine.store(target, Value::unknown(why));
    return ok_status();
  }
  const auto endpoints = [&](const std::vector<Value>& values) {
    std::vector<Endpoint> all;
    for (const Value& value : values) {
      if (value.record(kUnsetOutput)) {
        world.check(call, sites::UnsetOutput{call.at(), variable_of(value), value.origin(),
                                             "given to AddSymbolicGradients"});
      }
      all.push_back(workshop.endpoint_of(value, call.at()));
    }
    return all;
  };
  Findings findings;
  const graph::Gradients gradients = world.engine.add_gradients(
      *workshop.graph(), endpoints(outputs.value_or(std::vector{Value::unknown(call[1].origin())})),
      endpoints(*inputs), call.at(), findings, world.registered_gradients);
  std::vector<Value> values;
  for (const Endpoint& endpoint : gradients.endpoints) values.push_back(workshop.output(endpoint));
  machine.store(target, List::of(std::move(values)));
  return machine.attempt("gradients", call.at(), std::move(findings));
}

}  // namespace

void op_models(Library& library, World& world) {
  library.add({"tensorflow::ops::*"}, exact(in(world, call_member)));
  library.add({"tensorflow::ops::Const"}, exact(in(world, constant)));
  world.add_op_functions({"tensorflow::ops::Const"});
  library.add({"tensorflow::AddSymbolicGradients"}, exact(in(world, add_gradients)));
}

}  // namespace graphlint::api
