#include "graph/operations.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "graph/catalog.h"
#include "graph/declared.h"
#include "graph/nodes.h"
#include "graphlint/onnx.h"

namespace graphlint::graph {
namespace {

using State = Tensor::State;

// One number in a file says how many outputs a Split has. Real graphs unstack a few thousand steps.
constexpr int64_t kMaxListOutputs = 16384;

const Attribute* find_attribute(const Node& node, std::string_view name) {
  const auto found = node.attributes.find(name);
  return found == node.attributes.end() ? nullptr : &found->second;
}

const Attribute::List* find_list(const Node& node, std::string_view name) {
  const Attribute* attribute = find_attribute(node, name);
  return attribute ? std::get_if<Attribute::List>(&attribute->value) : nullptr;
}

const std::string& length_attribute(const ArgSpec& argument) {
  return argument.number_attr.empty() ? argument.type_list_attr : argument.number_attr;
}

/// How many tensors an argument stands for, where the node's attributes say.
std::optional<int64_t> declared_length(const Node& node, const ArgSpec& argument) {
  if (!argument.is_list()) return 1;
  const Attribute* attribute = find_attribute(node, length_attribute(argument));
  if (!attribute) return std::nullopt;
  if (const auto* list = std::get_if<Attribute::List>(&attribute->value)) return std::ssize(*list);
  const auto* number = std::get_if<Integer>(&attribute->value);
  if (!number || outside(*number, 0, INT32_MAX)) return std::nullopt;
  // Where a Pack has a symbol for its length, its one input stands for them all.
  return node.op == "Pack" && number->known() && !number->constant() ? 1 : number->constant();
}

/// How the inputs are shared among the arguments. With no lengths, we cannot tell.
struct Layout {
  llvm::SmallVector<int64_t, 8> lengths;
  bool fits = true;
};

Layout onnx_layout(const Node& node, const OpSpec& spec, int64_t count) {
  Layout layout;
  count -= onnx_captured(node);
  for (const ArgSpec& argument : spec.inputs) {
    if (argument.arity == ArgSpec::Arity::One && count == 0) return {.fits = false};
    layout.lengths.push_back(argument.is_list() ? count : std::min<int64_t>(count, 1));
    count -= layout.lengths.back();
  }
  return count == 0 ? layout : Layout{.fits = false};
}

/// Lists whose one length attribute is not set take equal shares of the inputs that are left.
Layout layout_of(const Graph& graph, const Node& node, const OpSpec& spec, int64_t count) {
  if (graph.dialect == Dialect::Onnx) return onnx_layout(node, spec, count);
  constexpr int64_t kOpen = -1;
  Layout layout;
  std::string_view open_attribute;
  int64_t open_lists = 0;
  for (const ArgSpec& argument : spec.inputs) {
    const std::optional<int64_t> length = declared_length(node, argument);
    layout.lengths.push_back(length.value_or(kOpen));
    count -= length.value_or(0);
    if (length) continue;
    const std::string& attribute = length_attribute(argument);
    if (find_attribute(node, attribute) || (open_lists > 0 && attribute != open_attribute))
      return {};
    open_attribute = attribute;
    ++open_lists;
  }
  if (count < 0 || (open_lists == 0 ? count : count % open_lists) != 0) return {.fits = false};
  if (open_lists > 0) {
    std::replace(layout.lengths.begin(), layout.lengths.end(), kOpen, count / open_lists);
  }
  return layout;
}

bool is_decided_by_inputs(const OpSpec& spec, std::string_view attribute) {
  return std::any_of(spec.inputs.begin(), spec.inputs.end(), [&](const ArgSpec& argument) {
    return argument.type_attr == attribute || length_attribute(argument) == attribute;
  });
}

ElementType built_dtype(const Graph& graph, Endpoint source) {
  const bool is_built =
      source.node < graph.nodes.size() && source.index < graph.nodes[source.node].outputs.size();
  return is_built ? graph[source].dtype : ElementType();
}

void decide_attributes(const Graph& graph, const ArgSpec& argument, std::span<const Input> inputs,
                       Attributes& attributes) {
  if (!argument.number_attr.empty()) {
    attributes.try_emplace(argument.number_attr, Attribute{Integer(std::ssize(inputs))});
  }
  Attribute::List dtypes;
  for (const Input& input : inputs) {
    const ElementType dtype = built_dtype(graph, input.source);
    if (!argument.type_list_attr.empty()) dtypes.push_back({dtype.value, dtype.origin});
    if (!argument.type_attr.empty() && dtype.known()) {
      attributes.try_emplace(argument.type_attr, Attribute{dtype.value, dtype.origin});
    }
  }
  if (!argument.type_list_attr.empty()) {
    attributes.try_emplace(argument.type_list_attr, Attribute{std::move(dtypes)});
  }
}

/// The step that says which node made a shape or chose a dtype. A note on source shows the line,
/// so only a file's node needs its name.
Origin made_by(const Node& node, const std::string& result, Origin parent) {
  return {node.from_source ? Origin::Kind::Described : Origin::Kind::Model, node.at,
          op_label(node) + " gives " + result + (node.at.line != 0 ? " here" : ""),
          std::move(parent)};
}

ElementType output_dtype(const sites::Op& site, const ArgSpec& argument, size_t index) {
  if (!argument.type_attr.empty()) return site.dtype(argument.type_attr);
  if (argument.type_list_attr.empty()) return {argument.dtype};
  const Attribute::List* list = find_list(site.node, argument.type_list_attr);
  const DType* dtype =
      list && index < list->size() ? std::get_if<DType>(&(*list)[index].value) : nullptr;
  if (!dtype) return {};
  const Origin& origin = (*list)[index].origin;
  return {*dtype, origin ? origin : find_attribute(site.node, argument.type_list_attr)->origin};
}

/// Adds the outputs with their dtypes. False where we cannot tell how many there are.
bool declare_outputs(const sites::Op& site, std::vector<Tensor>& outputs) {
  const Attribute::List* names =
      site.graph.dialect == Dialect::Onnx ? find_list(site.node, "_outputs") : nullptr;
  for (const ArgSpec& argument : site.spec.outputs) {
    std::optional<int64_t> length = declared_length(site.node, argument);
    if (names) {
      const int64_t left = std::ssize(*names) - std::ssize(outputs);
      length = argument.is_list() ? left : std::min<int64_t>(left, 1);
    }
    if (!length) return false;
    const bool is_too_long = !argument.number_attr.empty() && *length > kMaxListOutputs;
    for (int64_t i = 0; i < (is_too_long ? kMaxListOutputs : *length); ++i) {
      outputs.push_back(
          {.dtype = output_dtype(site, argument, i), .is_reference = argument.is_ref});
    }
    if (is_too_long) return false;
  }
  return true;
}

/// The state that the inputs alone give the outputs.
State inherited_state(const Node& node, std::span<const Tensor> inputs) {
  const auto count = [&](State state) {
    return std::count_if(inputs.begin(), inputs.end(),
                         [&](const Tensor& input) { return input.state == state; });
  };
  if (count(State::Poisoned) > 0) return State::Poisoned;
  const int64_t dead = count(State::Dead);
  const bool needs_one_input = node.op == "Merge" || node.op == "RefMerge";
  return dead > 0 && (!needs_one_input || dead == std::ssize(inputs)) ? State::Dead : State::Live;
}

/// Whether a doubt upstream has cost this tensor nothing that a later check could use.
bool is_settled(const Tensor& tensor) {
  const auto is_known = [](const Integer& value) {
    return value.constant() || (value.known() && !value.origin().first_doubt());
  };
  const std::vector<Dim>& dims = tensor.shape.dims();
  if (!tensor.dtype.known() || !tensor.shape.ranked() ||
      !std::all_of(dims.begin(), dims.end(), is_known)) {
    return false;
  }
  if (tensor.dtype == DType::Resource || tensor.dtype == DType::Variant) return false;
  if (!is_integer(tensor.dtype.value) || tensor.shape.rank() > 1) return true;
  return tensor.integers() &&
         std::all_of(tensor.integers()->begin(), tensor.integers()->end(), is_known);
}

void finish_outputs(const Node& node, const Origin& doubt, std::vector<Tensor>& outputs) {
  // A literal's own origin says more than the Const that stands for it could.
  const bool is_literal = node.from_source && node.op == "Const";
  for (Tensor& output : outputs) {
    const Origin origin = output.shape.origin();
    if (!is_literal || !origin) {
      output.shape = output.shape.with_origin(made_by(node, to_string(output.shape), origin));
    }
    if (output.dtype.known() && !output.dtype.origin) {
      output.dtype.origin = made_by(node, to_string(output.dtype), {});
    }
    if (doubt && !output.doubt && !is_settled(output)) output.doubt = doubt;
  }
}

/// Of a node's own findings, keeps the one that the runtime meets first.
void keep_earliest(const Node& node, Findings& findings) {
  const auto is_own = [&](const Finding& finding) {
    return finding.at == node.at && finding.owner.empty();
  };
  const auto others = std::stable_partition(findings.begin(), findings.end(), is_own);
  if (others == findings.begin()) return;
  std::stable_sort(findings.begin(), others,
                   [](const Finding& a, const Finding& b) { return a.stage < b.stage; });
  findings.erase(findings.begin() + 1, others);
  if (!node.from_source) findings.front().owner = node.name;
}

bool fails_by(Stage latest, const Findings& findings) {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.severity == Severity::Error && finding.stage <= latest;
  });
}

