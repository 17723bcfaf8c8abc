// What a check found, and the formats that it is written in.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphlint/coverage.h"
#include "graphlint/finding.h"
#include "report/sources.h"

namespace llvm {
class raw_ostream;
}

namespace graphlint::report {

/// A finding, with what identifies it when lines move.
struct Result : Finding {
  /// From the project's root.
  std::string project_file;
  std::string statement;
  /// A hash of the rule, file, owner and statement. No two results of a report share one.
  std::string fingerprint;
};

/// A source that did not compile whole, and was checked as far as it could be.
struct IncompleteFile {
  std::string path;
  std::vector<std::string> missing_headers;
  uint32_t errors = 0;
};

struct Report {
  /// In order of place.
  std::vector<Result> results;
  Coverage coverage;
  /// The sources and models that were checked.
  std::vector<std::string> files;
  std::vector<IncompleteFile> incomplete;
  /// Files that were passed over, and why. These do not fail the check.
  std::vector<Note> skipped;
  /// Parts of the job that could not be done.
  std::vector<Note> failures;
  /// Findings left out for a NOLINT comment, and for being in the baseline.
  size_t silenced = 0;
  size_t baselined = 0;
  /// Set where an editor's buffer was parsed: Clang's errors in the sources that read it.
  std::optional<uint64_t> buffer_errors;
};

struct Tally {
  size_t runs = 0;
  size_t runs_checked = 0;
  size_t ops = 0;
  size_t ops_checked = 0;
};
Tally tally(const Coverage& coverage);

struct RulePage {
  std::string id;
  std::string summary;
  std::string_view markdown;
};

/// Where a report goes, and what a format may need besides. The stream decides on colour.
struct Output {
  llvm::raw_ostream& stream;
  Sources& sources;
  std::span<const RulePage> rules;
  std::string_view version;
};

void write_text(const Report& report, const Output& output);
void write_json(const Report& report, const Output& output);
void write_sarif(const Report& report, const Output& output);
void write_github(const Report& report, const Output& output);
void write_gitlab(const Report& report, const Output& output);
void write_junit(const Report& report, const Output& output);

/// The closing lines: what was found, how much was checked, and with `verbose` all that was not.
void write_summary(const Report& report, const Output& output, bool verbose);

std::string_view severity_name(Severity severity);
/// "serve.cc:9:28: note: ...", for formats that have no place for notes but the message.
std::string note_line(const Note& note, Sources& sources);

}  // namespace graphlint::report
