// The Scope, through which ops are added to a graph.
#pragma once

#include <tensorflow/cc/framework/ops.h>

// The real header brings these in, but Scope needs nothing of them.
#ifndef GRAPHLINT_LEAN
#include <absl/container/flat_hash_map.h>
#include <absl/memory/memory.h>
#include <tensorflow/core/platform/env.h>
#include <tensorflow/core/protobuf/config.pb.h>
#endif

namespace tensorflow {

struct CompositeOpScopes;

class Scope {
 public:
  Scope(const Scope& other);
  Scope& operator=(const Scope& other);
  ~Scope();
  static Scope NewRootScope();
  static Scope DisabledShapeInferenceScope();

  Scope NewSubScope(const string& name) const;
  template <typename... Fragments>
  Scope WithOpName(Fragments... fragments) const;
  Scope WithControlDependencies(absl::Span<const Operation> dependencies) const;
  Scope WithControlDependencies(const Output& dependency) const;
  Scope WithNoControlDependencies() const;
  Scope WithDevice(const string& device) const;
  Scope WithAssignedDevice(const string& device) const;
  Scope WithXlaCluster(const string& cluster) const;
  Scope WithKernelLabel(const string& label) const;
  Scope ColocateWith(const Operation& op) const;
  Scope ColocateWith(const Output& output) const;
  Scope ClearColocation() const;
  Scope ExitOnError() const;
  CompositeOpScopes GetCompositeOpScopes(const string& name) const;

  bool ok() const;
  Status status() const;
  Graph* graph() const;
#ifndef GRAPHLINT_LEAN
  std::shared_ptr<Graph> graph_as_shared_ptr() const;
#endif
  Status ToGraphDef(GraphDef* graph_def, bool include_debug_info = false) const;
  Status ToGraph(Graph* graph, GraphConstructorOptions options = GraphConstructorOptions()) const;
  const std::vector<Operation>& control_deps() const;

  string GetUniqueNameForOp(const string& default_name) const;
  void UpdateStatus(const Status& status) const;
  void UpdateBuilder(NodeBuilder* builder) const;
  Status DoShapeInference(Node* node) const;
};

struct CompositeOpScopes {
  Scope child;
  Scope last;
};

}  // namespace tensorflow
