// graphlint's own JSON: findings and coverage.
#include <llvm/Support/JSON.h>

#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {
namespace {

void write_place(llvm::json::OStream& json, const Place& place) {
  json.attribute("file", utf8_text(place.path));
  json.attribute("line", place.line);
  json.attribute("column", place.column);
  json.attribute("end_line", place.end_line);
  json.attribute("end_column", place.end_column);
}

void write_result(llvm::json::OStream& json, const Result& result, Sources& sources) {
  json.attribute("rule", result.rule);
  json.attribute("severity", llvm::StringRef(severity_name(result.severity)));
  json.attribute("message", utf8_text(result.message));
  write_place(json, sources.place(result.at));
  json.attribute("owner", utf8_text(result.owner));
  json.attribute("fingerprint", result.fingerprint);
  json.attributeArray("notes", [&] {
    for (const Note& note : result.notes) {
      json.object([&] {
        json.attribute("message", utf8_text(note.message));
        write_place(json, sources.place(note.at));
      });
    }
  });
  json.attributeArray("fixes", [&] {
    for (const Fix& fix : result.fixes) {
      json.object([&] {
        json.attribute("before", utf8_text(fix.before));
        json.attribute("after", utf8_text(fix.after));
        write_place(json, sources.place(fix.at));
      });
    }
  });
}

}  // namespace

void write_json(const Report& report, const Output& output) {
  llvm::json::OStream json(output.stream, 2);
  json.object([&] {
    json.attributeArray("findings", [&] {
      for (const Result& result : report.results) {
        json.object([&] { write_result(json, result, output.sources); });
      }
    });
    if (report.buffer_errors) json.attribute("buffer_errors", *report.buffer_errors);
    json.attributeObject("coverage", [&] {
      const Tally sum = tally(report.coverage);
      json.attribute("files", report.files.size());
      json.attribute("runs", sum.runs);
      json.attribute("runs_checked", sum.runs_checked);
      json.attribute("ops", sum.ops);
      json.attribute("ops_checked", sum.ops_checked);
    });
  });
  output.stream << '\n';
}

}  // namespace graphlint::report
