// A placeholder that a Run needs and does not feed.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

// The rest are named in the message.
constexpr size_t kMaxNotes = 4;

void check(const sites::UnfedInputs& site, Reporter& report) {
  const Node& first = *site.placeholders.front();
  std::vector<std::string> names;
  for (const Node* node : site.placeholders) names.push_back(node->name.empty() ? "?" : node->name);
  const std::string needer = site.needed_by.value.value_or("");
  Draft draft = report.error(
      site.at, "{} needs {}, which {} not fed", needer.empty() ? "this Run" : "'" + needer + "'",
      names.size() == 1 ? name_of(first) : listed(names), names.size() == 1 ? "is" : "are");
  for (size_t i = 0; i < std::min(names.size(), kMaxNotes); ++i) {
    const Node& node = *site.placeholders[i];
    draft.note(node.at, "{} is declared here", name_of(node));
  }
  if (!needer.empty()) draft.trace(site.needed_by);
  // The same fetch may lack different feeds in different Runs.
  draft.finding().sides.clear();
}

}  // namespace

void feed_missing(Rules& rules) { rules.add("feed-missing", check); }

}  // namespace graphlint::rules
