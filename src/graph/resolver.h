// Turns what a program names into an endpoint, a doubt or a finding.
#pragma once

#include "graph/engine.h"
#include "graph/names.h"

namespace graphlint::graph {

struct Resolver {
  using Role = sites::UnknownName::Role;

  /// Gives an Endpoint that the graph has, an Unknown with its doubt, or a Faulty. An Endpoint's
  /// `name` is what a message should call it.
  Reference resolve(const Reference& reference, Role role, Findings& findings) const;

  const Engine& engine;
  const Graph& graph;
  const Names& names;
  /// Later nodes are not part of the session.
  size_t node_count = 0;
  const MetaGraph* meta_graph = nullptr;
  Location at;

 private:
  Reference find_node(const Reference& reference, Role role, Findings& findings) const;
  Reference find_port(const Reference& reference, Role role, Findings& findings) const;
};

}  // namespace graphlint::graph
