// A restore as another dtype than was saved.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/restores.h"

namespace graphlint::rules {
namespace {

void check(const sites::Restore& restore, Reporter& report) {
  const ElementType& wanted = restore.target.dtype;
  const SavedValue saved = conflicting_value(
      restore, [&](const Tensor& value) { return conflict(value.dtype, wanted); });
  if (!saved.source) return;
  const Draft draft =
      report
          .add(restore.is_enforced ? Severity::Error : Severity::Warning, restore.at,
               graphlint::format("'{}' was saved as {} but is restored as {}", *restore.key.value,
                                 saved.tensor->dtype, wanted))
          .trace(wanted)
          .trace(saved.tensor->dtype);
  note_source(draft, restore, *saved.source);
}

}  // namespace

void restore_dtype(Rules& rules) { rules.add("restore-dtype", check); }

}  // namespace graphlint::rules