/// The inputs and initializers of an ONNX graph are TensorFlow's own ops.
Dialect dialect_of(const Graph& graph, std::string_view op) {
  const bool is_source = op == "Const" || op == "Placeholder" || op == "PlaceholderWithDefault";
  return is_source ? Dialect::TensorFlow : graph.dialect;
}

bool tensorflow_can_cast(DType from, DType to) { return Catalog::tensorflow().can_cast(from, to); }

}  // namespace

Operations::Operations(Rules rules, ShapeFunctions functions)
    : rules_(std::move(rules)), functions_(std::move(functions)) {}

const OpSpec* Operations::spec(const Graph& graph, std::string_view op) const {
  return dialect_of(graph, op) == Dialect::Onnx ? Catalog::onnx().op(op, graph.version)
                                                : Catalog::tensorflow().op(op);
}

void Operations::complete(const Graph& graph, Node& node) const {
  const OpSpec* op = spec(graph, node.op);
  if (!op || graph.dialect == Dialect::Onnx) return;
  const Layout layout = layout_of(graph, node, *op, std::ssize(node.inputs));
  std::span<const Input> rest = node.inputs;
  for (size_t i = 0; i < layout.lengths.size(); ++i) {
    decide_attributes(graph, op->inputs[i], rest.first(layout.lengths[i]), node.attributes);
    rest = rest.subspan(layout.lengths[i]);
  }
  for (const AttrSpec& attribute : op->attributes) {
    if (attribute.default_value && !is_decided_by_inputs(*op, attribute.name)) {
      node.attributes.try_emplace(attribute.name, *attribute.default_value);
    }
  }
}

