#include "graph/plan.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace graphlint::graph {
namespace {

constexpr std::string_view kShapeReaders[] = {"OnesLike", "Rank", "Shape",
                                              "ShapeN",   "Size", "ZerosLike"};

Need need_of_inputs(const Node& node) {
  if (node.op == kEitherOp) return Need::Maybe;
  return reads_shape_only(node) ? Need::Shape : Need::Value;
}

}  // namespace

bool reads_shape_only(const Node& node) { return llvm::is_contained(kShapeReaders, node.op); }

bool has_effect(const Operations& operations, const Graph& graph, const Node& node) {
  const OpSpec* spec = operations.spec(graph, node.op);
  return spec && (spec->is_stateful || spec->outputs.empty() ||
                  (!spec->inputs.empty() && spec->inputs.front().is_ref));
}

Plan::Plan(const Operations& operations, const Graph& graph, const std::vector<Root>& roots,
           const std::function<bool(Endpoint)>& is_fed)
    : needs(graph.nodes.size()), needed_by(graph.nodes.size()) {
  // A node is taken up again only when its need grows, so at most three times.
  std::vector<NodeId> pending;
  for (uint32_t root = 0; root < roots.size(); ++root) {
    const auto require = [&](NodeId id, Need need) {
      if (needs[id] >= need) return;
      needs[id] = need;
      needed_by[id] = root;
      pending.push_back(id);
    };
    require(roots[root].node, roots[root].need);
    while (!pending.empty()) {
      const Node& node = graph.nodes[pending.back()];
      const Need need = needs[pending.back()];
      pending.pop_back();
      const Need passed = std::min(need, need_of_inputs(node));
      for (const Input& input : node.inputs) {
        if (!is_fed(input.source)) require(input.source.node, passed);
      }
      for (const NodeId control : node.control_inputs) {
        // Folding a constant loses its control edges to nodes that do nothing.
        const bool is_kept = has_effect(operations, graph, node) ||
                             has_effect(operations, graph, graph.nodes[control]);
        require(control, is_kept ? need : Need::Maybe);
      }
    }
  }
}

}  // namespace graphlint::graph
