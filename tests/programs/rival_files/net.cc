#include "net.h"

using namespace tensorflow;

Output head(const Scope& scope, Input x, int width) {
  return ops::MatMul(scope, x, ops::Variable(scope, {width, 10}, DT_FLOAT));
}
