// GitHub Actions' workflow commands, which become annotations on a pull request.
#include <llvm/Support/raw_ostream.h>

#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {
namespace {

bool ends_message(char byte) { return byte == '%' || byte == '\r' || byte == '\n'; }
bool ends_property(char byte) { return ends_message(byte) || byte == ':' || byte == ','; }

}  // namespace

void write_github(const Report& report, const Output& output) {
  llvm::raw_ostream& out = output.stream;
  for (const Result& result : report.results) {
    const Place place = output.sources.place(result.at);
    out << "::" << severity_name(result.severity)
        << " file=" << percent_encoded(place.path, ends_property);
    if (place.line != 0) out << ",line=" << place.line << ",endLine=" << place.end_line;
    // GitHub takes columns only within one line.
    if (place.column != 0 && place.line == place.end_line) {
      out << ",col=" << place.column << ",endColumn=" << place.end_column;
    }
    // The job's log shows the message alone, so it names the place too.
    std::string message = to_string(place) + ": " + terminal_text(result.message);
    for (const Note& note : result.notes) message += "\n" + note_line(note, output.sources);
    out << ",title=graphlint (" << result.rule << ")::" << percent_encoded(message, ends_message)
        << '\n';
  }
}

}  // namespace graphlint::report
