// Globs on names, and on paths as .gitignore writes them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace graphlint::driver {

bool glob_matches(const std::string& glob, std::string_view name);

/// The lines of one .gitignore, or of one `exclude` list.
class PathPatterns {
 public:
  PathPatterns() = default;
  /// Patterns with a slash in them start at `folder`.
  explicit PathPatterns(std::string folder) : folder_(std::move(folder)) {}

  void add(std::string_view line);
  /// What the last pattern that matches `path` itself says, which is false after a '!'.
  std::optional<bool> verdict(std::string_view path, bool is_folder) const;
  /// Whether the file `path`, or a folder that it lies in, is matched.
  bool covers(std::string_view path) const;

 private:
  struct Pattern {
    std::vector<std::string> parts;
    bool is_negated = false;
    bool folders_only = false;
  };

  std::string folder_ = "/";
  std::vector<Pattern> patterns_;
};

}  // namespace graphlint::driver
