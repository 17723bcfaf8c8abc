#include "report/sources.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "graphlint/format.h"
#include "report/escape.h"

namespace graphlint::report {
namespace {

// Generated tables run to thousands of lines. This much on each side tells statements apart.
constexpr uint32_t kMaxStatementLines = 20;
constexpr size_t kMaxStatementBytes = 1000;

/// A line's code: what is left without its comments, and without white space outside strings.
std::string code_of(llvm::StringRef line) {
  std::string code;
  bool in_string = false;
  while (!line.empty() && code.size() < kMaxStatementBytes) {
    if (!in_string && line.starts_with("//")) break;
    if (!in_string && line.starts_with("/*")) {
      line = line.drop_front(2).split("*/").second;
      continue;
    }
    const size_t size = in_string && line.front() == '\\' ? 2 : line.starts_with("'\"'") ? 3 : 1;
    if (line.front() == '"') in_string = !in_string;
    if (in_string || !llvm::isSpace(line.front())) code += line.take_front(size);
    line = line.substr(size);
  }
  return code;
}

bool ends_statement(std::string_view line) {
  const std::string code = code_of(line);
  return code.empty() || code.front() == '#' || llvm::StringRef(";{}").contains(code.back());
}

}  // namespace

SourceFile::SourceFile(std::unique_ptr<llvm::MemoryBuffer> buffer) : buffer_(std::move(buffer)) {
  if (buffer_) text_ = buffer_->getBuffer();
  for (size_t start = 0; start < text_.size();) {
    starts_.push_back(start);
    const size_t end = llvm::StringRef(text_).find_first_of("\r\n", start);
    if (end == llvm::StringRef::npos) break;
    start = end + (text_.substr(end, 2) == "\r\n" ? 2 : 1);
  }
}

SourceFile::~SourceFile() = default;

std::string_view SourceFile::line(uint32_t number) const {
  if (number == 0 || number > line_count()) return {};
  const size_t end = number < line_count() ? starts_[number] : text_.size();
  return llvm::StringRef(text_).slice(starts_[number - 1], end).rtrim("\r\n");
}

size_t SourceFile::offset(uint32_t line, uint32_t column) const {
  if (line == 0 || line > line_count()) return text_.size();
  return std::min(starts_[line - 1] + std::max(column, 1U) - 1, text_.size());
}

uint32_t SourceFile::character_column(uint32_t number, uint32_t byte_column) const {
  if (byte_column == 0) return 0;
  llvm::StringRef before = line(number).substr(0, byte_column - 1);
  uint32_t column = byte_column - before.size();
  if (number == 1) before.consume_front(kByteOrderMark);
  for (; !before.empty(); ++column) before = before.drop_front(first_character(before).size());
  return column;
}

std::pair<uint32_t, uint32_t> SourceFile::statement_lines(const Location& at) const {
  uint32_t first = at.line;
  uint32_t last = std::clamp(at.end_line, at.line, at.line + kMaxStatementLines);
  while (first > 1 && at.line - first < kMaxStatementLines && !ends_statement(line(first - 1))) {
    --first;
  }
  while (last - at.line < kMaxStatementLines && !ends_statement(line(last))) ++last;
  return {first, last};
}

std::string SourceFile::statement(const Location& at) const {
  const auto [first, last] = statement_lines(at);
  std::string code;
  for (uint32_t number = first; number <= last; ++number) code += code_of(line(number));
  return code;
}

std::string to_string(const Place& place) {
  std::string text = terminal_text(place.path);
  if (place.line != 0) text += graphlint::format(":{}", place.line);
  if (place.line != 0 && place.column != 0) text += graphlint::format(":{}", place.column);
  return text;
}

void Sources::overlay(const std::string& path, std::string_view text) {
  files_[path] = std::make_unique<SourceFile>(llvm::MemoryBuffer::getMemBufferCopy(text, path));
}

const SourceFile& Sources::file(std::string_view path) {
  std::unique_ptr<SourceFile>& file = files_[std::string(path)];
  if (!file) {
    auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
    file = std::make_unique<SourceFile>(buffer ? std::move(*buffer) : nullptr);
  }
  return *file;
}

std::string Sources::shown(std::string_view path) const {
  return llvm::sys::path::is_absolute(path) ? relative_path(path, working_folder_)
                                            : std::string(path);
}

Place Sources::place(const Location& at) {
  if (raw_places_) return {std::string(at.path()), at.line, at.column, at.end_line, at.end_column};
  if (at.line == 0) return {shown(at.path())};
  const SourceFile& source = file(at.path());
  const bool has_end = std::pair(at.end_line, at.end_column) > std::pair(at.line, at.column);
  const uint32_t column = source.character_column(at.line, at.column);
  return {shown(at.path()), at.line, column, has_end ? at.end_line : at.line,
          has_end ? source.character_column(at.end_line, at.end_column) : column};
}

std::string relative_path(std::string_view path, std::string_view folder) {
  namespace paths = llvm::sys::path;
  auto [down, up] =
      std::mismatch(paths::begin(path), paths::end(path), paths::begin(folder), paths::end(folder));
  llvm::SmallString<128> way;
  for (; up != paths::end(folder); ++up) paths::append(way, "..");
  paths::append(way, down, paths::end(path));
  return way.empty() ? "." : std::string(way);
}

}  // namespace graphlint::report
