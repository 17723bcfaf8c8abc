// Follows each source's includes through the project, without parsing: which headers it reads,
// whether they reach a graph API, and which include folders it needs.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <memory>
#include <string>
#include <vector>

#include "driver/parsing/commands.h"
#include "driver/parsing/parse.h"
#include "frontend/outline.h"

namespace graphlint::parsing {

struct ProjectFile {
  std::string path;
  frontend::Outline outline;
  /// Why it could not be read, if so.
  std::string failure;
};

struct Source {
  const ProjectFile* file = nullptr;
  Command command;
  /// The project's headers that it may read, in any branch of any `#if`.
  std::vector<const ProjectFile*> headers;
  /// Include folders inferred from the tree, as flags.
  std::vector<std::string> inferred_flags;
  /// The library headers that would mean the same at the very top, with their quotes or brackets.
  std::vector<std::string> leading_includes;
  /// How many of those come before any code of the project, so that moving them can cause no error.
  size_t includes_before_code = 0;
  bool reaches_graph_api = false;
  /// It includes a built-in header whose real form is there; a graph library's header that is there
  /// only in its real form.
  bool has_real_library = false;
  bool needs_real_library = false;
  /// Some real header that it includes may tell the analysis more than the built-in ones do.
  bool gains_from_real_library = false;
  /// It includes a built-in header that brings much of the standard library, as its real form does.
  bool gets_standard_library = false;
  /// It includes, under no `#if`, a header that is nowhere. Its errors then cannot tell whether a
  /// shortcut did harm, so it is parsed in one way only: with `leading_includes` at the very top.
  bool lacks_header = false;

  const std::string& path() const { return file->path; }
  /// Whether `path` is the source or one of its headers.
  bool reads(llvm::StringRef path) const;
};

class Survey {
 public:
  explicit Survey(const Request& request);

  /// The result points into this object.
  Source examine(const std::string& path, Command command);

 private:
  class Walk;

  const ProjectFile& file(const std::string& path);
  /// The real path of the file at `path`, or empty where there is none.
  const std::string& locate(const std::string& path);
  /// The header of the project that alone is nearest to `source`, of those that `include` can mean.
  std::string guess_header(llvm::StringRef include, llvm::StringRef source) const;
  bool brings_standard_library(std::string_view builtin);

  const Request& request_;
  llvm::StringMap<ProjectFile> files_;
  llvm::StringMap<std::string> located_;
  llvm::StringMap<bool> brings_standard_library_;
  llvm::StringMap<std::vector<llvm::StringRef>> headers_by_name_;
};

/// Whether `include`, with its quotes or brackets, is of a library that takes long to parse.
bool is_large_library(llvm::StringRef include);

}  // namespace graphlint::parsing
