// A graph's nodes sorted into their name scopes, and drawn in Graphviz's language.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "report/graphs.h"

namespace graphlint::report {

class Drawing {
 public:
  using ScopeId = uint32_t;
  static constexpr ScopeId kRoot = 0;

  /// "dense/kernel" lies in the scope "dense". A scope holds at least two nodes.
  struct Scope {
    std::string name;
    /// "part 2", where this is only a run of the boxes of the crowded scope `name`.
    std::string part;
    ScopeId parent = kRoot;
    std::vector<ScopeId> scopes;
    std::vector<NodeId> nodes;
    /// With those of its inner scopes.
    size_t node_count = 0;
    NodeId last_node = 0;
    bool is_faulty = false;
  };

  /// A scope of more than `max_boxes` nodes and scopes is cut into parts.
  Drawing(const Graph& graph, std::span<const Result> results, Sources& sources,
          size_t max_boxes = SIZE_MAX);

  const std::vector<Scope>& scopes() const { return scopes_; }
  ScopeId scope_of(NodeId node) const { return scope_of_[node]; }
  const std::vector<const Result*>& findings(NodeId node) const { return findings_[node]; }

  /// Every node, with a frame around each scope. Elements have the ids "n" + NodeId.
  std::string unfolded(std::string_view title) const;
  /// The nodes of `scope`, a box for each scope within it ("s" + ScopeId), and their neighbours.
  std::string folded(ScopeId scope) const;

 private:
  struct Edge {
    Endpoint from;
    NodeId to = 0;
    bool is_control = false;
  };

  void sort_into_scopes();
  void cut_into_parts(ScopeId id, size_t max_boxes);
  /// What stands for `node` where `view` is drawn: itself, or the outermost scope around it that
  /// does not hold `view` as well.
  std::string box_of(NodeId node, ScopeId view) const;
  std::string node_statement(NodeId id, ScopeId within) const;
  std::string scope_statement(ScopeId id, ScopeId within) const;
  std::string edge_statement(const Edge& edge, const std::string& from,
                             const std::string& to) const;
  std::string cluster(ScopeId id) const;
  std::string name_within(const std::string& name, ScopeId scope) const;
  bool holds(ScopeId outer, ScopeId inner) const;

  const Graph& graph_;
  Sources& sources_;
  std::vector<std::vector<const Result*>> findings_;
  std::vector<Scope> scopes_;
  std::vector<ScopeId> scope_of_;
  /// For each scope, the edges that have an end within it. The root has them all.
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace graphlint::report
