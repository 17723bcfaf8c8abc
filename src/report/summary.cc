// The account of a check: what was found, how much was checked, and why the rest was not.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

#include "graphlint/format.h"
#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {
namespace {

// Without --verbose a list stops here, so that the findings stay on the screen.
constexpr size_t kMaxBriefItems = 3;

std::string brief_list(std::vector<std::string> items) {
  const size_t rest = items.size() - std::min(items.size(), kMaxBriefItems);
  items.resize(items.size() - rest);
  return terminal_text(llvm::join(items, ", ")) +
         (rest == 0 ? "" : graphlint::format(" and {} more", rest));
}

void write_unchecked(const Coverage& coverage, const Output& output) {
  for (const CoveredSite& site : coverage.sites) {
    if (site.checked) continue;
    const bool is_elsewhere = site.reason.at && !site.reason.at.same_line(site.at);
    std::string line = site.what + (site.reached ? " was not checked" : " was not reached");
    if (!is_elsewhere && !site.reason.message.empty()) line += ": " + site.reason.message;
    output.stream << to_string(output.sources.place(site.at)) << ": remark: " << terminal_text(line)
                  << '\n';
    if (is_elsewhere) output.stream << note_line(site.reason, output.sources) << '\n';
  }
}

void write_incomplete(const std::vector<IncompleteFile>& files, const Output& output,
                      bool verbose) {
  if (files.empty()) return;
  std::vector<std::string> names;
  std::set<std::string> headers;
  for (const IncompleteFile& file : files) {
    names.push_back(output.sources.shown(file.path));
    headers.insert(file.missing_headers.begin(), file.missing_headers.end());
    if (!verbose) continue;
    std::string cause = counted(file.errors, "compile error");
    if (!file.missing_headers.empty())
      cause += "; missing " + llvm::join(file.missing_headers, ", ");
    output.stream << terminal_text(names.back() + ": remark: " + cause) << '\n';
  }
  output.stream << counted(files.size(), "file") << " did not compile whole, and "
                << (files.size() == 1 ? "was" : "were")
                << " checked as far as possible: " << brief_list(names) << ".\n";
  if (headers.empty()) return;
  output.stream << "  Headers not found: " << brief_list({headers.begin(), headers.end()})
                << ". Give their folders after '--', as in: -- -I DIR\n";
}

void write_unbound(const std::vector<UnboundModel>& models, const Output& output, bool verbose) {
  if (models.empty()) return;
  const size_t shown = verbose ? models.size() : std::min(models.size(), kMaxBriefItems);
  for (const UnboundModel& model : llvm::ArrayRef(models).take_front(shown)) {
    output.stream << to_string(output.sources.place(model.at)) << ": remark: "
                  << (model.path.empty()
                          ? "the source does not say which model this loads"
                          : "the model '" + terminal_text(model.path) + "' was not found")
                  << ", so its uses were not checked\n";
  }
  if (shown < models.size()) {
    output.stream << "  The same goes for " << counted(models.size() - shown, "more load") << ".\n";
  }
  output.stream << "  To bind a model, add this line above its load: // graphlint: model=PATH\n";
}

void write_skipped(const std::vector<Note>& skipped, const Output& output, bool verbose) {
  const size_t shown = verbose ? skipped.size() : std::min(skipped.size(), kMaxBriefItems);
  for (const Note& file : llvm::ArrayRef(skipped).take_front(shown)) {
    output.stream << to_string(output.sources.place(file.at))
                  << ": remark: passed over: " << terminal_text(file.message) << '\n';
  }
  if (shown < skipped.size()) {
    output.stream << "  " << skipped.size() - shown << " more were passed over.\n";
  }
}

std::string found(const Report& report) {
  const size_t errors = llvm::count_if(
      report.results, [](const Finding& finding) { return finding.severity == Severity::Error; });
  const size_t warnings = report.results.size() - errors;
  std::vector<std::string> kinds;
  if (errors != 0) kinds.push_back(counted(errors, "error"));
  if (warnings != 0) kinds.push_back(counted(warnings, "warning"));

  std::vector<std::string> asides;
  const size_t fixable =
      llvm::count_if(report.results, [](const Finding& finding) { return !finding.fixes.empty(); });
  if (fixable != 0) asides.push_back(graphlint::format("{} fixable with --fix", fixable));
  if (report.silenced != 0) asides.push_back(graphlint::format("{} silenced", report.silenced));
  if (report.baselined != 0) {
    asides.push_back(graphlint::format("{} in the baseline", report.baselined));
  }
  return graphlint::format("{} in {}{}.",
                           kinds.empty() ? "No findings" : llvm::join(kinds, " and "),
                           counted(report.files.size(), "file"),
                           asides.empty() ? "" : " (" + llvm::join(asides, ", ") + ")");
}

}  // namespace

Tally tally(const Coverage& coverage) {
  Tally sum;
  for (const CoveredSite& site : coverage.sites) {
    const bool is_run = site.kind == CoveredSite::Kind::Run;
    ++(is_run ? sum.runs : sum.ops);
    if (site.checked) ++(is_run ? sum.runs_checked : sum.ops_checked);
  }
  return sum;
}

void write_summary(const Report& report, const Output& output, bool verbose) {
  if (verbose) write_unchecked(report.coverage, output);
  write_skipped(report.skipped, output, verbose);
  write_incomplete(report.incomplete, output, verbose);
  write_unbound(report.coverage.unbound_models, output, verbose);

  const Tally sum = tally(report.coverage);
  output.stream << found(report) << " Checked " << sum.runs_checked << " of "
                << counted(sum.runs, "Run call") << " and " << sum.ops_checked << " of "
                << counted(sum.ops, "op") << '.';
  const bool is_all = sum.runs_checked == sum.runs && sum.ops_checked == sum.ops;
  output.stream << (verbose || is_all ? "\n" : " --verbose lists the rest.\n");
}

}  // namespace graphlint::report
