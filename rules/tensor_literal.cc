// A list of values that makes no tensor.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/rows.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check_count(const sites::Literal& site, Reporter& report) {
  const Integer needed = site.shape.element_count();
  if (!conflict(site.count, needed)) return;
  report
      .error(site.at, "the shape {} needs {}, but the list has {}", site.shape,
             counted(needed, "value"), site.count)
      .trace(site.shape)
      .trace(site.count);
}

void check_rows(const sites::Rows& site, Reporter& report) {
  const Shape* odd = odd_row(site.rows);
  if (!odd) return;
  report.error(site.at, "the list is ragged: {}", describe_rows(site.rows, *odd))
      .trace(site.rows.front())
      .trace(*odd);
}

}  // namespace

void tensor_literal(Rules& rules) {
  rules.add("tensor-literal", check_count);
  rules.add("tensor-literal", check_rows);
}

}  // namespace graphlint::rules
