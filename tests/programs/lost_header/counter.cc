// A class that is declared is left alone, though another header is missing.
#include "counter.h"

#include "generated/version.h"

using namespace app;
int Counter::count() const { return start; }

int main() {
  tensorflow::Tensor row(tensorflow::DT_FLOAT, {Counter().count()});
  row.shaped<float, 1>({4});  // error: tensor-bounds

  // One error does not spread to all that follows from it.
  int rows = row.no_such_method();
  auto sizes = tensorflow::TensorShape({rows, 2});
  tensorflow::Tensor(tensorflow::DT_FLOAT, sizes).vec<float>();  // error: tensor-rank

  tensorflow::Scope root = tensorflow::Scope::NewRootScope();
  auto lost = tensorflow::ops::Relu(root, row.no_such_field);  // unchecked
  auto number = row.no_such_method();
  auto whole = tensorflow::ops::Cast(root, lost, tensorflow::DT_INT32);  // unchecked
  tensorflow::ops::Add(root, whole, number);                             // unchecked
  tensorflow::ops::Add(root, whole, 0.5f);  // error: op-dtype // unchecked
}
