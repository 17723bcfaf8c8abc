// gather-index: an index that is proved to lie outside the axis that it picks from.
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

void check(const sites::Indices& site, Reporter& report) {
  const Integer lowest = site.may_be_negative ? -site.limit : Integer(0);
  const Integer highest = site.limit - 1;
  for (const Size& index : site.indices) {
    if (!outside(index, lowest, highest)) continue;
    const std::string range = highest.known() && !site.limit.is(0)
                                  ? graphlint::format(", which runs from {} to {}", lowest, highest)
                                  : "";
    const std::string value = to_string(index.number());
    const Mention mentions[] = {value, site.limit, range, index};
    sites::Misfit{site.node, "is given the index {} for {}{}", mentions}.report(report).stage(
        Stage::Kernel);
    return;
  }
}

}  // namespace

void gather_index(Rules& rules) { rules.add("gather-index", check); }

}  // namespace graphlint::rules
