// Finds the sources, headers and models below a folder.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/config.h"
#include "driver/pattern.h"

namespace graphlint::driver {

enum class FileKind : uint8_t { Source, Header, Captured, Other };
/// By its extension.
FileKind kind_of(std::string_view path);

struct Files {
  std::set<std::string> sources;
  std::set<std::string> headers;
  /// By their extensions: some may be label maps or configs.
  std::set<std::string> models;
  /// The folders that could not be read.
  std::vector<Note> unreadable;

  void add(const Files& other);
};

/// Passes over what git ignores, what is excluded, hidden folders, build folders, environments and
/// copies of TensorFlow. It follows no link to a folder.
class Walker {
 public:
  /// `exclude` is the command line's.
  Walker(Configs& configs, PathPatterns exclude)
      : configs_(configs), exclude_(std::move(exclude)) {}

  /// `folder` itself is never passed over. Gives nothing if it holds over `max_entries`.
  std::optional<Files> walk(const std::string& folder,
                            size_t max_entries = std::numeric_limits<size_t>::max());
  /// Whether the config or the command line excludes this file, or a folder that it lies in.
  bool excludes(const std::string& file);
  /// Whether a walk from `top` would leave this file out, as ignored or excluded.
  bool ignores(const std::string& file, const std::string& top);

 private:
  /// One folder's ignore rules, and those that it inherits within its repository.
  struct Ignores {
    PathPatterns patterns;
    const Ignores* outer = nullptr;
  };

  const Ignores& ignores_of(const std::string& folder);
  bool passes_over(const std::string& path, bool is_folder, const std::string& folder);

  Configs& configs_;
  PathPatterns exclude_;
  std::map<std::string, Ignores> ignores_;
};

}  // namespace graphlint::driver
