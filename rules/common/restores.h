// What the restore-* rules share.
#pragma once

#include <functional>

#include "graphlint/reporter.h"
#include "graphlint/sites.h"

namespace graphlint::rules {

struct SavedValue {
  const sites::Saved* source = nullptr;
  const Tensor* tensor = nullptr;
};

/// The key's value in the first source that holds it, if every source that may hold it `conflicts`.
SavedValue conflicting_value(const sites::Restore& restore,
                             const std::function<bool(const Tensor&)>& conflicts);
/// The restores from one prefix, as one file writes it.
std::string group_of(const Text& prefix);
/// Says where the checkpoint comes from, and joins the finding to the others of its restore.
void note_source(Draft draft, const sites::Restore& restore, const sites::Saved& source);

}  // namespace graphlint::rules
