// SARIF 2.1.0, for code scanning services and editors.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr llvm::StringLiteral kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

Object text(std::string_view text) { return Object{{"text", utf8_text(text)}}; }

/// SARIF reads "{0}" as a placeholder, and "[words](target)" as a link. A shape such as [2, 3] is
/// none, and stays readable.
Object message(std::string_view words) {
  const bool holds_link = words.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char byte : words) {
    if (holds_link && (byte == '[' || byte == ']' || byte == '\\')) escaped += '\\';
    escaped.append(byte == '{' || byte == '}' ? 2 : 1, byte);
  }
  return text(escaped);
}

/// Consumers may refuse a path with "..", so a file outside the working folder gets an absolute
/// URI.
Object artifact(const Location& at, const Sources& sources) {
  const auto is_reserved = [](char byte) {
    return !llvm::isAlnum(byte) && !llvm::StringRef("/-._~").contains(byte);
  };
  const std::string path = sources.shown(at.path());
  return Object{{"uri", path.starts_with("../")
                            ? "file://" + percent_encoded(at.path(), is_reserved)
                            : percent_encoded(path, is_reserved)}};
}

Object region(const Place& place) {
  Object region{{"startLine", place.line}};
  if (place.column == 0) return region;
  region["startColumn"] = place.column;
  if (place.end_line == place.line && place.end_column == place.column) return region;
  region["endLine"] = place.end_line;
  if (place.end_column != 0) region["endColumn"] = place.end_column;
  return region;
}

Object location(const Location& at, Sources& sources) {
  Object physical{{"artifactLocation", artifact(at, sources)}};
  if (at.line != 0) physical["region"] = region(sources.place(at));
  return Object{{"physicalLocation", std::move(physical)}};
}

Object location(const Note& note, const Finding& finding, Sources& sources) {
  Object object = location(note.at ? note.at : finding.at, sources);
  object["message"] = message(note.message);
  return object;
}

/// GitHub shows a related location only where the message links to it, but it shows every flow.
/// Notes lead from the fault to its causes, and a flow the other way.
Object flow_to(const Finding& finding, Sources& sources) {
  Array steps;
  for (const Note& note : llvm::reverse(finding.notes)) {
    steps.push_back(Object{{"location", location(note, finding, sources)}});
  }
  steps.push_back(Object{{"location", location({finding.at, finding.message}, finding, sources)}});
  return Object{{"threadFlows", Array{Object{{"locations", std::move(steps)}}}}};
}

Object fix_of(const Fix& fix, Sources& sources) {
  Object replacement{{"deletedRegion", region(sources.place(fix.at))},
                     {"insertedContent", text(fix.after)}};
  Object change{{"artifactLocation", artifact(fix.at, sources)},
                {"replacements", Array{std::move(replacement)}}};
  return Object{{"description", message("Change " + fix.before + " to " + fix.after)},
                {"artifactChanges", Array{std::move(change)}}};
}

Object result_of(const Result& result, const Output& output) {
  Object primary = location(result.at, output.sources);
  if (!result.owner.empty()) {
    primary["logicalLocations"] = Array{Object{{"fullyQualifiedName", utf8_text(result.owner)}}};
  }
  Array related;
  for (const Note& note : result.notes) {
    Object entry = location(note, result, output.sources);
    entry["id"] = related.size();
    related.push_back(std::move(entry));
  }
  Object object{{"ruleId", result.rule},
                {"level", llvm::StringRef(severity_name(result.severity))},
                {"message", message(result.message)},
                {"locations", Array{std::move(primary)}},
                {"relatedLocations", std::move(related)},
                {"partialFingerprints", Object{{"graphlint/v1", result.fingerprint}}}};
  const auto page =
      llvm::find_if(output.rules, [&](const RulePage& rule) { return rule.id == result.rule; });
  if (page != output.rules.end()) object["ruleIndex"] = page - output.rules.begin();
  if (!result.notes.empty()) object["codeFlows"] = Array{flow_to(result, output.sources)};
  Array fixes;
  for (const Fix& fix : result.fixes) fixes.push_back(fix_of(fix, output.sources));
  if (!fixes.empty()) object["fixes"] = std::move(fixes);
  return object;
}

Object tool(const Output& output) {
  Array rules;
  for (const RulePage& rule : output.rules) {
    Object help = text(rule.markdown);
    help["markdown"] = llvm::StringRef(rule.markdown);
    rules.push_back(Object{{"id", rule.id},
                           {"shortDescription", text(rule.summary)},
                           {"fullDescription", text(rule.summary)},
                           {"help", std::move(help)}});
  }
  return Object{{"driver", Object{{"name", "graphlint"},
                                  {"version", llvm::StringRef(output.version)},
                                  {"rules", std::move(rules)}}}};
}

Object invocation(const Report& report, Sources& sources) {
  Array notifications;
  for (const Note& failure : report.failures) {
    Object entry{{"level", "error"}, {"message", message(failure.message)}};
    if (failure.at) entry["locations"] = Array{location(failure.at, sources)};
    notifications.push_back(std::move(entry));
  }
  return Object{{"executionSuccessful", report.failures.empty()},
                {"toolExecutionNotifications", std::move(notifications)}};
}

}  // namespace

void write_sarif(const Report& report, const Output& output) {
  Array results;
  for (const Result& result : report.results) results.push_back(result_of(result, output));
  Object run{{"tool", tool(output)},
             {"columnKind", "unicodeCodePoints"},
             {"newlineSequences", Array{"\r\n", "\n", "\r"}},
             {"invocations", Array{invocation(report, output.sources)}},
             {"results", std::move(results)}};
  llvm::json::OStream(output.stream, 2)
      .value(Object{{"$schema", kSchema}, {"version", "2.1.0"}, {"runs", Array{std::move(run)}}});
  output.stream << '\n';
}

}  // namespace graphlint::report
