// Makes a chat model's word embedding, and saves it.
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

constexpr int kWords = 52293;
constexpr int kLstmUnits = 112;

int main() {
  Scope scope = Scope::NewRootScope();
  auto embedding = Variable(scope.WithOpName("embedding"), {kWords, kLstmUnits}, DT_FLOAT);
  auto init = Assign(scope, embedding, RandomNormal(scope, {kWords, kLstmUnits}, DT_FLOAT));
  auto save = SaveV2(scope, "models/chat", {"embedding"}, {""}, {Output(embedding)});

  ClientSession session(scope);
  TF_CHECK_OK(session.Run({init}, nullptr));
  TF_CHECK_OK(session.Run({}, {}, {save}, nullptr));
}
