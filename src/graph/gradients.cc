// AddSymbolicGradients: the shapes that it gives, and the graphs that it refuses.
#include <llvm/ADT/STLExtras.h>

#include "graph/engine.h"
#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

/// Gradient functions send nothing back along integers, such as shapes and indices.
bool carries_gradient(const Tensor& tensor) {
  const DType dtype = tensor.dtype.value;
  return is_floating(dtype) || dtype == DType::Complex64 || dtype == DType::Complex128 ||
         dtype == DType::Resource;
}

/// The nodes that are marked, and all that read one of them.
std::vector<bool> descendants(const Graph& graph, const std::vector<Endpoint>& sources) {
  std::vector<bool> marked(graph.nodes.size());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    marked[id] = llvm::any_of(graph.nodes[id].inputs, [&](const Input& input) {
      return marked[input.source.node] || llvm::binary_search(sources, input.source);
    });
  }
  return marked;
}

/// The sinks, and what they read through the nodes and edges that `passes` lets through.
template <typename Passes>
std::vector<bool> ancestors(const Graph& graph, const std::vector<Endpoint>& sinks, Passes passes) {
  std::vector<bool> marked(graph.nodes.size());
  std::vector<NodeId> pending;
  const auto mark = [&](NodeId id) {
    if (!marked[id]) pending.push_back(id);
    marked[id] = true;
  };
  for (const Endpoint sink : sinks) mark(sink.node);
  while (!pending.empty()) {
    const Node& node = graph.nodes[pending.back()];
    pending.pop_back();
    for (const Input& input : node.inputs) {
      if (passes(node, input.source)) mark(input.source.node);
    }
  }
  return marked;
}

/// The first input that no output is computed from, if that is proved.
const Node* find_unreached(const Graph& graph, const std::vector<Endpoint>& outputs,
                           const std::vector<Endpoint>& inputs) {
  const std::vector<bool> reached = ancestors(graph, outputs, [](auto&&...) { return true; });
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (reached[id] && graph.nodes[id].op == kUnknownOp) return nullptr;
  }
  for (const Endpoint input : inputs) {
    const Node& node = graph.nodes[input.node];
    if (!reached[input.node] && !is_own_op(node)) return &node;
  }
  return nullptr;
}

}  // namespace

Gradients Engine::add_gradients(Graph& graph, const std::vector<Endpoint>& outputs,
                                const std::vector<Endpoint>& inputs, const Location& at,
                                Findings& findings,
                                const std::vector<std::string>& registered_ops) const {
  const auto gradient_of = [&](const Node& node) {
    const OpSpec* spec = operations_.spec(graph, node.op);
    if (!spec) return OpSpec::Gradient::NotNeeded;
    return llvm::is_contained(registered_ops, node.op) ? OpSpec::Gradient::Defined : spec->gradient;
  };
  const auto is_spoiled = [&](Endpoint endpoint) { return is_poisoned(graph[endpoint]); };

  Gradients gradients;
  if (llvm::any_of(outputs, is_spoiled) || llvm::any_of(inputs, is_spoiled)) {
    gradients.fails = true;
  } else if (const Node* unreached =
                 outputs.empty() ? nullptr : find_unreached(graph, outputs, inputs)) {
    gradients.fails = check(sites::UnreachedInput{at, *unreached}, findings);
  } else {
    std::vector<Endpoint> sorted = inputs;
    llvm::sort(sorted);
    const std::vector<bool> is_below_input = descendants(graph, sorted);
    const std::vector<bool> gets_gradient =
        ancestors(graph, outputs, [&](const Node& node, Endpoint source) {
          return gradient_of(node) == OpSpec::Gradient::Defined && carries_gradient(graph[source]);
        });
    for (NodeId id = graph.nodes.size(); id-- > 0;) {
      const Node& node = graph.nodes[id];
      if (is_below_input[id] && gets_gradient[id] &&
          gradient_of(node) == OpSpec::Gradient::Missing) {
        gradients.fails |= check(sites::MissingGradient{at, node}, findings);
      }
    }
  }

  for (const Endpoint input : inputs) {
    if (gradients.fails) {
      gradients.endpoints.push_back(add_unknown(graph, poisoned_tensor(), at));
      continue;
    }
    Node node = {
        .op = std::string(kGradientOp), .inputs = {{input}}, .at = at, .from_source = true};
    for (const Endpoint output : outputs) node.inputs.push_back({output});
    gradients.endpoints.push_back({add(graph, std::move(node), findings)});
  }
  return gradients;
}

}  // namespace graphlint::graph
