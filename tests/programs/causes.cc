// One root cause is one finding, and two are two.
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

constexpr int kWidth = 16;
constexpr int kClasses = 7;

int main() {
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, DT_FLOAT, Placeholder::Shape({-1, kWidth}));
  MatMul(root, x, Const(root, 1.f, {kWidth + 1, 2}));  // error: op-shape
  MatMul(root, x, Const(root, 1.f, {kWidth + 1, 3}));  // error: op-shape

  auto scores = Const(root, 1.f, {2, kClasses});
  auto bias = Const(root, 1.f, {4});
  BiasAdd(root, scores, bias);  // error: op-shape
  Add(root, scores, bias);      // note: for the same reason
}
