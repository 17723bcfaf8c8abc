// The oldest way to build a graph in C++.
#pragma once

#include <tensorflow/core/graph/graph.h>

namespace tensorflow {

class GraphDefBuilder {
 public:
  class Options {
   public:
    Options WithName(StringPiece name) const;
    Options WithDevice(StringPiece device) const;
    Options WithControlInput(Node* source) const;
    template <typename T>
    Options WithAttr(StringPiece name, T&& value) const;
    template <typename T>
    Options WithAttr(StringPiece name, std::initializer_list<T> values) const;
    bool HaveError() const;
    string GetNameForOp(StringPiece op) const;
    Node* FinalizeBuilder(NodeBuilder* builder) const;
    const OpRegistryInterface* op_registry() const;
  };
  enum TestFailImmediatelyType { kFailImmediately };

  explicit GraphDefBuilder(const OpRegistryInterface* registry = OpRegistry::Global());
  explicit GraphDefBuilder(TestFailImmediatelyType,
                           const OpRegistryInterface* registry = OpRegistry::Global());
  const Options& opts() const;
  Status ToGraphDef(GraphDef* graph_def) const;
};

namespace ops {
using NodeOut = NodeBuilder::NodeOut;
Node* SourceOp(const string& op, const GraphDefBuilder::Options& options);
Node* UnaryOp(const string& op, NodeOut input, const GraphDefBuilder::Options& options);
Node* BinaryOp(const string& op, NodeOut a, NodeOut b, const GraphDefBuilder::Options& options);
Node* TernaryOp(const string& op, NodeOut a, NodeOut b, NodeOut c,
                const GraphDefBuilder::Options& options);
}  // namespace ops

}  // namespace tensorflow
