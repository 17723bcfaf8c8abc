// The inference of one node: its op's signature, the rules on it, and its shape function.
#pragma once

#include <span>
#include <vector>

#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::graph {

struct NodeResult {
  /// As many as the op has, or as the node came with. Poisoned after an error.
  std::vector<Tensor> outputs;
  /// At most one of the node's own, with its Stage. Its owner is set for a node of a model file.
  Findings findings;
  bool is_known = false;
  bool has_shape_function = false;
  /// Its inputs or attributes do not fit the op's signature, whatever their shapes.
  bool is_malformed = false;
};

/// Const, and safe to share among threads.
class Operations {
 public:
  Operations(Rules rules, ShapeFunctions functions);

  /// Null for an op outside the catalog of the graph's dialect and version.
  const OpSpec* spec(const Graph& graph, std::string_view op) const;

  /// Fills in the default attributes, and those that the inputs decide: N, T. An input that is not
  /// yet in the graph, or has no outputs yet, decides no dtype.
  void complete(const Graph& graph, Node& node) const;

  /// `inputs` have their names set. Poisoned or dead inputs give poisoned or dead outputs and no
  /// finding; but Merge takes the live ones, and while building nothing is dead.
  NodeResult infer(const Graph& graph, const Node& node, std::span<const Tensor> inputs,
                   const Setting& setting = {}) const;

  const ShapeFunctions& shape_functions() const { return functions_; }

 private:
  Rules rules_;
  ShapeFunctions functions_;
};

}  // namespace graphlint::graph
