#include "driver/parsing/cache.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <cstdlib>

#include "driver/parsing/files.h"
#include "frontend/flags.h"

namespace graphlint::parsing {
namespace {

namespace fs = llvm::sys::fs;

/// llvm::pruneCache deletes no other file, so a mistaken --cache-dir harms nothing.
constexpr llvm::StringLiteral kEntryPrefix = "/llvmcache-";
constexpr std::chrono::hours kUnusedEntryLife{30 * 24};

std::string digest(llvm::StringRef bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, /*LowerCase=*/true, /*Width=*/16) +
         llvm::utohexstr(hash.low64, /*LowerCase=*/true, /*Width=*/16);
}

/// Two builds of one version may lower code differently, so this goes by the executable itself.
std::string describe_tool() {
  fs::file_status program;
  if (fs::status("/proc/self/exe", program)) program = {};
  std::string salt = frontend::clang_version() + '\0' + std::to_string(program.getSize()) + '\0' +
                     std::to_string(program.getLastModificationTime().time_since_epoch().count());
  for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    const char* value = std::getenv(variable);
    (salt += '\0') += value ? value : "";
  }
  return salt;
}

}  // namespace

std::string default_cache_folder() {
  llvm::SmallString<128> folder;
  // An empty or relative $XDG_CACHE_HOME is to be ignored: it would lead into the checked tree.
  if (!llvm::sys::path::cache_directory(folder) || !llvm::sys::path::is_absolute(folder)) {
    if (!llvm::sys::path::home_directory(folder) || folder.empty()) return "";
    folder += "/.cache";
  }
  return (folder + "/graphlint").str();
}

Cache::Cache(const Request& request)
    : options_(request.cache), snapshot_(request.buffer), salt_(describe_tool()) {
  if (!options_.folder.empty()) options_.folder = resolve(real_path("."), options_.folder);
}

Cache::~Cache() {
  if (!output_folder_ || output_folder_->empty()) return;
  if (*output_folder_ != options_.folder) {
    std::ignore = fs::remove_directories(*output_folder_);
  } else {
    llvm::pruneCache(options_.folder, {.Interval = std::chrono::seconds(0),
                                       .Expiration = kUnusedEntryLife,
                                       .MaxSizeBytes = std::max<uint64_t>(options_.max_bytes, 1)});
  }
}

std::string Cache::key(std::span<const std::string> words) const {
  std::string all = salt_;
  for (const std::string& word : words) (all += '\0') += word;
  return digest(all);
}

std::optional<std::string> Cache::find(const std::string& key) {
  const std::optional<std::string> entry = read(key);
  if (!entry) return std::nullopt;
  const auto [basis, after_basis] = llvm::StringRef(*entry).split('\n');
  const auto [size_text, rest] = after_basis.split('\n');
  size_t size = 0;
  if (size_text.getAsInteger(10, size) || !snapshot_.matches(rest.take_front(size)) ||
      !(basis.empty() || holds(basis.str()))) {
    return std::nullopt;
  }
  return rest.substr(size).str();
}

bool Cache::has_entry(const std::string& key) const {
  return !options_.folder.empty() && fs::exists(options_.folder + kEntryPrefix + key);
}

bool Cache::holds(const std::string& basis) {
  const auto [known, is_new] = bases_.try_emplace(basis);
  if (is_new) {
    const std::optional<std::string> manifest = read(basis);
    known->second = manifest && snapshot_.matches(*manifest);
  }
  return known->second;
}

bool Cache::prepare_to_write() {
  if (!output_folder_) {
    llvm::SmallString<128> scratch;
    if (!options_.folder.empty() && !fs::create_directories(options_.folder) &&
        fs::is_directory(options_.folder) && fs::can_write(options_.folder)) {
      output_folder_ = options_.folder;
    } else {
      output_folder_ = fs::createUniqueDirectory("graphlint", scratch) ? "" : scratch.str().str();
    }
  }
  return is_persistent();
}

void Cache::store(const std::string& key, const frontend::Dependencies& dependencies,
                  const std::string& basis, llvm::StringRef value) const {
  if (!is_persistent()) return;
  if (const std::optional<std::string> manifest = snapshot_.record(dependencies)) {
    write(key, basis + '\n' + std::to_string(manifest->size()) + '\n' + *manifest + value.str());
  }
}

std::optional<std::string> Cache::store_manifest(const frontend::Dependencies& dependencies) const {
  if (!is_persistent()) return std::nullopt;
  const std::optional<std::string> manifest = snapshot_.record(dependencies);
  if (!manifest) return std::nullopt;
  std::string name = digest(*manifest);
  return write(name, *manifest) ? std::optional(std::move(name)) : std::nullopt;
}

std::string Cache::path_of(const std::string& name) const {
  return output_folder_->empty() ? "" : *output_folder_ + kEntryPrefix.str() + name;
}

// A file opens with the digest of its name and the rest, so one that is damaged or swapped shows.
std::optional<std::string> Cache::read(const std::string& name) const {
  if (options_.folder.empty()) return std::nullopt;
  const auto file =
      llvm::expectedToOptional(read_file(options_.folder + kEntryPrefix.str() + name));
  if (!file) return std::nullopt;
  const auto [checksum, bytes] = (*file)->getBuffer().split('\n');
  if (checksum != digest(name + digest(bytes))) return std::nullopt;
  return bytes.str();
}

bool Cache::write(const std::string& name, const std::string& bytes) const {
  const std::string checksum = digest(name + digest(bytes));
  return !llvm::errorToBool(replace_file(path_of(name), checksum + '\n' + bytes));
}

}  // namespace graphlint::parsing
