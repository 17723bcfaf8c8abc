#include "driver/nolint.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "driver/rule_pages.h"
#include "graphlint/reporter.h"

namespace graphlint::driver {
namespace {

constexpr std::string_view kRule = "unused-nolint";
constexpr llvm::StringLiteral kKeyword = "NOLINT";

/// Takes the list in parentheses off the front of `rest`. With no list, a comment means every rule.
std::vector<std::string> take_globs(llvm::StringRef& rest) {
  const size_t end = rest.starts_with("(") ? rest.find(')') : llvm::StringRef::npos;
  if (end == llvm::StringRef::npos) return {"*"};
  std::vector<std::string> globs;
  for (const llvm::StringRef glob : llvm::split(rest.slice(1, end), ',')) {
    globs.push_back(glob.trim().str());
  }
  rest = rest.drop_front(end + 1);
  return globs;
}

/// Coverage counts Runs and ops. It does not say how well a tensor's access or a load was known.
bool coverage_speaks_for(std::string_view rule) {
  return !rule.starts_with("tensor-") && !rule.starts_with("model-") && rule != kRule;
}

}  // namespace

std::vector<Nolints::Comment>& Nolints::comments_of(std::string_view path) {
  const auto [entry, is_new] = comments_.try_emplace(std::string(path));
  std::vector<Comment>& comments = entry->second;
  if (!is_new) return comments;
  const report::SourceFile& file = sources_.file(path);
  if (!llvm::StringRef(file.text()).contains(kKeyword)) return comments;

  std::vector<size_t> open;
  for (uint32_t number = 1; number <= file.line_count(); ++number) {
    const llvm::StringRef line = file.line(number);
    for (llvm::StringRef rest = line; !(rest = rest.substr(rest.find(kKeyword))).empty();) {
      Comment comment{Location::in(std::string(path), number, line.size() - rest.size() + 1),
                      rest.take_while(llvm::isAlpha).str()};
      rest = rest.drop_front(comment.keyword.size());
      comment.globs = take_globs(rest);
      comment.at.end_column = line.size() - rest.size() + 1;
      if (comment.keyword == "NOLINT" || comment.keyword == "NOLINTNEXTLINE") {
        comment.first = comment.last = number + (comment.keyword == "NOLINT" ? 0 : 1);
      } else if (comment.keyword == "NOLINTBEGIN") {
        open.push_back(comments.size());
      } else if (comment.keyword != "NOLINTEND") {
        continue;
      } else if (!open.empty() && comments[open.back()].globs == comment.globs) {
        Comment& begin = comments[open.back()];
        open.pop_back();
        begin.first = begin.at.line;
        begin.last = number;
        continue;
      }
      comments.push_back(std::move(comment));
    }
  }
  return comments;
}

bool Nolints::use(const Location& at, const std::string& rule) {
  if (at.line == 0) return false;
  bool is_covered = false;
  for (Comment& comment : comments_of(at.path())) {
    if (at.line < comment.first || at.line > comment.last) continue;
    for (const std::string& glob : comment.globs) {
      if (!glob_matches(glob, std::string(kRulePrefix) + rule)) continue;
      comment.used_globs.insert(glob);
      is_covered = true;
    }
  }
  return is_covered;
}

bool Nolints::silence(const Finding& finding) {
  if (!use(finding.at, finding.rule)) return false;
  // The other places that one cause spoils are notes, and may have been silenced one by one.
  for (const Note& note : finding.notes) use(note.at, finding.rule);
  return true;
}

std::vector<Finding> Nolints::unused(const std::string& file, const Config& config,
                                     const std::vector<const CoveredSite*>& sites, bool is_whole) {
  const auto is_checked = [](const CoveredSite* site) { return site->checked; };
  const bool is_all_checked = is_whole && llvm::all_of(sites, is_checked);
  const auto was_fully_checked = [&](const Comment& comment, const std::string& glob) {
    std::vector<std::string_view> rules;
    for (const report::RulePage& page : rule_pages()) {
      if (!glob_matches(glob, page.id)) continue;
      if (config.level(page.id) == Level::Off) return false;
      rules.push_back(page.id);
    }
    const report::SourceFile& text = sources_.file(file);
    const uint32_t first = text.statement_lines(Location::in(file, comment.first)).first;
    const uint32_t last = text.statement_lines(Location::in(file, comment.last)).second;
    const auto within = llvm::make_filter_range(sites, [&](const CoveredSite* site) {
      return first <= site->at.line && site->at.line <= last;
    });
    return within.empty()
               ? is_all_checked && llvm::all_of(rules, coverage_speaks_for)
               : llvm::all_of(within, is_checked) && llvm::any_of(rules, coverage_speaks_for);
  };

  std::vector<Finding> findings;
  Reporter report(kRule, findings);
  for (const Comment& comment : comments_of(file)) {
    for (const std::string& glob : comment.globs) {
      if (!glob.starts_with(kRulePrefix) || comment.used_globs.contains(glob)) continue;
      const std::string rule = glob.substr(kRulePrefix.size());
      if (comment.first > comment.last) {
        report.warning(comment.at, "this {} has no {} with the same rules, so it silences nothing",
                       comment.keyword,
                       comment.keyword == "NOLINTEND" ? "NOLINTBEGIN" : "NOLINTEND");
        break;
      }
      if (!matches_a_rule(rule)) {
        report.warning(comment.at, "{} names an {}", comment.keyword, unknown_rule(rule));
      } else if (was_fully_checked(comment, rule)) {
        report.warning(comment.at, "{}({}) silences nothing", comment.keyword, glob);
      }
    }
  }
  return findings;
}

}  // namespace graphlint::driver
