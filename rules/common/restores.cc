#include "rules/common/restores.h"

namespace graphlint::rules {

SavedValue conflicting_value(const sites::Restore& restore,
                             const std::function<bool(const Tensor&)>& conflicts) {
  SavedValue first;
  for (const sites::Saved* source : restore.sources) {
    const auto found = source->checkpoint.tensors.find(*restore.key.value);
    if (found == source->checkpoint.tensors.end()) {
      if (!source->is_complete) return {};
    } else if (!conflicts(found->second)) {
      return {};
    } else if (!first.source) {
      first = {source, &found->second};
    }
  }
  return first;
}

std::string group_of(const Text& prefix) {
  const std::vector<const Origin::Step*> steps = prefix.origin.steps();
  const std::string_view file = steps.empty() ? "" : steps.back()->at.path();
  return graphlint::format("restore {} in {}", *prefix.value, file);
}

void note_source(Draft draft, const sites::Restore& restore, const sites::Saved& source) {
  if (source.at.line != 0) draft.note(source.at, "saved to '{}' here", *restore.prefix.value);
  draft.trace(restore.prefix).stage(Stage::Kernel).group(group_of(restore.prefix));
}

}  // namespace graphlint::rules
