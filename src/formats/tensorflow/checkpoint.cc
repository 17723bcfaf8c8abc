// Reads the index of a checkpoint, a tensor bundle in TensorFlow's terms. The data files are never
// opened.

#include <llvm/Support/Path.h>

#include "formats/file.h"
#include "formats/recognise.h"
#include "formats/tensorflow/table.h"
#include "formats/tensorflow/values.h"
#include "graphlint/sizes.h"

namespace graphlint::formats {
namespace {

using enum ReadError::Kind;

// The only one that there has been. A header says which versions of the reader may take its file.
constexpr int kBundleVersion = 1;

bool is_for_our_version(const tf::BundleHeader::Versions& versions) {
  return versions.producer() >= 0 && versions.min_consumer() <= kBundleVersion &&
         !llvm::is_contained(versions.bad_consumers(), kBundleVersion);
}

/// What makes TensorFlow refuse to restore an entry, if anything does.
std::optional<std::string> entry_fault(const tf::BundleEntry& entry, const Tensor& tensor) {
  const auto is_constant = [](const Dim& size) { return size.constant().has_value(); };
  const Integer count = tensor.shape.element_count();
  if (!count.known() || tensor.shape.rank() > kMaxRank ||
      !llvm::all_of(tensor.shape.dims(), is_constant)) {
    return "has a shape that no tensor can have";
  }
  // A partitioned variable's bytes are in the entries of its slices, and a string's vary.
  const std::optional<int64_t> width = element_bytes(tensor.dtype.value);
  if (!entry.slices().empty() || !width || (count * *width).is(entry.size())) return std::nullopt;
  return format("is {} {}, but has {} bytes", tensor.dtype, tensor.shape, entry.size());
}

llvm::Error add_entry(const std::string& key, std::string_view value, const Location& at,
                      Checkpoint& checkpoint) {
  tf::BundleEntry entry;
  if (!entry.ParseFromString(std::string(value)) || checkpoint.tensors.contains(key)) {
    return llvm::createStringError(format("the entry of '{}' cannot be read", key));
  }
  const Origin origin(Origin::Kind::Model, at, format("'{}' is saved here", key));
  Tensor tensor = tf::declared_tensor(key, entry.dtype(), &entry.shape(), origin);
  if (const auto fault = entry_fault(entry, tensor)) {
    return llvm::createStringError(format("'{}' {}", key, *fault));
  }
  checkpoint.tensors.emplace(key, std::move(tensor));
  return llvm::Error::success();
}

llvm::Error read_index(const File& index, Checkpoint& checkpoint) {
  if (!tf::has_sound_footer(index.bytes())) {
    return fail(Malformed, index.at(), "is truncated, or is not the index of a checkpoint");
  }
  // Its byte order and its count of shards concern only the data files.
  tf::BundleHeader header;
  bool has_header = false;
  const auto visit = [&](std::string_view key, std::string_view value) -> llvm::Error {
    if (key.empty()) has_header = header.ParseFromString(std::string(value));
    // The key of each slice of a partitioned variable starts with 0.
    const bool is_tensor = !key.empty() && key.front() != '\0';
    if (!is_tensor || !has_header || !is_for_our_version(header.version())) {
      return llvm::Error::success();
    }
    return add_entry(std::string(key), value, index.at(), checkpoint);
  };
  if (llvm::Error error = tf::for_each_entry(index.bytes(), visit)) {
    return fail(Malformed, index.at(), "is damaged: {}", llvm::toString(std::move(error)));
  }
  if (!has_header) return fail(Malformed, index.at(), "is a table with no checkpoint's header");
  if (!is_for_our_version(header.version())) {
    return fail(Unsupported, index.at(), "is a checkpoint of format version {}, which is not read",
                header.version().producer());
  }
  return llvm::Error::success();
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
