// A set of tags that no graph of a SavedModel has.
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

using Tags = std::set<std::string>;

std::string describe(const Tags& tags) { return "{" + llvm::join(tags, ", ") + "}"; }

void check(const sites::TagChoice& choice, Reporter& report) {
  Tags wanted;
  for (const Text& tag : choice.tags) {
    if (!tag.value) return;
    wanted.insert(*tag.value);
  }
  std::vector<std::string> offered;
  Tags known;
  for (const MetaGraph& graph : choice.model.meta_graphs) {
    const Tags tags(graph.tags.begin(), graph.tags.end());
    if (tags == wanted) return;
    offered.push_back(describe(tags));
    known.insert(tags.begin(), tags.end());
  }

  Draft draft = report.error(choice.at, "the SavedModel has no graph tagged {}; it has {}",
                             describe(wanted), llvm::join(offered, " and "));
  for (const Text& tag : choice.tags) draft.trace(tag);
  draft.note(choice.model.meta_graphs.front().graph->at, "this is the model");
  if (wanted.size() == 1 && offered.size() == 1 && known.size() == 1) {
    draft.fix(choice.tags.front(), *known.begin());
  }
}

}  // namespace

void model_tag(Rules& rules) { rules.add("model-tag", check); }

}  // namespace graphlint::rules
