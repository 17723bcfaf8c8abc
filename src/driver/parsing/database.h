// A compile_commands.json, or a compile_flags.txt, which reads as one entry for no source.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

namespace graphlint::parsing {

struct DatabaseEntry {
  /// Both absolute.
  std::string directory;
  std::string file;
  std::string output;
  /// One of the two is set.
  std::vector<std::string> arguments;
  std::string command;

  /// With the compiler first, past launchers such as ccache, and with response files read.
  std::vector<std::string> command_line() const;
};

class Database {
 public:
  /// The error names the file and the cause, on one line.
  static llvm::Expected<Database> load(const std::string& path);

  const std::string& path() const { return path_; }
  /// The first entry for `source`, or null.
  const DatabaseEntry* find(const std::string& source) const;
  /// The entry whose flags most likely fit a source that is not listed, or null.
  const DatabaseEntry* nearest(const std::string& source) const;

 private:
  std::string path_;
  /// By the real path of their files.
  std::map<std::string, DatabaseEntry> entries_;
};

/// The database in `folder` or in a build folder directly below it; or empty.
std::string find_database_in(const std::string& folder);

}  // namespace graphlint::parsing
