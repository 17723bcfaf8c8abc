// Answers a prompt with what train.cc saved. It has a fault: the trainer's layer has since grown.
#include <iostream>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

constexpr int kWords = 52293;
constexpr int kLstmUnits = 48;

int main() {
  Scope scope = Scope::NewRootScope();
  auto embedding = Variable(scope.WithOpName("embedding"), {kWords, kLstmUnits}, DT_FLOAT);
  auto restored =
      RestoreV2(scope.WithOpName("saved"), "models/chat", {"embedding"}, {""}, {DT_FLOAT});
  auto assign = Assign(scope.WithOpName("restore"), embedding, restored[0]);

  auto prompt = Placeholder(scope.WithOpName("prompt"), DT_INT32, Placeholder::Shape({-1}));
  Scope encoder = scope.NewSubScope("encoder");
  auto state = Tanh(encoder, Gather(encoder, embedding, prompt));
  Scope decoder = scope.NewSubScope("decoder");
  auto reply = ArgMax(decoder, MatMul(decoder, state, embedding, MatMul::TransposeB(true)), 1);

  ClientSession session(scope);
  TF_CHECK_OK(session.Run({assign}, nullptr));
  std::vector<Tensor> outputs;
  TF_CHECK_OK(session.Run({{prompt, {7, 1984, 42}}}, {reply}, &outputs));
  std::cout << outputs[0].vec<int64_t>()(0) << '\n';
}
