// The text of the files that findings point into, read once, and the names that users know them by.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graphlint/location.h"

namespace llvm {
class MemoryBuffer;
}

namespace graphlint::report {

/// Lines count from 1 and end as Clang's do, in LF, CRLF or CR.
class SourceFile {
 public:
  /// A null buffer stands for a file that cannot be read: it has no lines.
  explicit SourceFile(std::unique_ptr<llvm::MemoryBuffer> buffer);
  ~SourceFile();

  std::string_view text() const { return text_; }
  uint32_t line_count() const { return static_cast<uint32_t>(starts_.size()); }
  /// Without its line end. Empty where there is no such line.
  std::string_view line(uint32_t number) const;
  /// Of a line and a byte column, within text().
  size_t offset(uint32_t line, uint32_t column) const;
  /// The column in characters, which is how people and CI services count.
  uint32_t character_column(uint32_t line, uint32_t byte_column) const;
  /// The first and last line of the statement around `at`, judged by how lines end.
  std::pair<uint32_t, uint32_t> statement_lines(const Location& at) const;
  /// That statement without comments and white space, so that reformatting leaves it the same.
  std::string statement(const Location& at) const;

 private:
  std::unique_ptr<llvm::MemoryBuffer> buffer_;
  std::string_view text_;
  std::vector<size_t> starts_;
};

/// A location as outputs give it: a path from the working folder, and columns in characters.
struct Place {
  std::string path;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_line = 0;
  uint32_t end_column = 0;
};
/// "serve.cc:41:17", or the path alone for a file as a whole. Safe to print on a terminal.
std::string to_string(const Place& place);

/// Not for use by two threads at once.
class Sources {
 public:
  explicit Sources(std::string working_folder) : working_folder_(std::move(working_folder)) {}

  /// Uses `text` in place of what is on disk, as for an editor's unsaved buffer.
  void overlay(const std::string& path, std::string_view text);
  const SourceFile& file(std::string_view path);

  /// From now on, places are as Clang holds them: absolute paths, and columns in bytes.
  void keep_raw_places() { raw_places_ = true; }
  std::string shown(std::string_view path) const;
  Place place(const Location& at);

 private:
  std::string working_folder_;
  bool raw_places_ = false;
  std::map<std::string, std::unique_ptr<SourceFile>, std::less<>> files_;
};

/// The way from `folder` to `path`, both absolute and free of dots: "../models/net.pb".
std::string relative_path(std::string_view path, std::string_view folder);

}  // namespace graphlint::report
