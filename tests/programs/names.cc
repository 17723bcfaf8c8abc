// Nodes are run by the names that TensorFlow gives them, whichever arm built them.
#include <string>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/framework/gradients.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/core/public/session.h"

using namespace tensorflow;
using namespace tensorflow::ops;

void add_more_layers(const Scope& scope);

Status run(const Scope& root, const std::string& fetch, std::vector<Tensor>* out) {
  GraphDef graph;
  TF_RETURN_IF_ERROR(root.ToGraphDef(&graph));
  std::unique_ptr<Session> session(NewSession({}));
  TF_RETURN_IF_ERROR(session->Create(graph));
  return session->Run({}, {fetch}, {}, out);  // error: fetch-name 'los'
}

void decoded_either_way(const std::string& path) {
  Scope root = Scope::NewRootScope();
  auto file = ReadFile(root, path);
  Output image;
  if (path == "picture.png") {
    image = DecodePng(root, file, DecodePng::Channels(3));
  } else {
    image = DecodeJpeg(root, file, DecodeJpeg::Channels(3));
  }
  Cast(root.WithOpName("pixels"), image, DT_FLOAT);
  std::vector<Tensor> out;
  TF_CHECK_OK(run(root, "pixels", &out));
  out[0].flat<uint8>();  // error: tensor-dtype
}

void suffixes() {
  Scope root = Scope::NewRootScope();
  for (const char* name : {"o", "o", "o_1"}) Identity(root.WithOpName(name), 1.f);
  Identity(root.NewSubScope("o"), 1);
  std::vector<Tensor> out;
  for (const char* name : {"o_1_1", "Const_2/Const", "o_2/Const/Const", "o_2/Identity"}) {
    TF_CHECK_OK(run(root, name, &out));
  }
}

void after_gradients() {
  Scope root = Scope::NewRootScope();
  auto x = Const(root, {1.f, 2.f});
  auto loss = Sum(root.WithOpName("loss"), Square(root, x), 0);
  std::vector<Output> gradients;
  TF_CHECK_OK(AddSymbolicGradients(root, {loss}, {x}, &gradients));
  Multiply(root, gradients[0], 2.f);
  std::vector<Tensor> out;
  TF_CHECK_OK(run(root, "Multiply_2", &out));
  TF_CHECK_OK(run(root, "los", &out));  // note: in the call of 'run'
}

void handed_to_unseen_code() {
  Scope root = Scope::NewRootScope();
  add_more_layers(root);
  std::vector<Tensor> out;
  TF_CHECK_OK(run(root, "logits", &out));
}

int main(int argc, char** argv) {
  decoded_either_way(argv[1]);
  suffixes();
  handed_to_unseen_code();
  after_gradients();
}
