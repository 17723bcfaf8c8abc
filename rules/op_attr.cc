// op-attr: an attribute that is missing or has a value that the op refuses, or a wrong input count.
#include <algorithm>
#include <cctype>

#include "graphlint/onnx.h"
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

using Kind = AttrSpec::Kind;

/// The list of inputs whose length or dtypes an attribute holds.
const ArgSpec* input_behind(const OpSpec& op, std::string_view attribute) {
  const auto found = std::find_if(op.inputs.begin(), op.inputs.end(), [&](const ArgSpec& input) {
    return input.type_attr == attribute || input.number_attr == attribute ||
           input.type_list_attr == attribute;
  });
  return found == op.inputs.end() ? nullptr : &*found;
}

/// What a value should have been, if it is of another kind. Numbers stand in for one another.
std::string_view missed_kind(const Attribute& attribute, Kind kind) {
  const bool is_string = std::holds_alternative<std::string>(attribute.value);
  const bool is_dtype = std::holds_alternative<DType>(attribute.value);
  const bool is_number = std::holds_alternative<Integer>(attribute.value) ||
                         std::holds_alternative<double>(attribute.value);
  switch (kind) {
    case Kind::Int:
    case Kind::Float:
      return is_string || is_dtype ? "a number" : "";
    case Kind::Bool:
      return is_string || is_dtype ? "a bool" : "";
    case Kind::String:
      return is_number || is_dtype ? "a string" : "";
    case Kind::Type:
      return is_string ? "a dtype" : "";
    case Kind::Shape:
      return is_string || is_dtype ? "a shape" : "";
    default:
      return "";
  }
}

bool equal_but_for_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](unsigned char x, unsigned char y) {
    return std::tolower(x) == std::tolower(y);
  });
}

void check_item(const Node& node, const AttrSpec& spec, const Attribute& item, Reporter& report) {
  if (const std::string_view kind = missed_kind(item, spec.kind); !kind.empty()) {
    report.error(node.at, "{} needs '{}' to be {}", op_label(node), spec.name, kind)
        .trace(spec.name, item.origin);
  }
  const auto* value = std::get_if<std::string>(&item.value);
  const std::vector<std::string>& allowed = spec.allowed_strings;
  if (!value || allowed.empty() || std::count(allowed.begin(), allowed.end(), *value) > 0) return;
  std::string choices;
  for (size_t i = 0; i < allowed.size(); ++i) {
    choices += (i == 0 ? "'" : i + 1 == allowed.size() ? " or '" : ", '") + allowed[i] + "'";
  }
  const Text text{*value, item.origin};
  Draft draft = report.error(node.at, "{} needs '{}' to be {}, but it is '{}'", op_label(node),
                             spec.name, choices, *value);
  draft.trace(text);
  for (const std::string& choice : allowed) {
    if (equal_but_for_case(choice, *value)) draft.fix(text, choice);
  }
}

void check_minimum(const sites::Op& op, const AttrSpec& spec, const Attribute& attribute,
                   Reporter& report) {
  const auto* list = std::get_if<Attribute::List>(&attribute.value);
  const auto* number = std::get_if<Integer>(&attribute.value);
  const Integer value = list ? Integer(std::ssize(*list)) : number ? *number : Integer();
  if (!spec.minimum || !below(value, *spec.minimum)) return;
  const ArgSpec* input = input_behind(op.spec, spec.name);
  Draft draft =
      list || input
          ? report.error(op.node.at, "{} needs '{}' to hold {} or more, but it holds {}",
                         op_label(op.node), input ? input->name : spec.name, *spec.minimum, value)
          : report.error(op.node.at, "{} needs '{}' to be at least {}, but it is {}",
                         op_label(op.node), spec.name, *spec.minimum, value);
  draft.trace(to_string(value), value.origin() | attribute.origin);
}

