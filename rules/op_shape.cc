// op-shape: inputs whose ranks, sizes or values break the law of an op. The laws are in ops/.
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

void check(const sites::Misfit& misfit, Reporter& report) {
  if (misfit.kind() == sites::Misfit::Kind::Shape) misfit.report(report);
}

}  // namespace

void op_shape(Rules& rules) { rules.add("op-shape", check); }

}  // namespace graphlint::rules
