// A Run with no graph, or with nothing to fetch or run.
#include "graphlint/rule.h"
#include "graphlint/sites.h"

namespace graphlint::rules {
namespace {

void check(const sites::EmptyRun& site, Reporter& report) {
  if (site.has_graph) {
    report.error(site.at, "this Run has no fetch and no target");
    return;
  }
  const Location& made = site.session;
  report.error(site.at, "the session is run before Create has given it a graph")
      .note(made, "the session is made here")
      .group(graphlint::format("session {}:{}:{}", made.path(), made.line, made.column));
}

}  // namespace

void run_empty(Rules& rules) { rules.add("run-empty", check); }

}  // namespace graphlint::rules
