// A nested list that is fed, whose rows differ in shape.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/rows.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check(const sites::FedRows& feed, Reporter& report) {
  const Shape* odd = odd_row(feed.rows);
  if (!odd) return;
  report
      .error(feed.at, "{} is fed a ragged list: {}", name_of(feed.target),
             describe_rows(feed.rows, *odd))
      .trace(feed.rows.front())
      .trace(*odd);
}

}  // namespace

void feed_ragged(Rules& rules) { rules.add("feed-ragged", check); }

}  // namespace graphlint::rules