NodeResult Operations::infer(const Graph& graph, const Node& node, std::span<const Tensor> inputs,
                             const Setting& setting) const {
  NodeResult result;
  State state = inherited_state(node, inputs);
  Origin doubt = inherited_doubt(node, inputs);
  const auto doubt_because = [&](const std::string& reason) {
    if (!doubt) doubt = Origin::doubt(node.at, reason);
  };
  const ShapeFunctions::Table& functions = functions_.of(dialect_of(graph, node.op));
  const auto function = functions.find(node.op);
  const OpSpec* op = spec(graph, node.op);
  result.is_known = op != nullptr;
  result.has_shape_function = op && function != functions.end();
  size_t least_outputs = node.outputs.size();

  if (op) {
    const Layout layout = layout_of(graph, node, *op, std::ssize(inputs));
    llvm::SmallVector<sites::Op::Argument, 8> arguments;
    std::span<const Tensor> rest = inputs;
    for (size_t i = 0; i < layout.lengths.size(); ++i) {
      arguments.push_back({&op->inputs[i], rest.first(layout.lengths[i])});
      rest = rest.subspan(layout.lengths[i]);
    }
    const bool on_cpu = llvm::StringRef(node.device).contains_insensitive("cpu:");
    const sites::Op site{graph,
                         node,
                         *op,
                         inputs,
                         {arguments.data(), arguments.size()},
                         layout.fits,
                         on_cpu,
                         tensorflow_can_cast,
                         setting};
    const bool is_laid_out = declare_outputs(site, result.outputs) && layout.fits &&
                             arguments.size() == op->inputs.size();
    if (state == State::Live) rules_.check(site, result.findings);
    result.is_malformed = std::ranges::count(result.findings, Stage::Build, &Finding::stage) > 0;
    if (!is_laid_out) {
      doubt_because("the length of a list of " + node.op + " is unknown");
    } else if (!result.has_shape_function) {
      if (!op->outputs.empty()) doubt_because("the shapes that " + node.op + " gives are unknown");
    } else if (state == State::Live && !fails_by(Stage::Build, result.findings)) {
      Inference inference(site, rules_, result.outputs, result.findings);
      function->second.infer(inference);
    }
  } else {
    const Attribute::List* names = find_list(node, "_outputs");
    least_outputs = std::max<size_t>(least_outputs, names ? names->size() : 1);
    const bool is_versioned =
        graph.dialect == Dialect::Onnx && node.op.find('.') == std::string::npos;
    doubt_because("the op '" + node.op + "' is not in the catalog" +
                  (is_versioned ? " for opset " + std::to_string(graph.version) : ""));
  }

  if (result.outputs.size() < least_outputs) result.outputs.resize(least_outputs);
  if (state == State::Live && result.findings.empty()) {
    meet_declarations(node, rules_, setting, result.outputs, result.findings);
  }
  keep_earliest(node, result.findings);
  if (fails_by(Stage::Kernel, result.findings)) state = State::Poisoned;
  finish_outputs(node, doubt, result.outputs);
  if (state != State::Live) {
    for (Tensor& output : result.outputs) output.state = state;
  }
  return result;
}

}  // namespace graphlint::graph
