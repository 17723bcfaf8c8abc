// An index past the results of a Run.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check(const sites::ResultAccess& site, Reporter& report) {
  if (!below(site.index, 0) && !below(site.count, site.index + 1)) return;
  report
      .error(site.at, "{}[{}] is read, but the Run fetches {}",
             site.name.empty() ? "result" : site.name, site.index, counted(site.count, "tensor"))
      .trace(site.index)
      .trace(site.count);
}

}  // namespace

void fetch_index(Rules& rules) { rules.add("fetch-index", check); }

}  // namespace graphlint::rules
