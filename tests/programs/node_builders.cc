// Nodes that are built by hand, and graphs that are put together from parts.
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/framework/grad_op_registry.h"
#include "tensorflow/cc/framework/gradients.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/core/framework/node_def_builder.h"
#include "tensorflow/core/graph/node_builder.h"
#include "tensorflow/core/public/session.h"

using namespace tensorflow;

REGISTER_NO_GRADIENT_OP("Rint");

GraphDef Flowers() {
  GraphDef graph;
  TF_CHECK_OK(ReadBinaryProto(Env::Default(),
                              "fixtures/cases/load/frozen-image-classifier/data/flowers_frozen.pb",
                              &graph));
  for (int i = 0; i < graph.node_size(); ++i) graph.mutable_node(i)->clear_device();
  return graph;
}

void BuildsInAScope() {
  Scope root = Scope::NewRootScope();
  auto x = ops::Const(root, 1.f, {2, 3});
  Node* product;
  NodeBuilder builder(root.GetUniqueNameForOp("Product"), "MatMul");
  builder.Input(ops::AsNodeOut(root, x)).Input(x.node()).Attr("transpose_b", true);
  root.UpdateBuilder(&builder);
  root.UpdateStatus(builder.Finalize(root.graph(), &product));
  ops::Add(root, Output(product), x);  // error: op-shape [2, 2]
}

// Finalize looks at neither shapes nor values, so a graph that is only looked at has no fault.
void BuildsABareGraph() {
  Graph graph(OpRegistry::Global());
  Node *x, *y;
  TF_CHECK_OK(NodeBuilder("x", "Const")
                  .Attr("dtype", DT_FLOAT)
                  .Attr("value", Tensor(DT_INT32, {2, 3}))
                  .Finalize(&graph, &x));
  NodeBuilder input("input", "Placeholder");
  TF_CHECK_OK(input.Attr("dtype", DT_FLOAT).Attr("shape", TensorShape({2})).Finalize(&graph, &x));
  TF_CHECK_OK(NodeBuilder("y", "MatMul").Input(x).Input(x).Finalize(&graph, &y));
  TF_CHECK_OK(NodeBuilder("z", "LogicalNot").Input(x).Finalize(&graph, &y));  // error: op-dtype
}

// Without shape inference, only a Run that needs the node meets its fault.
void RunsAGraphThatWasNotInferred() {
  Scope root = Scope::DisabledShapeInferenceScope();
  auto x = ops::Const(root, 1.f, {2, 3});
  ops::MatMul(root, x, 1.f);
  auto needed = ops::MatMul(root, x, x);  // error: op-shape
  std::vector<Tensor> out;
  TF_CHECK_OK(ClientSession(root).Run({needed}, &out));
}

void AddsAHeadToALoadedGraph() {
  GraphDef graph = Flowers();
  TF_CHECK_OK(NodeDefBuilder("sure", "Max")
                  .Input("head/probabilities", 0, DT_FLOAT)
                  .Input("axis", 0, DT_INT32)
                  .Finalize(graph.add_node()));
  NodeDef* axis = graph.add_node();
  axis->set_name("axis");
  axis->set_op("Placeholder");
  (*axis->mutable_attr())["dtype"].set_type(DT_INT32);

  std::unique_ptr<Session> session(NewSession({}));
  TF_CHECK_OK(session->Create(graph));
  std::vector<Tensor> outputs;
  const Tensor image(DT_FLOAT, {1, 16, 16, 3});
  TF_CHECK_OK(session->Run({{"image", image}, {"axis", Tensor(1)}}, {"sure"}, {}, &outputs));
  outputs[0].matrix<float>();  // error: tensor-rank [1]
}

void MergesAndExtends() {
  Scope root = Scope::NewRootScope();
  ops::Const(root.WithOpName("blank"), 0.f, {1, 16, 16, 3});
  GraphDef built;
  TF_CHECK_OK(root.ToGraphDef(&built));
  built.MergeFrom(Flowers());
  std::unique_ptr<Session> session(NewSession({}));
  TF_CHECK_OK(session->Create(built));

  GraphDef more;
  TF_CHECK_OK(NodeDefBuilder("dark", "Neg").Input("blank", 0, DT_FLOAT).Finalize(more.add_node()));
  TF_CHECK_OK(session->Extend(more));
  std::vector<Tensor> outputs;
  TF_CHECK_OK(session->Run({}, {"dark"}, {}, &outputs));
  TF_CHECK_OK(session->Run({{"image", outputs[0]}}, {"head/label"}, {}, &outputs));
  TF_CHECK_OK(session->Run({}, {"darc"}, {}, &outputs));  // error: fetch-name 'dark'
}

void ImportsUnderAPrefix() {
  Scope root = Scope::NewRootScope();
  ImportGraphDefOptions options;
  options.prefix = "net";
  TF_CHECK_OK(ImportGraphDef(options, Flowers(), root.graph(), nullptr));
  GraphDef whole;
  TF_CHECK_OK(root.ToGraphDef(&whole));
  std::unique_ptr<Session> session(NewSession({}));
  TF_CHECK_OK(session->Create(whole));
  std::vector<Tensor> outputs;
  TF_CHECK_OK(session->Run({}, {"net/head/label"}, {}, &outputs));  // error: feed-missing net/image
}

int main() {
  Scope root = Scope::NewRootScope();
  auto weights = ops::Variable(root, {2}, DT_FLOAT);
  std::vector<Output> gradients;
  TF_CHECK_OK(AddSymbolicGradients(root, {ops::Rint(root, weights)}, {weights}, &gradients));

  // Another program has set the variables of this server.
  SessionOptions options;
  options.target = "grpc://trainer:2222";
  std::vector<Tensor> outputs;
  TF_CHECK_OK(ClientSession(root, options).Run({weights}, &outputs));
}
