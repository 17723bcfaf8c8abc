// A graph that the program is building, and the values that stand for its parts.
#pragma once

#include <memory>
#include <string>

#include "api/world.h"
#include "interp/machine.h"

namespace graphlint::api {

/// Nodes are only ever added, on every arm of every branch, so the interpreter never has to join
/// or undo a graph. Which of them a Run means follows from the Outputs that it is given.
class Workshop : public std::enable_shared_from_this<Workshop> {
 public:
  Workshop(World& world, const interp::Call& call, size_t serial);

  const std::shared_ptr<Graph>& graph() const { return graph_; }
  size_t serial() const { return serial_; }
  /// Holds where no op has failed to be built: `scope.ok()`.
  interp::Condition is_sound() const { return is_sound_; }

  /// Builds the node, reports its faults, and accounts for the call as an op site.
  NodeId add(const interp::Call& call, Node node);
  /// From here on, the scope is sound only if the attempt has succeeded.
  void depend_on(interp::Machine& machine, interp::Condition succeeded);
  /// The value of an Output or Operation of this graph.
  interp::Value output(Endpoint endpoint, Origin origin = {});
  /// The endpoint that an Output stands for, or a stand-in where it is not one of this graph's.
  Endpoint endpoint_of(const interp::Value& output, const Location& at);

  /// What TensorFlow makes of an unassigned Output as an input: an empty float tensor. The node
  /// that takes it reports `findings`, as errors if it refuses that tensor and else as warnings.
  Endpoint unset_input(Findings findings, const Location& at);

  /// Where several nodes have this name, each on its own arm of a branch: the id of the one that is
  /// meant here, which may be a choice. Else nothing.
  interp::Value namesake(interp::Machine& machine, std::string_view name, size_t node_count) const;

  /// It may from now on hold nodes that we have not seen.
  void open(const Origin& why);

  /// A bare tensorflow::Graph, or a Scope that is told to, checks only the signatures of its nodes.
  /// Their other faults are left to a Run that needs them.
  void skip_shape_inference() { infers_shapes_ = false; }

  void note_run(bool is_fully_known);
  /// No Run has shown which of its nodes run, so a kernel's fault in any of them is reported.
  bool holds_unjudged_faults() const { return !was_run_ && is_plain_ && infers_shapes_; }

 private:
  void blame_unset_inputs(Node& node, Findings& findings);

  World& world_;
  size_t serial_;
  std::shared_ptr<Graph> graph_;
  interp::Condition is_sound_ = interp::kAlways;
  std::multimap<std::string, std::pair<NodeId, interp::Condition>, std::less<>> built_on_;
  std::map<NodeId, Findings> unset_inputs_;
  bool infers_shapes_ = true;
  bool was_run_ = false;
  size_t nodes_at_last_run_ = 0;
  /// The sum of the graph's sizes at each Run that found it grown.
  size_t nodes_rerun_ = 0;
  /// Each node was built for certain, from values that were not guessed.
  bool is_plain_ = true;
};

/// An Output, an Operation or a Node, in any API.
class OutputHandle : public interp::Handle {
 public:
  OutputHandle(std::shared_ptr<Workshop> workshop, Endpoint endpoint)
      : workshop(std::move(workshop)), endpoint(endpoint) {}

  const Node& node() const { return workshop->graph()->nodes[endpoint.node]; }
  /// Null for a node that has no such output.
  const Tensor* tensor() const;

  bool same(const Handle& other) const override;
  std::string key() const override;
  std::shared_ptr<const Handle> blur(const Handle& other, const Origin& why,
                                     bool in_loop) const override;

  const std::shared_ptr<Workshop> workshop;
  const Endpoint endpoint;
};

/// The kind of Record that an Output holds until it is assigned.
inline constexpr std::string_view kUnsetOutput = "unset output";

/// The variable or parameter that a value was last given to, if any.
std::string variable_of(const interp::Value& value);
/// Why the value is unknown: the doubt that it carries, or else `reason` at `at`.
Origin doubt_about(const interp::Value& value, const Location& at, std::string_view reason);

}  // namespace graphlint::api
