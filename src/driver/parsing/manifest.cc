#include "driver/parsing/manifest.h"

#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>
#include <sys/stat.h>

#include <array>
#include <ctime>
#include <set>

#include "driver/parsing/files.h"

namespace graphlint::parsing {
namespace {

/// The coarsest file times, FAT's. Within this span a second write may leave the stamp as it was,
/// so a file that is younger is known by its content alone.
constexpr int64_t kFileTimeStepNs = 2'000'000'000;
constexpr uint64_t kNoStamp = 0;

int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

}  // namespace

std::optional<uint64_t> hash_file(const std::string& path) {
  const auto file = llvm::expectedToOptional(read_file(path));
  return file ? std::optional(llvm::xxh3_64bits((*file)->getBuffer())) : std::nullopt;
}

Snapshot::Snapshot(const std::optional<Buffer>& buffer) {
  // The clock that file times are taken from.
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  started_ns_ = nanoseconds(now);
  if (buffer && hash_file(buffer->path) != llvm::xxh3_64bits(buffer->text)) {
    unsaved_stamp_ = examine(buffer->path).stamp;
    unsaved_ = &*buffer;
  }
}

Snapshot::State Snapshot::examine(const std::string& path) const {
  State state;
  if (struct stat status{}; stat(path.c_str(), &status) == 0) {
    state.kind = S_ISREG(status.st_mode)   ? Kind::File
                 : S_ISDIR(status.st_mode) ? Kind::Folder
                                           : Kind::Other;
    state.changed_ns = nanoseconds(status.st_ctim);
    const std::array<uint64_t, 5> identity = {status.st_dev, status.st_ino,
                                              static_cast<uint64_t>(status.st_size),
                                              static_cast<uint64_t>(nanoseconds(status.st_mtim)),
                                              static_cast<uint64_t>(state.changed_ns)};
    state.stamp = llvm::xxh3_64bits(
        llvm::StringRef(reinterpret_cast<const char*>(identity.data()), sizeof identity));
  }
  // The stamp finds the buffer's file under any other name.
  if (unsaved_ &&
      (path == unsaved_->path || (state.stamp != kNoStamp && state.stamp == unsaved_stamp_))) {
    return {.kind = Kind::File, .is_unsaved = true, .content = llvm::xxh3_64bits(unsaved_->text)};
  }
  return state;
}

llvm::StringRef Snapshot::topmost_absent(llvm::StringRef path, llvm::StringMap<bool>& exists) {
  while (true) {
    const llvm::StringRef folder = llvm::sys::path::parent_path(path);
    const auto [known, is_new] = exists.try_emplace(folder);
    if (is_new) known->second = folder.empty() || llvm::sys::fs::exists(folder);
    if (known->second) return path;
    path = folder;
  }
}

std::optional<std::string> Snapshot::record(const frontend::Dependencies& dependencies) const {
  std::string manifest;
  llvm::raw_string_ostream stream(manifest);
  llvm::support::endian::Writer writer(stream, llvm::endianness::little);
  for (const std::string& path : dependencies.read) {
    // In this order, a write between the two is seen.
    const std::optional<uint64_t> content = hash_file(path);
    const State state = examine(path);
    if (!content || state.is_unsaved || state.changed_ns >= started_ns_) return std::nullopt;
    stream << path << '\0' << static_cast<char>(Kind::File);
    writer.write(state.changed_ns < started_ns_ - kFileTimeStepNs ? state.stamp : kNoStamp);
    writer.write(*content);
  }
  std::set<llvm::StringRef> absent;
  llvm::StringMap<bool> exists;
  for (const std::string& path : dependencies.absent) absent.insert(topmost_absent(path, exists));
  for (const llvm::StringRef path : absent) {
    const State state = examine(path.str());
    if (state.kind == Kind::File) return std::nullopt;
    if (state.kind != Kind::Absent && state.changed_ns >= started_ns_) return std::nullopt;
    stream << path << '\0' << static_cast<char>(state.kind);
  }
  return manifest;
}

bool Snapshot::matches(llvm::StringRef manifest) {
  const llvm::DataExtractor data(manifest, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  bool same = true;
  while (same && cursor && !data.eof(cursor)) {
    const llvm::StringRef path = data.getCStrRef(cursor);
    const auto [known, is_new] = states_.try_emplace(path);
    State& state = known->second;
    if (is_new) state = examine(path.str());
    same = data.getU8(cursor) == static_cast<uint8_t>(state.kind);
    if (!same || state.kind != Kind::File) continue;
    const uint64_t stamp = data.getU64(cursor);
    const uint64_t content = data.getU64(cursor);
    if (stamp != kNoStamp && stamp == state.stamp) continue;
    if (!state.content) state.content = hash_file(path.str());
    same = state.content == content;
  }
  return !llvm::errorToBool(cursor.takeError()) && same;
}

}  // namespace graphlint::parsing
