// TensorFlow's Graph, and the builders that add nodes to it by hand.
#pragma once

#include <tensorflow/core/framework/graph.pb.h>
#include <tensorflow/core/framework/tensor.h>

namespace tensorflow {

class OpRegistryInterface {};

class OpRegistry : public OpRegistryInterface {
 public:
  static OpRegistry* Global();
  void Export(bool include_internal, OpList* ops) const;
  Status LookUpOpDef(const string& name, const OpDef** op) const;
};

class AttrSlice {
 public:
  AttrSlice(const NodeDef& node);
  const AttrValue* Find(StringPiece name) const;
};

template <typename T>
Status GetNodeAttr(const AttrSlice& attributes, StringPiece name, T* value);
template <typename T>
void SetAttrValue(const T& value, AttrValue* out);
template <typename T>
void AddNodeAttr(StringPiece name, T&& value, NodeDef* node);
string SummarizeNodeDef(const NodeDef& node);
string SummarizeGraphDef(const GraphDef& graph);

class Node {
 public:
  int id() const;
  const string& name() const;
  const string& type_string() const;
  const NodeDef& def() const;
  AttrSlice attrs() const;
  int32 num_inputs() const;
  int32 num_outputs() const;
  DataType input_type(int32 index) const;
  DataType output_type(int32 index) const;
  const string& requested_device() const;
  bool IsOp() const;
  string DebugString() const;
  void set_name(string name);
  void set_requested_device(const string& device);
  template <typename T>
  void AddAttr(const string& name, const T& value);
};

class Edge;

class Graph {
 public:
  explicit Graph(const OpRegistryInterface* registry);
  int num_nodes() const;
  int num_op_nodes() const;
  absl::Span<Node* const> nodes() const;
  absl::Span<Node* const> op_nodes() const;
  Node* FindNodeId(int id) const;
  string NewName(StringPiece prefix);
  Node* AddNode(NodeDef node, Status* status);
  void RemoveNode(Node* node);
  const Edge* AddEdge(Node* source, int output, Node* target, int input);
  const Edge* AddControlEdge(Node* source, Node* target, bool allow_duplicates = false);
  Status UpdateEdge(Node* source, int output, Node* target, int input);
  void ToGraphDef(GraphDef* graph_def) const;
};

struct GraphConstructorOptions {
  GraphConstructorOptions();
  bool allow_internal_ops;
};

struct ImportGraphDefOptions {
  ImportGraphDefOptions();
  string prefix;
};

class ShapeRefiner;
struct ImportGraphDefResults;
Status ConvertGraphDefToGraph(const GraphConstructorOptions& options, const GraphDef& graph_def,
                              Graph* graph);
Status ImportGraphDef(const ImportGraphDefOptions& options, const GraphDef& graph_def, Graph* graph,
                      ShapeRefiner* refiner, ImportGraphDefResults* results = nullptr);

struct NodeDebugInfo;

class NodeDefBuilder {
 public:
  struct NodeOut {
    NodeOut();
    NodeOut(StringPiece node, int index, DataType dtype);
  };

  NodeDefBuilder(StringPiece name, StringPiece op,
                 const OpRegistryInterface* registry = OpRegistry::Global(),
                 const NodeDebugInfo* debug = nullptr);
  NodeDefBuilder& Input(StringPiece node, int index, DataType dtype);
  NodeDefBuilder& Input(const NodeOut& source);
  NodeDefBuilder& Input(absl::Span<const NodeOut> sources);
  NodeDefBuilder& ControlInput(StringPiece node);
  NodeDefBuilder& Device(StringPiece device);
  template <typename T>
  NodeDefBuilder& Attr(StringPiece name, const T& value);
  template <typename T>
  NodeDefBuilder& Attr(StringPiece name, std::initializer_list<T> values);
  Status Finalize(NodeDef* node, bool consume = false);
};

class NodeBuilder {
 public:
  struct NodeOut {
    NodeOut();
    NodeOut(Node* node, int32_t index = 0);
    NodeOut(StringPiece name, int32_t index, DataType dtype);
    Node* node;
    int32 index;
  };

  NodeBuilder(StringPiece name, StringPiece op,
              const OpRegistryInterface* registry = OpRegistry::Global(),
              const NodeDebugInfo* debug = nullptr);
  NodeBuilder& Input(Node* source, int index = 0);
  NodeBuilder& Input(NodeOut source);
  NodeBuilder& Input(absl::Span<const NodeOut> sources);
  NodeBuilder& ControlInput(Node* source);
  NodeBuilder& ControlInputs(absl::Span<Node* const> sources);
  NodeBuilder& Device(StringPiece device);
  template <typename T>
  NodeBuilder& Attr(StringPiece name, T&& value);
  template <typename T>
  NodeBuilder& Attr(StringPiece name, std::initializer_list<T> values);
  Status Finalize(Graph* graph, Node** created, bool consume = false);
  StatusOr<Node*> Finalize(Graph* graph, bool consume = false);
};

}  // namespace tensorflow
