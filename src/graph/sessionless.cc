#include "graph/sessionless.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "graph/nodes.h"
#include "graph/variables.h"

namespace graphlint::graph {
namespace {

bool kernel_may_differ(const Operations& operations, const Visit& visit, const NodeResult& built) {
  if (!visit.is_being_built || visit.was_followed || built.outputs.empty()) return false;
  const Tensor& first = built.outputs.front();
  if (visit.inputs.empty()) return first.is_reference && !first.shape.ranked();
  // A builder takes an unknown rank for the one that it wants, and a kernel may allow others.
  const auto is_open = [](const Tensor& input) { return !input.shape.ranked() && !input.doubt; };
  if (is_own_op(visit.node) ||
      (!is_placeholder(visit.node) && llvm::none_of(visit.inputs, is_open))) {
    return false;
  }
  const auto is_confirmed = [](const Tensor& claim, const Tensor& run) {
    return covers(without_symbols(claim.shape), run.shape);
  };
  return !std::ranges::equal(
      built.outputs, operations.infer(visit.graph, visit.node, visit.inputs).outputs, is_confirmed);
}

bool is_refused_by_builder(const Walk& walk, const Graph& graph) {
  return walk.is_static() && !walk.is_built &&
         llvm::any_of(walk.faults, [&](const Walk::Fault& fault) {
           return fault.finding.stage == Stage::Build &&
                  fault.node == &graph.nodes[fault.outermost];
         });
}

}  // namespace

Evaluation evaluate_without_session(Walk& walk, const Graph& graph, const std::vector<Need>& needs,
                                    bool is_restored) {
  Variables variables = {.are_restored = is_restored};
  for (int pass = 1;; ++pass) {
    VariableTracker tracker(walk.operations, graph, variables);
    bool may_differ = false;
    if (walk.mode != Walk::Mode::Load && graph.dialect == Dialect::TensorFlow) {
      walk.observer = [&](const Visit& visit, NodeResult& result) {
        may_differ |= kernel_may_differ(walk.operations, visit, result);
        tracker.excuse_first_assign(visit, result);
        tracker.observe(visit, result);
      };
    }
    Evaluation evaluation(walk, graph);
    evaluation.run(needs);
    walk.observer = nullptr;
    const bool is_settled = variables.are_all_unknown || !(may_differ || tracker.has_widened());
    if (is_settled || is_refused_by_builder(walk, graph)) return evaluation;

    variables.are_all_unknown = pass >= kMaxVariablePasses;
    walk.is_built = true;
    walk.faults.clear();
    walk.fails = false;
    walk.doubt = {};
    walk.nodes_called = 0;
  }
}

}  // namespace graphlint::graph
