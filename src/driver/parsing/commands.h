// Decides how each source is compiled.
#pragma once

#include <map>
#include <string>

#include "driver/parsing/database.h"
#include "driver/parsing/parse.h"
#include "frontend/flags.h"

namespace graphlint::parsing {

struct Command {
  std::string directory;
  /// The build target, where the output's path shows one.
  std::string target;
  frontend::Flags flags;
  /// The database that the flags are from, if any.
  std::string database;
  /// The build itself gave these flags for this file, so no include folder need be guessed.
  bool exact = false;
};

class Commands {
 public:
  explicit Commands(const Request& request) : request_(request) {}

  /// Fails where the database that applies to `source` cannot be read.
  llvm::Expected<Command> command_for(const std::string& source);

 private:
  /// That of `-p`, else the nearest at or above `folder`, else null.
  llvm::Expected<const Database*> database_for(const std::string& folder);

  const Request& request_;
  std::map<std::string, Database> databases_;
  std::map<std::string, const Database*> by_folder_;
};

}  // namespace graphlint::parsing
