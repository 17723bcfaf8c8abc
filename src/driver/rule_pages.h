// The pages of docs/rules, embedded. They are the one list of the rules that exist.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/report.h"

namespace graphlint::driver {

/// How comments and other tools name a rule of ours: "graphlint-feed-shape".
inline constexpr std::string_view kRulePrefix = "graphlint-";

/// Sorted by id.
std::span<const report::RulePage> rule_pages();
bool matches_a_rule(const std::string& glob);
/// "unknown rule 'feed-shap'; did you mean 'feed-shape'?"
std::string unknown_rule(std::string_view name);
/// The same for any `kind` of word.
std::string unknown_word(std::string_view kind, std::string_view word,
                         std::span<const std::string_view> known);

}  // namespace graphlint::driver
