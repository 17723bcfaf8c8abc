// A fetch from the branch that a Switch does not take.
#include "graphlint/rule.h"
#include "graphlint/sites.h"

namespace graphlint::rules {
namespace {

void check(const sites::DeadFetch& site, Reporter& report) {
  report
      .error(site.at, "'{}' is fetched, but lies on the branch that its Switch does not take",
             site.name)
      .note(site.node.at, "'{}' is built here", site.name)
      .trace("the fetch", site.fetch);
}

}  // namespace

void fetch_dead(Rules& rules) { rules.add("fetch-dead", check); }

}  // namespace graphlint::rules
