// A restore of a key that was not saved, or from a prefix that is none.
#include <llvm/ADT/STLExtras.h>

#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/restores.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check_key(const sites::Restore& restore, Reporter& report) {
  const std::string& key = *restore.key.value;
  const auto may_hold = [&](const sites::Saved* source) {
    return !source->is_complete || source->checkpoint.tensors.contains(key);
  };
  if (llvm::any_of(restore.sources, may_hold)) return;

  const sites::Saved& source = *restore.sources.front();
  const auto range = llvm::make_first_range(source.checkpoint.tensors);
  const std::vector<std::string> keys(range.begin(), range.end());
  Draft draft =
      report.error(restore.at, "the checkpoint '{}' has no key '{}'", *restore.prefix.value, key);
  suggest(draft, restore.key, keys, "key");
  draft.trace(restore.key);
  if (!source.keys.empty()) {
    const std::string nearest = by_likeness(key, keys).front();
    draft.trace(Text{nearest, source.keys.at(nearest)});
  }
  note_source(draft, restore, source);
}

void check_prefix(const sites::FileAsPrefix& site, Reporter& report) {
  report
      .error(site.at, "'{}' is one file of a checkpoint; its prefix is '{}'", *site.prefix.value,
             site.stem)
      .trace(site.prefix)
      .stage(Stage::Kernel)
      .group(group_of(site.prefix));
}

}  // namespace

void restore_key(Rules& rules) {
  rules.add("restore-key", check_key);
  rules.add("restore-key", check_prefix);
}

}  // namespace graphlint::rules
