// A feed by a name that the graph does not have.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/unknown_name.h"

namespace graphlint::rules {
namespace {

void check(const sites::UnknownName& site, Reporter& report) {
  if (site.role == sites::UnknownName::Role::Feed) report_unknown_name(site, report);
}

}  // namespace

void feed_name(Rules& rules) { rules.add("feed-name", check); }

}  // namespace graphlint::rules
