#include "driver/rule_pages.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "driver/pattern.h"
#include "graphlint/format.h"

namespace graphlint::driver {
namespace {

constexpr std::pair<std::string_view, std::string_view> kPages[] = {
#include "rule_pages.inc"
};

/// A page opens with "# rule-id", and then a paragraph that sums it up.
std::vector<report::RulePage> read_pages() {
  std::vector<report::RulePage> pages;
  for (const auto& [file, markdown] : kPages) {
    auto [title, rest] = llvm::StringRef(markdown).split("\n\n");
    if (!title.consume_front("# ") || title.str() + ".md" != file) continue;
    pages.push_back(
        {title.str(), llvm::join(llvm::split(rest.split("\n\n").first, '\n'), " "), markdown});
  }
  return pages;
}

}  // namespace

std::span<const report::RulePage> rule_pages() {
  static const std::vector<report::RulePage> kRead = read_pages();
  return kRead;
}

bool matches_a_rule(const std::string& glob) {
  return llvm::any_of(rule_pages(),
                      [&](const report::RulePage& page) { return glob_matches(glob, page.id); });
}

std::string unknown_rule(std::string_view name) {
  std::vector<std::string_view> ids;
  for (const report::RulePage& page : rule_pages()) ids.push_back(page.id);
  return unknown_word("rule", name, ids);
}

std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known) {
  const auto distance = [&](llvm::StringRef other) {
    return other.edit_distance_insensitive(word);
  };
  const std::string_view nearest = *llvm::min_element(
      known, [&](std::string_view a, std::string_view b) { return distance(a) < distance(b); });
  return graphlint::format("unknown {} '{}'; did you mean '{}'?", kind, word, nearest);
}

}  // namespace graphlint::driver
