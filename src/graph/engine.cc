// The part of the engine that builds graphs and takes in loaded ones.
#include "graph/engine.h"

#include <algorithm>
#include <map>

#include "graph/evaluation.h"
#include "graph/names.h"
#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

NodeId append(Graph& graph, Node node) {
  graph.nodes.push_back(std::move(node));
  return graph.nodes.size() - 1;
}

/// Adds nodes whose inputs are names, each after those that it names.
class Linker {
 public:
  Linker(const Engine& engine, Graph& graph, std::vector<NodeDef> nodes, Findings& findings)
      : engine_(engine), graph_(graph), nodes_(std::move(nodes)), findings_(findings) {
    for (size_t i = 0; i < nodes_.size(); ++i) waiting_.emplace(nodes_[i].node.name, i);
  }

  void add_all() {
    std::vector<bool> started(nodes_.size());
    // Each entry is a node, and how many of its inputs have been seen to.
    std::vector<std::pair<size_t, size_t>> path;
    const auto start = [&](size_t i) {
      if (!started[i]) path.emplace_back(i, 0);
      started[i] = true;
    };
    for (size_t first = 0; first < nodes_.size(); ++first) {
      for (start(first); !path.empty();) {
        NodeDef& next = nodes_[path.back().first];
        if (path.back().second == next.inputs.size()) {
          add(next);
          path.pop_back();
        } else if (const auto& name = next.inputs[path.back().second++].value) {
          const auto [begin, end] = waiting_.equal_range(TensorName(*name).node);
          for (auto entry = begin; entry != end; ++entry) start(entry->second);
        }
      }
    }
  }

 private:
  void add(NodeDef& definition) {
    Node& node = definition.node;
    names_.update(graph_);
    for (const Text& input : definition.inputs) {
      const std::string text = input.value.value_or("?");
      const TensorName name(text);
      const std::optional<NodeId> source = names_.find(graph_, name.node, node.at).node;
      if (name.is_control && source) {
        node.control_inputs.push_back(*source);
      } else if (source && name.index < graph_.nodes[*source].outputs.size()) {
        node.inputs.push_back({{*source, name.index}});
      } else {
        const Origin doubt = Origin::doubt(node.at, "the input '" + text + "' was not found");
        const Endpoint unknown = Engine::add_unknown(graph_, doubtful_tensor(doubt), node.at);
        name.is_control ? node.control_inputs.push_back(unknown.node)
                        : node.inputs.push_back({unknown});
      }
    }
    engine_.add(graph_, std::move(node), findings_);
  }

  const Engine& engine_;
  Graph& graph_;
  std::vector<NodeDef> nodes_;
  Findings& findings_;
  std::multimap<std::string, size_t, std::less<>> waiting_;
  Names names_;
};

}  // namespace

bool has_error(const Findings& findings, size_t from) {
  return std::any_of(findings.begin() + from, findings.end(),
                     [](const Finding& finding) { return finding.severity == Severity::Error; });
}

NodeId Engine::add(Graph& graph, Node node, Findings& findings, bool infers_shapes) const {
  const std::vector<Tensor> inputs = inputs_as_built(graph, node);
  NodeResult result;
  if (is_own_op(node)) {
    result = infer_own_op(node, inputs);
  } else {
    operations_.complete(graph, node);
    result = operations_.infer(graph, node, inputs, {.building = true});
  }
  for (Finding& finding : result.findings) {
    if (finding.stage == Stage::Build && (infers_shapes || result.is_malformed)) {
      findings.push_back(std::move(finding));
    } else {
      if (finding.stage == Stage::Build) node.attributes[std::string(kUninferredAttribute)] = {};
      revive(result.outputs);
    }
  }
  result.outputs.resize(std::max(result.outputs.size(), node.outputs.size()));
  for (uint32_t index = 0; index < result.outputs.size(); ++index) {
    result.outputs[index].name = output_name(node, index);
  }
  node.outputs = std::move(result.outputs);
  return append(graph, std::move(node));
}

Endpoint Engine::add_constant(Graph& graph, Tensor value, std::string name, Location at) const {
  Node node = {.name = std::move(name), .op = "Const", .at = std::move(at), .from_source = true};
  node.attributes["dtype"].origin = value.dtype.origin;
  if (value.dtype.known()) node.attributes["dtype"].value = value.dtype.value;
  node.attributes["value"] = {value, value.shape.origin()};
  node.outputs.push_back(std::move(value));
  return {append(graph, std::move(node))};
}

Endpoint Engine::add_unknown(Graph& graph, Tensor value, Location at) {
  return {append(graph, {.op = std::string(kUnknownOp),
                         .at = std::move(at),
                         .from_source = true,
                         .outputs = {std::move(value)}})};
}

Endpoint Engine::add_either(Graph& graph, const std::vector<Endpoint>& choices, Location at) {
  Node node = {.op = std::string(kEitherOp),
               .at = std::move(at),
               .from_source = true,
               .outputs = {Tensor()}};
  for (const Endpoint choice : choices) node.inputs.push_back({choice});
  node.outputs = infer_own_op(node, inputs_as_built(graph, node)).outputs;
  return {append(graph, std::move(node))};
}

void Engine::add_all(Graph& graph, std::vector<NodeDef> nodes, Findings& findings) const {
  Linker(*this, graph, std::move(nodes), findings).add_all();
}

NodeId Engine::import(Graph& graph, const Graph& other, const std::string& prefix) {
  const NodeId base = graph.nodes.size();
  const std::string scope = prefix.empty() || prefix.ends_with('/') ? prefix : prefix + "/";
  // By position, since a graph may be imported into itself.
  for (size_t id = 0, count = other.nodes.size(); id < count; ++id) {
    Node node = other.nodes[id];
    for (Input& input : node.inputs) input.source.node += base;
    for (NodeId& control : node.control_inputs) control += base;
    if (!node.name.empty()) node.name.insert(0, scope);
    for (Tensor& output : node.outputs) {
      if (!output.name.empty()) output.name.insert(0, scope);
    }
    if (const auto* stem = attribute_of<std::string>(node, kNameStemAttribute)) {
      node.attributes[std::string(kNameStemAttribute)].value = scope + *stem;
    }
    append(graph, std::move(node));
  }
  if (base == 0) {
    graph.dialect = other.dialect;
    graph.version = other.version;
    graph.inputs = other.inputs;
    graph.outputs = other.outputs;
    graph.at = other.at;
  }
  graph.functions.insert(other.functions.begin(), other.functions.end());
  if (!graph.open) graph.open = other.open;
  return base;
}

}  // namespace graphlint::graph
