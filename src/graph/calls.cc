// The part of an Evaluation that follows function calls, If, Case and While.
#include <algorithm>

#include "graph/evaluation.h"
#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

// Each level takes a few frames of our own stack. Keras nests about a dozen.
constexpr int kMaxCallDepth = 64;
// Functions that each call the next twice unfold to an exponential size. This many nodes take a
// few seconds, and the largest exports hold a tenth as many.
constexpr size_t kMaxNodesCalled = 1'000'000;

/// The value of a scalar predicate or index. Any other shape counts by being empty or not.
std::optional<int64_t> decided(const Tensor& tensor) {
  const bool is_scalar = tensor.shape.ranked() && tensor.shape.rank() == 0;
  return is_scalar ? lone_integer(tensor).constant() : std::nullopt;
}

}  // namespace

Evaluation::Results Evaluation::call(const Visit& visit, const FunctionRef* function,
                                     std::span<const Tensor> arguments, Need need) {
  if (!function || !function->body || function->body->inputs.size() != arguments.size()) return {};
  const Graph& body = *function->body;
  if (depth_ >= kMaxCallDepth || walk_.nodes_called > kMaxNodesCalled) return {};
  walk_.nodes_called += body.nodes.size() + 1;

  Evaluation inner(walk_, body, visit.outermost, depth_ + 1);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Port& port = body.inputs[i];
    Tensor argument = arguments[i];
    if (!argument.dtype.known()) argument.dtype = port.declared.dtype;
    if (argument.name.empty()) argument.name = port.name;
    inner.feed(port.endpoint, std::move(argument));
  }
  std::vector<Plan::Root> roots;
  for (const Port& port : body.outputs) {
    if (!inner.is_fed(port.endpoint)) roots.push_back({port.endpoint.node, need});
  }
  for (NodeId id = 0; id < body.nodes.size(); ++id) {
    if (has_effect(walk_.operations, body, body.nodes[id])) roots.push_back({id, need});
  }
  inner.run(
      Plan(walk_.operations, body, roots, [&](Endpoint at) { return inner.is_fed(at); }).needs);

  std::vector<Tensor> results;
  for (const Port& port : body.outputs) {
    Tensor& result = results.emplace_back(inner.value(port.endpoint));
    if (!result.dtype.known()) result.dtype = port.declared.dtype;
  }
  return results;
}

Evaluation::Results Evaluation::call_branch(const Visit& visit,
                                            const std::vector<const FunctionRef*>& branches,
                                            std::optional<int64_t> taken) {
  const std::span<const Tensor> arguments = visit.inputs.subspan(1);
  if (taken && !branches.empty()) {
    const bool is_listed = *taken >= 0 && *taken < std::ssize(branches);
    return call(visit, is_listed ? branches[*taken] : branches.back(), arguments, visit.need);
  }
  Results joined;
  for (const FunctionRef* branch : branches) {
    Results results = call(visit, branch, arguments, Need::Maybe);
    if (!results || (joined && joined->size() != results->size())) return {};
    for (size_t i = 0; joined && i < results->size(); ++i) {
      (*results)[i] = join_values((*joined)[i], (*results)[i]);
    }
    joined = std::move(results);
  }
  return joined;
}

Evaluation::Results Evaluation::call_loop(const Visit& visit) {
  std::vector<Tensor> carried(visit.inputs.begin(), visit.inputs.end());
  const Results first_test =
      call(visit, attribute_of<FunctionRef>(visit.node, "cond"), carried, visit.need);
  if (!first_test || first_test->size() != 1) return {};
  const std::optional<int64_t> enters = decided(first_test->front());
  if (enters == 0) return carried;

  for (int turn = 0; turn < kMaxLoopTurns; ++turn) {
    const Need need = turn == 0 && enters ? visit.need : Need::Maybe;
    const Results next = call(visit, attribute_of<FunctionRef>(visit.node, "body"), carried, need);
    if (!next || next->size() != carried.size()) return {};
    if (std::any_of(next->begin(), next->end(), is_poisoned)) {
      return std::vector<Tensor>(carried.size(), poisoned_tensor());
    }
    bool is_stable = true;
    for (size_t i = 0; i < carried.size(); ++i) is_stable &= !widen(carried[i], (*next)[i]);
    if (is_stable) return carried;
  }
  return {};
}

Evaluation::Results Evaluation::follow_call(const Visit& visit) {
  const Node& node = visit.node;
  std::string_view op = node.op;
  if (op == "PartitionedCall" || op == "StatefulPartitionedCall") {
    return call(visit, attribute_of<FunctionRef>(node, "f"), visit.inputs, visit.need);
  }
  if (graph_.dialect != Dialect::TensorFlow || visit.inputs.empty()) return {};
  if (op.starts_with("Stateless")) op.remove_prefix(std::string_view("Stateless").size());

  Results results;
  const std::optional<int64_t> choice = decided(visit.inputs.front());
  if (op == "While") {
    results = call_loop(visit);
  } else if (op == "If") {
    // Any number but 0 is true, and an index that is not listed takes the last branch.
    results = call_branch(visit,
                          {attribute_of<FunctionRef>(node, "else_branch"),
                           attribute_of<FunctionRef>(node, "then_branch")},
                          choice);
  } else if (const auto* list =
                 op == "Case" ? attribute_of<Attribute::List>(node, "branches") : nullptr) {
    std::vector<const FunctionRef*> branches;
    for (const Attribute& item : *list) branches.push_back(std::get_if<FunctionRef>(&item.value));
    results = call_branch(visit, branches, choice);
  }
  if (results) refine_by_attribute(node, "output_shapes", *results);
  return results;
}

}  // namespace graphlint::graph