void check(const sites::Op& op, Reporter& report) {
  const int64_t version = op.graph.version;
  if (op.graph.dialect == Dialect::TensorFlow && !op.node.from_source &&
      version >= op.spec.removed_in_version.value_or(INT64_MAX)) {
    report.error(op.node.at, "{} was removed in GraphDef version {}, and this graph has version {}",
                 op_label(op.node), *op.spec.removed_in_version, version);
  }
  if (!op.inputs_fit) {
    std::string names;
    for (const ArgSpec& input : op.spec.inputs) {
      names += (names.empty() ? "" : ", ") + input.name + (input.is_list() ? "..." : "");
    }
    report.error(op.node.at, "{} takes the inputs ({}), but is given {}", op_label(op.node), names,
                 op.inputs.size());
  }
  for (const AttrSpec& spec : op.spec.attributes) {
    const auto found = op.node.attributes.find(spec.name);
    if (found == op.node.attributes.end()) {
      if (!spec.default_value && !spec.is_optional && !input_behind(op.spec, spec.name)) {
        report.error(op.node.at, "{} needs the attribute '{}'", op_label(op.node), spec.name);
      }
      continue;
    }
    check_minimum(op, spec, found->second, report);
    if (const auto* list = std::get_if<Attribute::List>(&found->second.value)) {
      for (const Attribute& item : *list) check_item(op.node, spec, item, report);
    } else {
      check_item(op.node, spec, found->second, report);
    }
  }
}

/// ONNX converts no attribute: 1 is not 1.0, nor [1].
std::string_view missed_onnx_kind(const Attribute& attribute, const AttrSpec& spec) {
  if (std::holds_alternative<std::monostate>(attribute.value)) return "";
  const auto* list = std::get_if<Attribute::List>(&attribute.value);
  if (spec.is_list != (list != nullptr)) return spec.is_list ? "a list" : "one value, not a list";
  const auto& value = list && !list->empty() ? list->front().value : attribute.value;
  if (spec.kind == Kind::Int && std::holds_alternative<double>(value)) return "of integers";
  if (spec.kind == Kind::Float && std::holds_alternative<Integer>(value)) return "of floats";
  return "";
}

/// ONNX is stricter than TensorFlow, and its ops change from one opset to the next.
void check_onnx(const sites::Op& op, Reporter& report) {
  if (op.graph.dialect != Dialect::Onnx || !op.node.attributes.contains(kOnnxOutputs)) return;
  const std::string label = op_label(op.node);
  const int64_t opset = op.graph.version;
  if (opset < op.spec.since_version) {
    report.error(op.node.at, "{} exists from opset {}, but the model imports opset {}", label,
                 op.spec.since_version, opset);
  }
  if (opset >= op.spec.removed_in_version.value_or(INT64_MAX)) {
    report.error(op.node.at, "{} was withdrawn in opset {}, and the model imports opset {}", label,
                 *op.spec.removed_in_version, opset);
  }
  for (const auto& [name, attribute] : op.node.attributes) {
    const AttrSpec* spec = op.spec.attribute(name);
    if (!spec && !name.starts_with('_')) {
      report.error(op.node.at, "{} has no attribute '{}' in opset {}", label, name, opset);
    } else if (const auto kind = spec ? missed_onnx_kind(attribute, *spec) : ""; !kind.empty()) {
      report.error(op.node.at, "{} needs '{}' to be {}", label, name, kind);
    }
  }
  for (size_t i = 0; i < op.node.inputs.size() && i < op.spec.inputs.size(); ++i) {
    if (op.spec.inputs[i].arity == ArgSpec::Arity::One && op.node.inputs[i].name.empty()) {
      report.error(op.node.at, "{} needs the input '{}'", label, op.spec.inputs[i].name);
    }
  }
  const size_t named = onnx_outputs(op.node).size();
  const size_t required = std::ranges::count(op.spec.outputs, ArgSpec::Arity::One, &ArgSpec::arity);
  if (named < required || (named > op.spec.outputs.size() && !op.spec.outputs.back().is_list())) {
    report.error(op.node.at, "{} cannot give {} output{}", label, named, named == 1 ? "" : "s");
  }
}

void check_misfit(const sites::Misfit& misfit, Reporter& report) {
  if (misfit.kind() == sites::Misfit::Kind::Attribute) misfit.report(report);
}

}  // namespace

void op_attr(Rules& rules) {
  rules.add("op-attr", check_onnx);
  rules.add("op-attr", check);
  rules.add("op-attr", check_misfit);
}

}  // namespace graphlint::rules
