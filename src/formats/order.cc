#include "formats/order.h"

#include <algorithm>
#include <span>

#include "formats/file.h"

namespace graphlint::formats {
namespace {

// Enough of a cycle to find it by.
constexpr size_t kMaxNamedNodes = 6;

/// A node being visited, and how many of its inputs have been.
struct Visit {
  NodeId node = 0;
  size_t next = 0;
};

bool is_back_edge(const Node& from, const Node& to) {
  return (from.op == "NextIteration" || from.op == "RefNextIteration") &&
         (to.op == "Merge" || to.op == "RefMerge");
}

llvm::Error cycle_error(const Graph& graph, std::span<const Visit> path, NodeId repeated) {
  const std::span cycle(std::ranges::find(path, repeated, &Visit::node), path.end());
  std::string chain;
  for (const Visit& visit : cycle.first(std::min(cycle.size(), kMaxNamedNodes))) {
    chain += format("'{}' needs ", graph.nodes[visit.node].name);
  }
  if (cycle.size() > kMaxNamedNodes) chain += "... ";
  const Node& node = graph.nodes[repeated];
  return fail(ReadError::Kind::BadGraph, node.at, "has a cycle: {}'{}'", chain, node.name);
}

llvm::Expected<std::vector<NodeId>> dependency_order(const Graph& graph) {
  enum class Mark : uint8_t { New, Open, Done };
  std::vector<Mark> marks(graph.nodes.size());
  std::vector<NodeId> order;
  std::vector<Visit> path;
  const auto open = [&](NodeId id) {
    if (marks[id] != Mark::New) return;
    marks[id] = Mark::Open;
    path.push_back({id});
  };
  for (NodeId root = 0; root < graph.nodes.size(); ++root) {
    for (open(root); !path.empty();) {
      const auto [id, next] = path.back();
      const Node& node = graph.nodes[id];
      if (next == node.inputs.size() + node.control_inputs.size()) {
        marks[id] = Mark::Done;
        order.push_back(id);
        path.pop_back();
        continue;
      }
      ++path.back().next;
      const NodeId source = next < node.inputs.size()
                                ? node.inputs[next].source.node
                                : node.control_inputs[next - node.inputs.size()];
      if (is_back_edge(graph.nodes[source], node)) continue;
      if (marks[source] == Mark::Open) return cycle_error(graph, path, source);
      open(source);
    }
  }
  return order;
}

}  // namespace

llvm::Error sort_nodes(Graph& graph) {
  auto order = dependency_order(graph);
  if (!order) return order.takeError();
  if (std::ranges::is_sorted(*order)) return llvm::Error::success();

  std::vector<NodeId> new_id(order->size());
  std::vector<Node> sorted;
  sorted.reserve(order->size());
  for (const NodeId id : *order) {
    new_id[id] = sorted.size();
    sorted.push_back(std::move(graph.nodes[id]));
  }
  for (Node& node : sorted) {
    for (Input& input : node.inputs) input.source.node = new_id[input.source.node];
    for (NodeId& control : node.control_inputs) control = new_id[control];
  }
  for (std::vector<Port>* ports : {&graph.inputs, &graph.outputs}) {
    for (Port& port : *ports) port.endpoint.node = new_id[port.endpoint.node];
  }
  graph.nodes = std::move(sorted);
  return llvm::Error::success();
}

}  // namespace graphlint::formats
