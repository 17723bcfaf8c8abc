// Whichever of the two files this is linked with, the fault is there.
#include "net.h"

using namespace tensorflow;

int main() {
  Scope root = Scope::NewRootScope();
  Output scores = head(root, ops::Const(root, 1.f, {3, 4}), 4);
  ops::Add(root, scores, 1);  // error: op-dtype
}
