// A failure is expected where it is asserted, or where the job is then done another way.
#include <iostream>

#include "gtest/gtest.h"
#include "tensorflow/c/c_api.h"
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/core/public/session.h"

using namespace tensorflow;
using namespace tensorflow::ops;

std::unique_ptr<Session> open() {
  Scope root = Scope::NewRootScope();
  Relu(root.WithOpName("scores"), Const(root, 1.f));
  GraphDef graph;
  TF_CHECK_OK(root.ToGraphDef(&graph));
  std::unique_ptr<Session> session(NewSession({}));
  TF_CHECK_OK(session->Create(graph));
  return session;
}

TEST(Graph, RefusesMixedTypes) {
  Scope root = Scope::NewRootScope();
  Add(root, 1.f, 1);
  EXPECT_FALSE(root.ok());
}

TEST(Session, RefusesAnUnknownName) {
  std::vector<Tensor> out;
  const Status status = open()->Run({}, {"none"}, {}, &out);
  EXPECT_EQ(status.code(), absl::StatusCode::kNotFound);
}

void configure(Scope* scope);
TEST(Graph, RefusesInAScopeThatIsNotKnown) {
  Scope root = Scope::NewRootScope();
  configure(&root);
  Add(root, 1.f, 1);
  EXPECT_FALSE(root.ok());
}

TEST(Graph, RefusesFaultyLiterals) {
  Scope ragged = Scope::NewRootScope();
  Const(ragged, {{1}, {2, 3}});
  EXPECT_FALSE(ragged.status().ok());
  Scope counted = Scope::NewRootScope();
  Const(counted, {1, 2, 3}, {2, 2});
  EXPECT_FALSE(counted.ok());
}

TEST(Tensor, RefusesTooFewBytes) {
  float number = 0;
  EXPECT_EQ(TF_NewTensor(TF_FLOAT, nullptr, 0, &number, 1, nullptr, nullptr), nullptr);
}

TEST(Session, SaysWhyItRefuses) {
  std::vector<Tensor> out;
  EXPECT_EQ(open()->Run({}, {"a"}, {}, &out).code(), error::NOT_FOUND);
  EXPECT_EQ(open()->Run({}, {"b"}, {}, &out).message(), "no such node");
  EXPECT_THAT(open()->Run({}, {"c"}, {}, &out), StatusIs(error::NOT_FOUND));
  EXPECT_THAT(open()->Run({}, {"d"}, {}, &out), IsOk());  // error: fetch-name 'd'
}

TEST(Session, PrintsWhyItFailed) {
  std::vector<Tensor> out;
  const Status status = open()->Run({}, {"e"}, {}, &out);  // error: fetch-name 'e'
  EXPECT_TRUE(status.ok()) << status.message();
}

TEST(Rewriter, TakesAGraphThatCouldNotRun) {
  Scope root = Scope::NewRootScope();
  Variable(root, {-1, 2}, DT_FLOAT);
}

TEST(Session, RunsWhatIsThere) {
  std::vector<Tensor> out;
  EXPECT_TRUE(open()->Run({}, {"score"}, {}, &out).ok());  // error: fetch-name 'scores'
}

void tries_each_name() {
  const auto session = open();
  std::vector<Tensor> out;
  for (const char* name : {"logits", "scores"}) {
    if (session->Run({}, {name}, {}, &out).ok()) break;
  }
}

void only_logs() {
  const auto session = open();
  std::vector<Tensor> out;
  const Status status = session->Run({}, {"labels"}, {}, &out);  // error: fetch-name 'labels'
  if (!status.ok()) std::cerr << status << "\n";
  TF_CHECK_OK(session->Run({}, {"scores"}, {}, &out));
}
