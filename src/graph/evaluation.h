// Infers the nodes of one graph in order, from what is fed, and through the functions that it
// calls.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "graph/plan.h"

namespace graphlint::graph {

// In a loop, a value loses its elements, then its sizes, then its rank. The other turns are for
// values that hand a change on to each other.
inline constexpr int kMaxLoopTurns = 6;

/// One node, as it is inferred.
struct Visit {
  const Graph& graph;
  NodeId id = 0;
  const Node& node;
  std::span<const Tensor> inputs;
  /// At most Maybe behind a branch that is not decided.
  Need need = Need::Value;
  /// The node of the outermost graph that this is, or is called from.
  NodeId outermost = 0;
  /// It is inferred as TensorFlow's builder sees it, and not as its kernel does.
  bool is_being_built = false;
  /// It is a call, and the nodes of its function have been visited.
  bool was_followed = false;
};

/// What an outermost evaluation shares with those of the functions that it calls.
struct Walk {
  struct Fault {
    Finding finding;
    const Node* node = nullptr;
    NodeId outermost = 0;
  };

  enum class Mode : uint8_t {
    Load,    ///< A file's graph, before anything is fed.
    Import,  ///< The same, where a Build fault is refused even on a branch that is never taken.
    Run,     ///< All that is fed is known.
    AnyRun,  ///< More may be fed than is known.
  };

  const Operations& operations;
  Mode mode = Mode::Run;
  /// The builder has taken a file's graph already, so only the kernels are left to ask.
  bool is_built = false;
  /// Sees each node that is neither dead nor poisoned, and may change its result.
  std::function<void(const Visit&, NodeResult&)> observer;

  std::vector<Fault> faults;
  /// Also by a fault that was reported before.
  bool fails = false;
  /// The first place where something needed was lost to us.
  Origin doubt;
  size_t nodes_called = 0;

  bool is_static() const { return mode == Mode::Load || mode == Mode::Import; }
};

class Evaluation {
 public:
  /// Of an outermost graph.
  Evaluation(Walk& walk, const Graph& graph) : Evaluation(walk, graph, std::nullopt, 0) {}

  void feed(Endpoint endpoint, Tensor value) { fed_.emplace(endpoint, std::move(value)); }
  bool is_fed(Endpoint endpoint) const { return fed_.contains(endpoint); }

  /// Takes the need of each node.
  void run(const std::vector<Need>& needs);

  Tensor value(Endpoint endpoint) const;
  const std::vector<Tensor>& outputs(NodeId id) const { return states_[id].outputs; }
  /// Why the node was not fully checked, if it was not.
  const Origin& doubt(NodeId id) const { return states_[id].doubt; }

 private:
  struct State {
    std::vector<Tensor> outputs;
    Origin doubt;
    /// How many undecided Switches it lies behind.
    uint32_t branches = 0;
    bool is_dead = false;
  };

  Evaluation(Walk& walk, const Graph& graph, std::optional<NodeId> caller, int depth)
      : walk_(walk), graph_(graph), states_(graph.nodes.size()), caller_(caller), depth_(depth) {}

  void step(NodeId id, Need need);
  std::vector<Tensor> inputs_of(NodeId id);
  bool widen_back_edges(bool gives_up);
  void place_among_branches(NodeId id, std::span<const Tensor> inputs);
  NodeResult infer(Visit& visit);
  void keep_faults(const Visit& visit, NodeResult& result);
  bool was_reported_when_built(const Node& node) const;

  // In calls.cc. Each gives nothing for what it cannot follow.
  using Results = std::optional<std::vector<Tensor>>;
  Results follow_call(const Visit& visit);
  Results call(const Visit& visit, const FunctionRef* function, std::span<const Tensor> arguments,
               Need need);
  Results call_branch(const Visit& visit, const std::vector<const FunctionRef*>& branches,
                      std::optional<int64_t> taken);
  Results call_loop(const Visit& visit);

  Walk& walk_;
  const Graph& graph_;
  std::vector<State> states_;
  std::map<Endpoint, Tensor> fed_;
  /// What the back edges of v1 loops are taken to bring.
  std::map<Endpoint, Tensor> back_edges_;
  std::optional<NodeId> caller_;
  int depth_ = 0;
};

/// What is true of both, also of two lists or handles that differ only in their elements.
Tensor join_values(const Tensor& a, const Tensor& b);
/// Joins `next` into `value`. True if `value` lost something by it.
bool widen(Tensor& value, const Tensor& next);
/// After a fault that may never be met, what follows is checked as if on an unknown value.
void revive(std::vector<Tensor>& outputs);
/// The inputs of a node as they were when it was built, under the names that messages use.
std::vector<Tensor> inputs_as_built(const Graph& graph, const Node& node);
/// The outputs of an Either, or those that another of our own ops was built with.
NodeResult infer_own_op(const Node& node, std::span<const Tensor> inputs);

}  // namespace graphlint::graph
