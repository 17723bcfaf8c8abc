// op-dtype: an input or a type attribute that the op's signature does not take.
#include <algorithm>

#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

using Argument = sites::Op::Argument;

struct NamedInput {
  const Tensor* tensor = nullptr;
  const ArgSpec* spec = nullptr;
  std::string_view name() const { return tensor->name.empty() ? spec->name : tensor->name; }
};

/// The input that gives a type attribute its dtype, if one does.
NamedInput first_of(const sites::Op& op, std::string_view attribute, DType dtype) {
  for (const Argument& argument : op.arguments) {
    if (argument.spec->type_attr != attribute) continue;
    for (const Tensor& tensor : argument.tensors) {
      if (tensor.dtype == dtype) return {&tensor, argument.spec};
    }
  }
  return {};
}

/// "int32 or int64". Quantised and 8-bit float types would only crowd out the likely ones.
std::string choices(std::vector<DType> dtypes) {
  const auto is_rare = [](DType dtype) {
    return to_string(dtype).starts_with('q') || dtype >= DType::Float8E5M2;
  };
  const bool has_more =
      !std::all_of(dtypes.begin(), dtypes.end(), is_rare) && std::erase_if(dtypes, is_rare) > 0;
  std::string text;
  for (size_t i = 0; i < dtypes.size(); ++i) {
    if (i > 0) text += i + 1 == dtypes.size() && !has_more ? " or " : ", ";
    text += to_string(dtypes[i]);
  }
  return has_more ? text + " or a quantised type" : text;
}

ElementType wanted_dtype(const sites::Op& op, const ArgSpec& spec, size_t index) {
  if (!spec.type_attr.empty()) return op.dtype(spec.type_attr);
  const auto found = op.node.attributes.find(spec.type_list_attr);
  if (found == op.node.attributes.end()) return {spec.dtype};
  const auto* list = std::get_if<Attribute::List>(&found->second.value);
  const DType* dtype =
      list && index < list->size() ? std::get_if<DType>(&(*list)[index].value) : nullptr;
  return dtype ? ElementType{*dtype, (*list)[index].origin} : ElementType();
}

void check_input(const sites::Op& op, const NamedInput& input, const ElementType& wanted,
                 Reporter& report) {
  const ElementType& given = input.tensor->dtype;
  if (!conflict(given, wanted)) return;
  const NamedInput other = input.spec->type_attr.empty()
                               ? NamedInput()
                               : first_of(op, input.spec->type_attr, wanted.value);
  Draft draft = other.tensor
                    ? report.error(op.node.at, "{} needs one dtype, but '{}' is {} and '{}' is {}",
                                   op_label(op.node), other.name(), wanted, input.name(), given)
                    : report.error(op.node.at, "{} needs '{}' to be {}, but it is {}",
                                   op_label(op.node), input.name(), wanted, given);
  if (other.tensor || wanted.origin) draft.trace(other.tensor ? other.tensor->dtype : wanted);
  draft.trace(given);
  if (given == DType::Resource) {
    draft.note(op.node.at, "'{}' is a handle; ReadVariableOp gives a variable's value",
               input.name());
  }
}

/// Whether the graph proves that an input is a plain value, which nothing can be written through.
bool is_plain_value(const sites::Op& op, size_t position) {
  if (position >= op.node.inputs.size() || op.inputs[position].is_reference) return false;
  const Endpoint source = op.node.inputs[position].source;
  if (source.node >= op.graph.nodes.size()) return false;
  const Node& maker = op.graph.nodes[source.node];
  return source.index < maker.outputs.size() && !maker.op.starts_with("graphlint.") &&
         op.graph[source].dtype.known() && !op.graph[source].is_reference;
}

void check_inputs(const sites::Op& op, Reporter& report) {
  size_t position = 0;
  for (const Argument& argument : op.arguments) {
    for (size_t i = 0; i < argument.tensors.size(); ++i, ++position) {
      const NamedInput input{&argument.tensors[i], argument.spec};
      check_input(op, input, wanted_dtype(op, *argument.spec, i), report);
      if (argument.spec->is_ref && is_plain_value(op, position)) {
        report
            .error(op.node.at, "{} needs '{}' to be a reference to a Variable, but it is {}",
                   op_label(op.node), input.name(),
                   input.tensor->dtype == DType::Resource ? "a handle" : "a plain tensor")
            .trace(to_string(input.tensor->shape), input.tensor->shape.origin());
      }
    }
  }
}

void check_allowed(const sites::Op& op, const AttrSpec& spec, const ElementType& dtype,
                   Reporter& report) {
  const std::vector<DType>& allowed = spec.allowed_dtypes;
  if (!dtype.known() || std::find(allowed.begin(), allowed.end(), dtype.value) != allowed.end()) {
    return;
  }
  const NamedInput input = first_of(op, spec.name, dtype.value);
  report
      .error(op.node.at, "{} needs '{}' to be {}, but it is {}", op_label(op.node),
             input.tensor ? input.name() : spec.name, choices(allowed), dtype)
      .trace(input.tensor ? input.tensor->dtype : dtype);
}

void check(const sites::Op& op, Reporter& report) {
  check_inputs(op, report);
  for (const AttrSpec& spec : op.spec.attributes) {
    if (spec.allowed_dtypes.empty()) continue;
    if (!spec.is_list) {
      check_allowed(op, spec, op.dtype(spec.name), report);
    } else if (const auto found = op.node.attributes.find(spec.name);
               found != op.node.attributes.end()) {
      const auto* list = std::get_if<Attribute::List>(&found->second.value);
      for (size_t i = 0; list && i < list->size(); ++i) {
        const DType* dtype = std::get_if<DType>(&(*list)[i].value);
        if (dtype) check_allowed(op, spec, {*dtype, (*list)[i].origin}, report);
      }
    }
  }
}

void check_misfit(const sites::Misfit& misfit, Reporter& report) {
  if (misfit.kind() == sites::Misfit::Kind::DType) misfit.report(report);
}

}  // namespace

void op_dtype(Rules& rules) {
  rules.add("op-dtype", check);
  rules.add("op-dtype", check_misfit);
}

}  // namespace graphlint::rules
