// gather-axis: a gather along an axis that its table does not have.
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

void check(const sites::GatherAxis& site, Reporter& report) {
  const int64_t rank = site.table.rank();
  if (!site.table.ranked() || !outside(site.axis, -rank, rank - 1)) return;
  const std::string axis = to_string(site.axis.number());
  const Mention mentions[] = {axis, site.table, rank, site.axis};
  sites::Misfit{site.node, "picks along axis {}, but {} has rank {}", mentions}.report(report);
}

}  // namespace

void gather_axis(Rules& rules) { rules.add("gather-axis", check); }

}  // namespace graphlint::rules
