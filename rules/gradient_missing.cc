// A gradient that AddSymbolicGradients cannot compute.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check_op(const sites::MissingGradient& site, Reporter& report) {
  const Node& node = site.node;
  report.error(site.at, "the gradient must pass through {}, which has none in the C++ API", node.op)
      .note(node.at, "{} is built here", name_of(node))
      .group("gradient of " + node.op);
}

void check_input(const sites::UnreachedInput& site, Reporter& report) {
  report.error(site.at, "no output depends on {}, so it has no gradient", name_of(site.node))
      .note(site.node.at, "{} is built here", name_of(site.node));
}

}  // namespace

void gradient_missing(Rules& rules) {
  rules.add("gradient-missing", check_op);
  rules.add("gradient-missing", check_input);
}

}  // namespace graphlint::rules
