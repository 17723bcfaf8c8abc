// A Variable whose shape is left open is built without complaint. Its kernel has other ideas.
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

void set_once(const PartialTensorShape& shape, bool validate) {
  Scope root = Scope::NewRootScope();
  auto bias = Variable(root, shape, DT_FLOAT);
  auto init = Assign(root, bias, {1.f, 2.f, 3.f}, Assign::ValidateShape(validate));
  ClientSession session(root);
  TF_CHECK_OK(session.Run({init}, nullptr));
}

void empty_braces() {
  Scope root = Scope::NewRootScope();
  auto step = Variable(root, {}, DT_FLOAT);
  auto bias = Variable(root, {}, DT_FLOAT);
  auto init_step = Assign(root, step, 0.f);
  auto init_bias = Assign(root, bias, {1.f, 2.f, 3.f});  // error: op-shape
  ClientSession session(root);
  TF_CHECK_OK(session.Run({init_step, init_bias}, nullptr));
}

void open_size() {
  Scope root = Scope::NewRootScope();
  auto rows = Variable(root, {-1, 3}, DT_FLOAT);  // error: op-attr
  auto init = Assign(root, rows, {{1.f, 2.f, 3.f}});
  ClientSession session(root);
  TF_CHECK_OK(session.Run({init}, nullptr));
}

int main() {
  set_once({3}, true);
  set_once({}, false);
  empty_braces();
  open_size();
}
