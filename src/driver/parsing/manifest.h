// A record of the files that a result was made from, and the test of whether it still holds.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <cstdint>
#include <optional>
#include <string>

#include "driver/parsing/parse.h"
#include "frontend/capture.h"

namespace graphlint::parsing {

/// The files as this run sees them, the editor's buffer among them. It looks at each only once.
class Snapshot {
 public:
  /// Make it before any file is read: it tells from this moment which files change under us.
  explicit Snapshot(const std::optional<Buffer>& buffer);

  /// Describes the files as they are now. Nothing, where that may not be what a parse saw: a file
  /// has changed during this run, or is read from a buffer that differs from it.
  std::optional<std::string> record(const frontend::Dependencies& dependencies) const;
  /// Whether there is a buffer, and it differs from its file.
  bool has_unsaved() const { return unsaved_ != nullptr; }
  /// Whether all is as `record` described it.
  bool matches(llvm::StringRef manifest);

 private:
  enum class Kind : uint8_t { Absent, Folder, File, Other };
  struct State {
    Kind kind = Kind::Absent;
    /// Of the inode, size and times. While it stays the same, so does the content.
    uint64_t stamp = 0;
    int64_t changed_ns = 0;
    bool is_unsaved = false;
    std::optional<uint64_t> content;
  };

  State examine(const std::string& path) const;
  /// What a manifest can say in place of "no file at `path`": that a folder above it is missing.
  static llvm::StringRef topmost_absent(llvm::StringRef path, llvm::StringMap<bool>& exists);

  int64_t started_ns_ = 0;
  /// Set only where the buffer differs from its file.
  const Buffer* unsaved_ = nullptr;
  uint64_t unsaved_stamp_ = 0;
  llvm::StringMap<State> states_;
};

/// The hash of a file's content, if it can be read.
std::optional<uint64_t> hash_file(const std::string& path);

}  // namespace graphlint::parsing
