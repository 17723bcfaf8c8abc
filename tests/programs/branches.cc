// A fault on one arm is found where the program's user picks the arm, and only there.
#include <string>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

bool has_gpu();

void one_arm(bool wide) {
  Scope root = Scope::NewRootScope();
  int width = 4;
  if (wide) width = 8;  // note: when this condition is true
  auto x = Placeholder(root, DT_FLOAT, Placeholder::Shape({-1, width}));
  MatMul(root, x, Const(root, 1.f, {4, 2}));  // error: op-shape [?, 8]
}

void same_test_twice(int mode) {
  Scope root = Scope::NewRootScope();
  const int width = mode == 1 ? 3 : mode == 5 ? 7 : 9;
  auto x = Placeholder(root, DT_FLOAT, Placeholder::Shape({-1, width}));
  switch (mode) {
    case 5:
      MatMul(root, x, Const(root, 1.f, {7, 2}));
      break;
    case 1:
      MatMul(root, x, Const(root, 1.f, {3, 2}));
      break;
    default:
      MatMul(root, x, Const(root, 1.f, {9, 2}));
  }
}

// The two calls may well agree.
void tests_that_we_cannot_see_into() {
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, has_gpu() ? DT_HALF : DT_FLOAT);
  auto y = Placeholder(root, has_gpu() ? DT_HALF : DT_FLOAT);
  Add(root, x, y);
}

void wrong_on_every_arm() {
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, has_gpu() ? DT_HALF : DT_FLOAT);
  Add(root, x, 1);  // error: op-dtype
}

// An even mode is never 3.
void one_test_implies_another(int mode) {
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, mode == 3 ? DT_INT32 : DT_FLOAT);
  if (mode % 2 == 0) Sqrt(root, x);
}

Status make_input(const Scope& scope, Output* x) {
  if (!has_gpu()) return errors::Internal("no device");
  *x = Placeholder(scope, DT_FLOAT, Placeholder::Shape({-1, 5}));
  return OkStatus();
}

Status after_an_early_return() {
  Scope root = Scope::NewRootScope();
  Output x;
  TF_RETURN_IF_ERROR(make_input(root, &x));
  MatMul(root, x, Const(root, 1.f, {6, 2}));  // error: op-shape [?, 5]
  return root.status();
}

// The fault of one feed does not vouch for that of another, which only some paths would have.
void two_feeds() {
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, DT_FLOAT, Placeholder::Shape({2}));
  auto y = Placeholder(root, DT_FLOAT, Placeholder::Shape({3}));
  const Tensor always(DT_FLOAT, {4});
  const Tensor maybe(DT_FLOAT, {has_gpu() ? 5 : 3});
  std::vector<Tensor> out;
  ClientSession session(root);
  const std::vector<Output> both = {Relu(root, x), Relu(root, y)};
  TF_CHECK_OK(session.Run({{x, always}, {y, maybe}}, both, &out));  // warning: feed-shape [4]
}

int main(int argc, char** argv) {
  one_arm(std::string(argv[1]) == "wide");  // note: in the call of 'one_arm'
  same_test_twice(std::stoi(argv[2]));
  tests_that_we_cannot_see_into();
  wrong_on_every_arm();
  one_test_implies_another(std::stoi(argv[3]));
  after_an_early_return().IgnoreError();
}
