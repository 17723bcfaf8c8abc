// GitLab's Code Quality report.
#include <llvm/Support/JSON.h>

#include <algorithm>

#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {

void write_gitlab(const Report& report, const Output& output) {
  using llvm::json::Object;
  llvm::json::Array issues;
  for (const Result& result : report.results) {
    const Place place = output.sources.place(result.at);
    // GitLab demands a line, even of a binary model.
    Object lines{{"begin", std::max(place.line, 1U)}, {"end", std::max(place.end_line, 1U)}};
    issues.push_back(
        Object{{"check_name", result.rule},
               {"description", utf8_text(result.message)},
               {"fingerprint", result.fingerprint},
               {"severity", result.severity == Severity::Error ? "major" : "minor"},
               {"location", Object{{"path", utf8_text(place.path)}, {"lines", std::move(lines)}}}});
  }
  llvm::json::OStream(output.stream, 2).value(std::move(issues));
  output.stream << '\n';
}

}  // namespace graphlint::report
