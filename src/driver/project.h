// Sorts the paths that the user named into projects, each with the files that give it context.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <set>
#include <string>
#include <vector>

#include "driver/walk.h"

namespace graphlint::driver {

/// All paths are absolute.
struct Project {
  std::string root;
  /// What the user named, or what lies in a folder that they named.
  Files wanted;
  /// Those, with the rest of the project.
  Files all;
  /// Named one by one: they must be sound.
  std::set<std::string> named_models;
  std::set<std::string> captured;
};

/// Finds the folder of the nearest config, compilation database or .git.
class Roots {
 public:
  /// Empty where there is none, short of a folder that many projects share.
  const std::string& above(const std::string& folder);
  /// That, or the repository around it, which stays put when configs and build folders come and go.
  const std::string& steady(const std::string& folder);

 private:
  std::map<std::string, std::string> roots_;
};

struct Selection {
  std::vector<std::string> paths;
  std::string working_folder;
  /// Leave out excluded files even where they are named.
  bool force_exclude = false;
  /// A path that counts as a source although it may not be on disk.
  std::string buffer;
};

/// Fails where a path is missing or cannot be read.
llvm::Expected<std::vector<Project>> find_projects(const Selection& selection, Walker& walker,
                                                   Roots& roots);

}  // namespace graphlint::driver
