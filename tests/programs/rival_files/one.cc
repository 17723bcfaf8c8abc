// With one of the two files it runs, so nothing is proved.
#include "net.h"

using namespace tensorflow;

int main() {
  Scope root = Scope::NewRootScope();
  Output scores = head(root, ops::Const(root, 1.f, {3, 4}), 4);
  ops::BiasAdd(root, scores, ops::Const(root, 0.f, {10}));  // unchecked
}
