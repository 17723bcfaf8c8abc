// An Output that is used before anything was assigned to it.
#include "graphlint/rule.h"
#include "graphlint/sites.h"

namespace graphlint::rules {
namespace {

void check(const sites::UnsetOutput& site, Reporter& report) {
  const std::string name = site.name.empty() ? "this Output" : "'" + site.name + "'";
  Draft draft = report.error(site.at, "{} is {}, but was never assigned", name, site.use);
  const std::vector<const Origin::Step*> steps = site.origin.steps();
  if (steps.empty()) return;
  const Location& made = steps.back()->at;
  draft.note(made, "it starts here, with no node")
      .group(graphlint::format("unset {}:{}:{}", made.path(), made.line, made.column));
}

}  // namespace

void output_unset(Rules& rules) { rules.add("output-unset", check); }

}  // namespace graphlint::rules
