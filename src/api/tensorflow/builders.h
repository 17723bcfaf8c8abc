// Graphs that are put together node by node, by any of TensorFlow's APIs.
//
// A node that is not yet in a graph is a record, whichever builder holds it, a NodeDef too:
//   op, name, device   strings
//   inputs             a list of Outputs, of names such as "x:1" or "^x", or of lists of either
//   controls           a list of Operations
//   attrs              a record of plain values, which the op's signature gives their meaning
#pragma once

#include "api/tensorflow/protos.h"

namespace graphlint::api {

inline constexpr std::string_view kNodeDraft = "node draft";
inline constexpr std::string_view kAttributeMap = "attribute map";

/// What a `tensorflow::Graph*` or a `TF_Graph*` points to.
class GraphHandle : public interp::Handle {
 public:
  explicit GraphHandle(std::shared_ptr<Workshop> workshop) : workshop(std::move(workshop)) {}

  bool same(const Handle& other) const override;
  void escape(const Origin& why) const override { workshop->open(why); }
  bool is_permanent() const override { return true; }

  const std::shared_ptr<Workshop> workshop;
  /// Set once a SavedModel is loaded into it.
  mutable std::shared_ptr<const MetaGraph> meta_graph;
};

Value start_draft(Call& call, const Value& op, const Value& name);
/// Each changes the draft at `address`.
void add_to_draft(Machine& machine, const Value& address, std::string_view list, const Value& item);
void set_draft_attribute(Machine& machine, const Value& address, const Value& name,
                         const Value& value);

struct Finished {
  /// A pointer to its Operation, as `Node*` and `TF_Operation*` are.
  Value node;
  Condition succeeded = kAlways;
};
/// Adds the draft to the graph that `graph` points to.
Finished finish_draft(Call& call, World& world, const Value& draft, const Value& graph);

/// The GraphDef with one more part: another GraphDef, or a draft.
Value extended(const Value& graph_def, const Value& part);
/// A GraphDefHandle for a GraphDef in any form; else a value that says why it is unknown.
Value settle_graph_def(Call& call, World& world, const Value& graph_def);
/// Adds the GraphDef's nodes. If it or the prefix is unknown, the graph becomes open.
void import_into(Call& call, World& world, Workshop& workshop, const Value& graph_def,
                 const Text& prefix);

}  // namespace graphlint::api
