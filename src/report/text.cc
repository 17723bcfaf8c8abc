// Findings as a compiler prints them.
#include <llvm/Support/Unicode.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "graphlint/format.h"
#include "report/escape.h"
#include "report/report.h"

namespace graphlint::report {
namespace {

using Color = llvm::raw_ostream::Colors;

// An excerpt of a generated or minified line shows only this many bytes on each side of the caret.
constexpr size_t kMaxExcerptBytes = 160;
constexpr size_t kTabWidth = 4;

void write_colored(llvm::raw_ostream& out, Color color, std::string_view text) {
  out.changeColor(color, /*Bold=*/true) << text;
  out.resetColor();
}

/// Source text as it is printed, and the columns that it takes.
struct Rendered {
  std::string text;
  size_t width = 0;

  void append(std::string_view source) {
    for (; !source.empty(); source.remove_prefix(first_character(source).size())) {
      const std::string piece = source.front() == '\t'
                                    ? std::string(kTabWidth - (width % kTabWidth), ' ')
                                    : terminal_text(first_character(source));
      text += piece;
      width += llvm::sys::unicode::columnWidthUTF8(piece);
    }
  }
};

void write_excerpt(const Finding& finding, const Output& output) {
  const Location& at = finding.at;
  if (at.line == 0) return;
  const std::string_view line = output.sources.file(at.path()).line(at.line);
  if (line.empty()) return;
  const size_t start = std::min<size_t>(std::max(at.column, 1U) - 1, line.size());
  const size_t shown_end = std::min(line.size(), start + kMaxExcerptBytes);
  const size_t end = at.end_line > at.line
                         ? shown_end
                         : std::clamp<size_t>(std::max(at.end_column, 1U) - 1, start, shown_end);
  std::string_view before = line.substr(0, start);
  if (before.starts_with(kByteOrderMark)) before.remove_prefix(kByteOrderMark.size());

  Rendered rendered;
  if (before.size() > kMaxExcerptBytes) {
    rendered.append("...");
    before = before.substr(before.size() - kMaxExcerptBytes);
  }
  rendered.append(before);
  const size_t indent = rendered.width;
  rendered.append(line.substr(start, end - start));
  const size_t marked = std::max<size_t>(rendered.width - indent, 1);
  rendered.append(line.substr(end, shown_end - end));
  if (shown_end < line.size()) rendered.append("...");

  const std::string number = graphlint::format("{:5}", at.line);
  output.stream << number << " | " << rendered.text << '\n';
  output.stream.indent(number.size()) << " | ";
  write_colored(output.stream.indent(indent), Color::GREEN, "^" + std::string(marked - 1, '~'));
  output.stream << '\n';
}

void write_label(const Location& at, Color color, std::string_view label, const Output& output) {
  write_colored(output.stream, Color::SAVEDCOLOR, to_string(output.sources.place(at)) + ": ");
  write_colored(output.stream, color, graphlint::format("{}: ", label));
}

}  // namespace

std::string_view severity_name(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

std::string note_line(const Note& note, Sources& sources) {
  return graphlint::format("{}: note: {}", sources.place(note.at), terminal_text(note.message));
}

void write_text(const Report& report, const Output& output) {
  llvm::raw_ostream& out = output.stream;
  for (const Finding& finding : report.results) {
    write_label(finding.at, finding.severity == Severity::Error ? Color::RED : Color::MAGENTA,
                severity_name(finding.severity), output);
    write_colored(out, Color::SAVEDCOLOR, terminal_text(finding.message));
    out << " [" << finding.rule << "]\n";
    write_excerpt(finding, output);
    for (const Note& note : finding.notes) {
      write_label(note.at, Color::CYAN, "note", output);
      out << terminal_text(note.message) << '\n';
    }
    for (const Fix& fix : finding.fixes) {
      write_label(fix.at, Color::CYAN, "note", output);
      out << "--fix changes " << terminal_text(fix.before) << " to " << terminal_text(fix.after)
          << '\n';
    }
    out << '\n';
  }
}

}  // namespace graphlint::report
