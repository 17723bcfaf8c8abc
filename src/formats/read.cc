#include "formats/read.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

#include "formats/file.h"
#include "formats/onnx/model.h"
#include "formats/recognise.h"
#include "formats/tensorflow/model.h"

namespace graphlint::formats {
namespace {

namespace fs = llvm::sys::fs;
using enum ReadError::Kind;

/// The file of a SavedModel's folder that TensorFlow would read.
std::optional<std::string> saved_model_file(std::string_view folder) {
  for (const char* name : {"saved_model.pb", "saved_model.pbtxt"}) {
    if (std::string path = absolute(folder, name); is_file(path)) return path;
  }
  return std::nullopt;
}

llvm::Error no_saved_model(std::string_view folder) {
  const Location at = Location::in(absolute(folder));
  if (is_file(absolute(folder, "saved_model.cpb"))) {
    return fail(Unsupported, at, "is a SavedModel in chunks, which is not read");
  }
  // The usual slip is to leave out the folder of a version.
  std::set<std::string> inner;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (saved_model_file(entry->path())) inner.emplace(llvm::sys::path::filename(entry->path()));
  }
  return fail(Malformed, at, "holds no saved_model.pb{}",
              inner.empty() ? "" : format(", but its folder '{}' does", *inner.rbegin()));
}

llvm::Error other_format(const File& file, FileFormat actual, std::string_view wanted) {
  return llvm::make_error<ReadError>(OtherFormat, file.at(),
                                     format("is {}, not {}", actual, wanted), actual);
}

llvm::Error unrecognised(const File& file, std::optional<FileFormat> format) {
  // TensorFlow reads an empty file as an empty graph: a stand-in for the model, and no fault.
  if (file.bytes().empty()) {
    const bool loads = format != FileFormat::SavedModel && format != FileFormat::Onnx;
    return fail(loads ? Missing : Malformed, file.at(), "is empty");
  }
  return fail(Malformed, file.at(), "is truncated, or is not {}",
              format ? to_string(*format) : "a GraphDef, MetaGraphDef, SavedModel or ONNX model");
}

llvm::Expected<Model> read_file(std::string_view path, std::optional<FileFormat> format) {
  auto file = File::open(path);
  if (!file) return file.takeError();
  const auto content = recognise_content(file->bytes());
  if (!content) return unrecognised(*file, format);
  if (format && content->format != format) {
    return other_format(*file, content->format, to_string(*format));
  }
  switch (content->format) {
    case FileFormat::Checkpoint:
    case FileFormat::CheckpointState:
      return other_format(*file, content->format, "a model with a graph");
    case FileFormat::Onnx:
      return onnx::read_model(*file);
    default:
      return tf::read_model(*file, *content);
  }
}

llvm::Expected<Model> read_saved_model(std::string_view folder) {
  if (is_folder(folder)) {
    const auto path = saved_model_file(folder);
    if (!path) return no_saved_model(folder);
    return read_file(*path, FileFormat::SavedModel);
  }
  auto file = File::open(folder);
  if (!file) return file.takeError();
  const auto content = recognise_content(file->bytes());
  if (!content) return fail(Malformed, file->at(), "is a file, not the folder of a SavedModel");
  if (content->format != FileFormat::SavedModel) {
    return other_format(*file, content->format, "the folder of a SavedModel");
  }
  return llvm::make_error<ReadError>(OtherFormat, file->at(),
                                     "is a file of a SavedModel, which is loaded by its folder",
                                     FileFormat::SavedModel);
}

}  // namespace

char ReadError::ID = 0;

ReadError ReadError::take(llvm::Error error) {
  std::optional<ReadError> taken;
  llvm::handleAllErrors(std::move(error), [&](const ReadError& read) { taken = read; });
  return *taken;
}

void ReadError::log(llvm::raw_ostream& out) const {
  out << '\'' << at.path() << "' " << cause;
  if (at.line != 0) out << " (line " << at.line << ')';
}

llvm::Expected<Model> read_model(std::string_view path, FileFormat format) {
  return format == FileFormat::SavedModel ? read_saved_model(path) : read_file(path, format);
}

llvm::Expected<Model> read_model(std::string_view path) {
  return is_folder(path) ? read_saved_model(path) : read_file(path, std::nullopt);
}

std::optional<FileFormat> recognise(std::string_view path) {
  if (is_folder(path)) {
    return saved_model_file(path) ? std::optional(FileFormat::SavedModel) : std::nullopt;
  }
  if (!is_file(path) && is_file(std::string(path) + ".index")) return FileFormat::Checkpoint;
  const auto file = llvm::expectedToOptional(File::open(path));
  const auto content = file ? recognise_content(file->bytes()) : std::nullopt;
  return content ? std::optional(content->format) : std::nullopt;
}

bool has_model_extension(std::string_view path) {
  const llvm::StringRef extension = llvm::sys::path::extension(path);
  return extension == ".pb" || extension == ".pbtxt" || extension == ".meta" ||
         extension == ".onnx";
}

}  // namespace graphlint::formats
