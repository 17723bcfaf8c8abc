// A restore into another shape than was saved.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/restores.h"

namespace graphlint::rules {
namespace {

void check(const sites::Restore& restore, Reporter& report) {
  const Shape& wanted = restore.target.shape;
  const SavedValue saved = conflicting_value(
      restore, [&](const Tensor& value) { return conflict(value.shape, wanted); });
  if (!saved.source) return;
  Draft draft = report
                    .add(restore.is_enforced ? Severity::Error : Severity::Warning, restore.at,
                         graphlint::format("'{}' was saved as {} but is restored into {}",
                                           *restore.key.value, saved.tensor->shape, wanted))
                    .trace(wanted, saved.tensor->shape);
  note_source(draft, restore, *saved.source);
}

}  // namespace

void restore_shape(Rules& rules) { rules.add("restore-shape", check); }

}  // namespace graphlint::rules
