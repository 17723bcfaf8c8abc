// Results on disk, each kept with the files that it was made from. No failure here is an error:
// an entry that is missing, stale or damaged is a miss, and one that cannot be written is lost.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "driver/parsing/manifest.h"
#include "driver/parsing/parse.h"

namespace graphlint::parsing {

class Cache {
 public:
  explicit Cache(const Request& request);
  /// Prunes the cache if anything was added, and removes the scratch folder.
  ~Cache();
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  /// Names a result by all that decides it but the files: `words`, this build of graphlint and of
  /// Clang, and the environment.
  std::string key(std::span<const std::string> words) const;

  std::optional<std::string> find(const std::string& key);
  /// Whether there is an entry, even a stale one.
  bool has_entry(const std::string& key) const;

  const Snapshot& snapshot() const { return snapshot_; }

  /// Must precede the writing of anything, and be called in the main process. Returns whether what
  /// is written will outlive this run; if not, it goes to a scratch folder.
  bool prepare_to_write();
  /// `basis` is a manifest from `store_manifest` that must hold as well, or empty. Workers may call
  /// both.
  void store(const std::string& key, const frontend::Dependencies& dependencies,
             const std::string& basis, llvm::StringRef value) const;
  /// Keeps once the long list of files that many results share. Returns its name.
  std::optional<std::string> store_manifest(const frontend::Dependencies& dependencies) const;
  /// Where a file of the caller's own can be kept, to be pruned with the entries.
  std::string path_of(const std::string& name) const;

 private:
  std::optional<std::string> read(const std::string& name) const;
  bool write(const std::string& name, const std::string& bytes) const;
  bool holds(const std::string& basis);
  bool is_persistent() const {
    return !options_.folder.empty() && output_folder_ == options_.folder;
  }

  CacheOptions options_;
  Snapshot snapshot_;
  std::string salt_;
  /// Where writes go, once that is settled.
  std::optional<std::string> output_folder_;
  std::map<std::string, bool> bases_;
};

}  // namespace graphlint::parsing
