#include "report/graphs.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <map>

#include "graphlint/format.h"

namespace graphlint::report {
namespace {

Port port_of(const Graph& graph, Endpoint endpoint) {
  return {tensor_name(graph, endpoint), endpoint};
}

/// Whether a value that nothing uses is likely to be what the graph is for.
bool is_result(const Node& node) {
  const llvm::StringRef op = node.op;
  return !node.inputs.empty() && !op.starts_with("Assign") && !op.starts_with("Apply") &&
         !op.starts_with("graphlint.") && op != "VarIsInitializedOp";
}

bool is_poisoned(const Node& node) {
  return !node.outputs.empty() && node.outputs.front().state == Tensor::State::Poisoned;
}

using NodesByPlace = std::multimap<Location, NodeId>;

/// Several nodes share a place where a loop or a helper builds them, and in a binary model.
std::vector<NodeId> nodes_at(const Graph& graph, const NodesByPlace& places, const Location& at,
                             const std::string& owner) {
  std::vector<NodeId> nodes;
  for (const auto& [place, id] : llvm::make_range(places.equal_range(at))) {
    if (at.line != 0 || graph.nodes[id].name == owner) nodes.push_back(id);
  }
  const auto first = llvm::find_if(nodes, [&](NodeId id) { return is_poisoned(graph.nodes[id]); });
  if (first != nodes.end()) return {*first};
  // A call's literal operands become constants of the same place, before the call's own node.
  const auto is_constant = [&](NodeId id) { return graph.nodes[id].op == "Const"; };
  if (!llvm::all_of(nodes, is_constant)) llvm::erase_if(nodes, is_constant);
  return nodes;
}

}  // namespace

std::span<const Result> Graphs::results_of(const ShownGraph& shown) const {
  if (!shown.stands_alone) return results;
  const std::string_view path = shown.graph->at.path();
  const auto first =
      llvm::partition_point(results, [&](const Result& result) { return result.at.path() < path; });
  return {first, std::partition_point(first, results.end(), [&](const Result& result) {
            return result.at.path().starts_with(path);
          })};
}

std::string node_name(const Graph& graph, NodeId id) {
  const Node& node = graph.nodes[id];
  return node.name.empty() ? graphlint::format("{}#{}", node.op, id) : node.name;
}

const Tensor& tensor_at(const Graph& graph, Endpoint endpoint) {
  static const Tensor kUnknown;
  const bool exists = endpoint.node < graph.nodes.size() &&
                      endpoint.index < graph.nodes[endpoint.node].outputs.size();
  return exists ? graph[endpoint] : kUnknown;
}

std::string tensor_name(const Graph& graph, Endpoint endpoint) {
  if (graph.dialect == Dialect::TensorFlow) {
    return graphlint::format("{}:{}", node_name(graph, endpoint.node), endpoint.index);
  }
  const Attributes& attributes = graph.nodes[endpoint.node].attributes;
  if (const auto names = attributes.find("_outputs"); names != attributes.end()) {
    const auto* list = std::get_if<Attribute::List>(&names->second.value);
    if (list && endpoint.index < list->size()) {
      if (const auto* name = std::get_if<std::string>(&(*list)[endpoint.index].value)) return *name;
    }
  }
  return node_name(graph, endpoint.node);
}

std::vector<std::string> input_names(const Graph& graph, const Node& node) {
  std::vector<std::string> names;
  for (const Input& input : node.inputs) {
    const bool is_first = graph.dialect == Dialect::TensorFlow && input.source.index == 0;
    names.push_back(is_first ? node_name(graph, input.source.node)
                             : tensor_name(graph, input.source));
  }
  for (const NodeId id : node.control_inputs) names.push_back("^" + node_name(graph, id));
  return names;
}

std::string tensor_type(const Tensor& tensor) {
  return (tensor.dtype.known() ? to_string(tensor.dtype) : "?") + " " +
         (tensor.shape.ranked() ? to_string(tensor.shape) : "[...]");
}

std::string graph_title(const ShownGraph& shown, Sources& sources) {
  const Location& at = shown.graph->at;
  const bool is_built = at.line != 0 && at.path() == shown.file;
  std::string title = sources.shown(shown.file);
  if (is_built) title += graphlint::format(":{}", at.line);
  if (!shown.tags.empty()) title += " (tags: " + llvm::join(shown.tags, ", ") + ")";
  return title;
}

std::vector<Port> graph_inputs(const Graph& graph) {
  if (graph.dialect == Dialect::Onnx) return graph.inputs;
  std::vector<Port> ports;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (graph.nodes[id].op.starts_with("Placeholder")) ports.push_back(port_of(graph, {id, 0}));
  }
  return ports;
}

std::vector<Port> graph_outputs(const Graph& graph) {
  if (graph.dialect == Dialect::Onnx) return graph.outputs;
  std::vector<bool> used(graph.nodes.size());
  for (const Node& node : graph.nodes) {
    for (const Input& input : node.inputs) used[input.source.node] = true;
    for (const NodeId id : node.control_inputs) used[id] = true;
  }
  std::vector<Port> ports;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (used[id] || !is_result(graph.nodes[id])) continue;
    for (uint32_t index = 0; index < graph.nodes[id].outputs.size(); ++index) {
      ports.push_back(port_of(graph, {id, index}));
    }
  }
  return ports;
}

Tensor port_tensor(const Graph& graph, const Port& port) {
  const Tensor& inferred = tensor_at(graph, port.endpoint);
  Tensor tensor = port.declared;
  if (!tensor.dtype.known()) tensor.dtype = inferred.dtype;
  if (!tensor.shape.ranked()) {
    tensor.shape = inferred.shape;
  } else if (!conflict(tensor.shape, inferred.shape)) {
    std::vector<Dim> dims = tensor.shape.dims();
    for (int64_t axis = 0; axis < tensor.shape.rank(); ++axis) {
      if (!dims[axis].known()) dims[axis] = inferred.shape[axis];
    }
    tensor.shape = Shape(std::move(dims));
  }
  return tensor;
}

std::vector<std::vector<const Result*>> findings_by_node(const Graph& graph,
                                                         std::span<const Result> results) {
  std::vector<std::vector<const Result*>> by_node(graph.nodes.size());
  if (results.empty()) return by_node;
  NodesByPlace places;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) places.emplace(graph.nodes[id].at, id);
  for (const Result& result : results) {
    std::vector<NodeId> nodes = nodes_at(graph, places, result.at, result.owner);
    for (const Note& note : result.notes) {
      if (nodes.empty()) nodes = nodes_at(graph, places, note.at, result.owner);
    }
    for (const NodeId id : nodes) by_node[id].push_back(&result);
  }
  return by_node;
}

}  // namespace graphlint::report
