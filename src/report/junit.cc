// JUnit XML: a failed test for each finding, and a passed one for each file that has none.
#include <llvm/Support/raw_ostream.h>

#include <set>

#include "graphlint/format.h"
#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {

void write_junit(const Report& report, const Output& output) {
  std::set<std::string_view> clean(report.files.begin(), report.files.end());
  for (const Result& result : report.results) clean.erase(result.at.path());
  for (const Note& failure : report.failures) clean.erase(failure.at.path());

  llvm::raw_ostream& out = output.stream;
  const std::string counts =
      graphlint::format(R"(name="graphlint" tests="{}" failures="{}" errors="{}")",
                        report.results.size() + report.failures.size() + clean.size(),
                        report.results.size(), report.failures.size());
  const auto open_case = [&](std::string_view path, std::string_view name) -> llvm::raw_ostream& {
    return out << graphlint::format(R"(    <testcase classname="{0}" file="{0}" name="{1}")",
                                    markup_text(output.sources.shown(path)), markup_text(name));
  };
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << "<testsuites " << counts << ">\n  <testsuite " << counts << ">\n";
  for (const Result& result : report.results) {
    const std::string place = to_string(output.sources.place(result.at));
    const std::string message = markup_text(result.message);
    open_case(result.at.path(), result.rule + " at " + place)
        << ">\n      <failure type=\"" << result.rule << "\" message=\"" << message << "\">"
        << markup_text(place) << ": " << severity_name(result.severity) << ": " << message;
    for (const Note& note : result.notes) {
      out << '\n' << markup_text(note_line(note, output.sources));
    }
    out << "</failure>\n    </testcase>\n";
  }
  for (const Note& failure : report.failures) {
    open_case(failure.at.path(), "graphlint")
        << "><error message=\"" << markup_text(failure.message) << "\"/></testcase>\n";
  }
  for (const std::string_view path : clean) open_case(path, "graphlint") << "/>\n";
  out << "  </testsuite>\n</testsuites>\n";
}

}  // namespace graphlint::report
