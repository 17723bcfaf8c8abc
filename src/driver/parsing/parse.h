// From a project's sources to IR: finds each file's flags, leaves out the files that cannot
// matter, and parses the rest in child processes, through the cache.
//
// These functions fork, so call them while the process has one thread.
#pragma once

#include <llvm/Support/Error.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ir/ir.h"

namespace graphlint::parsing {

/// The slowest real file that we know takes Clang under a minute on a busy machine.
inline constexpr std::chrono::seconds kParseTimeLimit{300};
/// Room for a dozen precompiled headers of TensorFlow, and the IR of many thousand files.
inline constexpr uint64_t kCacheBytes = uint64_t{2} << 30;

struct CacheOptions {
  /// Empty for no cache.
  std::string folder;
  uint64_t max_bytes = kCacheBytes;
};

/// $XDG_CACHE_HOME/graphlint, or empty for a user with no home.
std::string default_cache_folder();

/// A file as an editor or a compiler holds it, which stands in for what is on disk.
struct Buffer {
  std::string path;
  std::string text;
  /// How its holder compiles it. Other sources get them where no compilation database serves.
  std::vector<std::string> flags;
  /// It is open in an editor, so work that speeds up its next parse pays.
  bool will_change = false;
};

/// All paths are absolute, but `build_folder`.
struct Request {
  std::string root;
  /// All of the project's, whether or not the user named them.
  std::vector<std::string> sources;
  std::vector<std::string> headers;
  /// The sources and headers whose findings are wanted; empty for all. The other sources are
  /// parsed as far as these need them.
  std::vector<std::string> wanted;
  /// `-p`: a compilation database, or its folder. If empty, one is looked for from `root`.
  std::string build_folder;
  /// Added to each file's own, in this order. `flags_for` may be empty.
  std::function<std::vector<std::string>(const std::string& source)> flags_for;
  std::vector<std::string> extra_flags;
  /// Never try the built-in declarations in place of a library's headers that are there.
  bool real_headers = false;
  /// 0 for one a core.
  unsigned jobs = 0;
  std::chrono::seconds time_limit = kParseTimeLimit;
  CacheOptions cache;
  std::optional<Buffer> buffer;
  /// May be empty. `total` grows as more files turn out to matter.
  std::function<void(size_t done, size_t total)> progress;
};

/// A source that has no unit: it is unreadable or too large, or Clang crashed or hung on it.
struct Failure {
  std::string source;
  std::string cause;
};

struct Parsed {
  /// Both in the order of their paths, whatever `jobs` is.
  std::vector<ir::Unit> units;
  std::vector<Failure> failures;
  /// The sources that were not parsed, since they cannot bear on any graph.
  size_t skipped = 0;
  /// How many of `units` came from the cache.
  size_t cached = 0;
  /// Set where the request's buffer was parsed: Clang's errors in the sources that read it.
  std::optional<uint64_t> buffer_errors;
  /// The compilation database that was used, if any.
  std::string database;
};

/// Fails only where the compilation database is missing, unreadable or malformed.
llvm::Expected<Parsed> parse_project(const Request& request);

/// `graphlint capture`: writes the IR of `source` to `output`, and, unless `depfile` is empty, the
/// project's files that it reads, in Make's syntax. `request.sources` and `request.wanted` are not
/// used.
llvm::Error capture_file(const Request& request, const std::string& source,
                         const std::string& output, const std::string& depfile);

/// Reads what `capture_file` wrote. The error names the file.
llvm::Expected<ir::Unit> load_unit(const std::string& path);

}  // namespace graphlint::parsing
