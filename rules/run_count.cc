// A count that reaches past the array that it is passed with.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check(const sites::CountedArray& site, Reporter& report) {
  if (!below(site.length, site.count)) return;
  const Location& at = site.at;
  report
      .error(at, "{} is told to use {} of {}, which has {}", site.call, counted(site.count, "item"),
             site.name.empty() ? "an array" : "'" + site.name + "'", site.length)
      .trace(site.count)
      .trace(site.length)
      .group(graphlint::format("count {}:{}:{}", at.path(), at.line, at.column));
}

}  // namespace

void run_count(Rules& rules) { rules.add("run-count", check); }

}  // namespace graphlint::rules
