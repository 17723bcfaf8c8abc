// Reads the index of a checkpoint, which is a LevelDB table. The data files are never opened.

#include <leveldb/env.h>
#include <leveldb/iterator.h>
#include <leveldb/options.h>
#include <leveldb/table.h>
#include <llvm/Support/Path.h>

#include "formats/file.h"
#include "formats/recognise.h"
#include "formats/tensorflow/values.h"

namespace graphlint::formats {
namespace {

using enum ReadError::Kind;

constexpr size_t kFooterBytes = 48;

class TableFile : public leveldb::RandomAccessFile {
 public:
  explicit TableFile(std::string_view bytes) : bytes_(bytes) {}

  leveldb::Status Read(uint64_t offset, size_t size, leveldb::Slice* result,
                       char* /*scratch*/) const override {
    if (offset > bytes_.size() || size > bytes_.size() - offset) {
      return leveldb::Status::Corruption("a block lies past the end");
    }
    *result = {bytes_.data() + offset, size};
    return leveldb::Status::OK();
  }

 private:
  std::string_view bytes_;
};

/// The footer's two offsets and sizes have no checksum, and LevelDB allocates whatever they say.
bool has_sound_footer(std::string_view bytes) {
  if (bytes.size() < kFooterBytes || !is_table(bytes)) return false;
  std::string_view footer = bytes.substr(bytes.size() - kFooterBytes);
  for (int number = 0; number < 4; ++number) {
    if (take_varint(footer).value_or(UINT64_MAX) > bytes.size()) return false;
  }
  return true;
}

llvm::Error read_index(const File& index, Checkpoint& checkpoint) {
  if (!has_sound_footer(index.bytes())) {
    return fail(Malformed, index.at(), "is truncated, or is not the index of a checkpoint");
  }
  const auto damaged = [&](std::string_view why) {
    return fail(Malformed, index.at(), "is damaged: {}", why);
  };
  TableFile file(index.bytes());
  leveldb::Options options;
  options.paranoid_checks = true;
  leveldb::Table* opened = nullptr;
  const auto status = leveldb::Table::Open(options, &file, index.bytes().size(), &opened);
  if (!status.ok()) return damaged(status.ToString());
  const std::unique_ptr<leveldb::Table> table(opened);
  leveldb::ReadOptions reading;
  reading.verify_checksums = true;
  const std::unique_ptr<leveldb::Iterator> entries(table->NewIterator(reading));

  for (entries->SeekToFirst(); entries->Valid(); entries->Next()) {
    const std::string key = entries->key().ToString();
    // The header has the empty key, and each slice of a partitioned variable one that starts with
    // 0.
    if (key.empty() || key.front() == '\0') continue;
    tf::BundleEntry entry;
    if (!entry.ParseFromString(entries->value().ToString()) || checkpoint.tensors.contains(key)) {
      return damaged(format("the entry of '{}' cannot be read", key));
    }
    const Origin origin(Origin::Kind::Model, index.at(), format("'{}' is saved here", key));
    checkpoint.tensors[key] = tf::declared_tensor(key, entry.dtype(), &entry.shape(), origin);
  }
  return entries->status().ok() ? llvm::Error::success() : damaged(entries->status().ToString());
}

llvm::Error not_a_prefix(const std::string& path, FileFormat actual, std::string_view what,
                         std::string_view prefix) {
  return llvm::make_error<ReadError>(
      OtherFormat, Location::in(path),
      format("is {}, not a checkpoint's prefix: that is '{}'", what, prefix), actual);
}

/// Why `prefix` has no index.
llvm::Error no_index(const std::string& prefix) {
  namespace path = llvm::sys::path;
  const llvm::StringRef extension = path::extension(prefix);
  const std::string stem = prefix.substr(0, prefix.size() - extension.size());
  if ((extension == ".index" || extension == ".meta" || extension.starts_with(".data")) &&
      is_file(stem + ".index")) {
    return not_a_prefix(prefix, FileFormat::Checkpoint, "one of a checkpoint's files",
                        path::filename(stem));
  }
  if (is_file(absolute(prefix, "variables/variables.index"))) {
    return not_a_prefix(prefix, FileFormat::SavedModel, "a SavedModel's folder",
                        path::filename(prefix).str() + "/variables/variables");
  }
  auto latest = read_checkpoint_state(prefix);
  if (latest) {
    return not_a_prefix(prefix, FileFormat::CheckpointState,
                        is_folder(prefix) ? "a folder of checkpoints" : "a checkpoint state file",
                        path::filename(*latest));
  }
  llvm::consumeError(latest.takeError());
  if (recognise(prefix) == FileFormat::Checkpoint) {
    return fail(Unsupported, Location::in(prefix),
                "is a checkpoint in the one-file format of TensorFlow 0.11, which is not read");
  }
  return fail(Missing, Location::in(prefix + ".index"), "does not exist");
}

}  // namespace

llvm::Expected<Checkpoint> read_checkpoint(std::string_view prefix) {
  // A prefix may end in a slash, so only the whole name can be tidied.
  constexpr std::string_view kSuffix = ".index";
  const std::string path = absolute(std::string(prefix).append(kSuffix));
  if (!is_file(path)) return no_index(absolute(prefix));
  auto index = File::open(path);
  if (!index) return index.takeError();
  Checkpoint checkpoint{path.substr(0, path.size() - kSuffix.size())};
  if (auto error = read_index(*index, checkpoint)) return error;
  return checkpoint;
}

llvm::Expected<std::string> read_checkpoint_state(std::string_view path) {
  auto file = File::open(absolute(path, is_folder(path) ? "checkpoint" : ""));
  if (!file) return file.takeError();
  tf::CheckpointState state;
  if (const auto content = recognise_content(file->bytes());
      content && content->format == FileFormat::CheckpointState) {
    if (auto error = file->parse_text(state).takeError()) return error;
  }
  const std::string& latest = state.model_checkpoint_path();
  if (latest.empty()) return fail(Malformed, file->at(), "names no checkpoint");
  if (llvm::sys::path::is_absolute(latest)) return latest;
  return absolute(llvm::sys::path::parent_path(file->at().path()), latest);
}

}  // namespace graphlint::formats
