// A variable or a lookup table that is read before any Run has initialised it.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check(const sites::UnsetReads& site, Reporter& report) {
  const Node& first = *site.variables.front();
  const std::string_view kind = first.op.starts_with("HashTable") ? "table" : "variable";
  const size_t others = site.variables.size() - 1;
  Draft draft =
      report.error(site.at, "this Run reads {}{}, which no Run of its session has initialised",
                   first.name.empty() ? graphlint::format("a {}", kind)
                                      : graphlint::format("the {} '{}'", kind, first.name),
                   others == 0 ? "" : graphlint::format(" and {} more", others));
  draft.note(first.at, "it is declared here");
  if (&site.reader != &first && site.reader.at.line != 0) {
    draft.note(site.reader.at, "{} reads it here", site.reader.op);
  }
  if (site.initializer) {
    draft.note(site.initializer->at, "running {} would initialise it", name_of(*site.initializer));
  }
  const Location& made = site.session;
  draft.note(made, "the session is made here")
      .stage(Stage::Kernel)
      .group(graphlint::format("session {}:{}:{}", made.path(), made.line, made.column));
}

}  // namespace

void variable_uninitialized(Rules& rules) { rules.add("variable-uninitialized", check); }

}  // namespace graphlint::rules
