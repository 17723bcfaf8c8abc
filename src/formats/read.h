// Reads model files and checkpoints, and tells what a path holds.
//
// Graphs come with their inputs resolved, their nodes in dependency order (but for the back edges
// of v1 loops) and Node::outputs empty. Every function that the nodes reach is in
// Graph::functions, and each FunctionRef has its body, unless it is recursive or names an op.
// Nothing here keeps state, so any thread may call it.
#pragma once

#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <string_view>

#include "graphlint/model.h"

namespace graphlint::formats {

/// The one kind of error that these functions return. Its message names the file and the cause.
class ReadError : public llvm::ErrorInfo<ReadError> {
 public:
  enum class Kind : uint8_t {
    Missing,      ///< Not there, not readable, or a Git LFS pointer. A load is then no finding.
    Malformed,    ///< Truncated, or no model at all; a folder that holds no SavedModel.
    OtherFormat,  ///< A sound file, of the format `actual`.
    BadGraph,     ///< It parses, but has a cycle, a dangling input or one name twice.
    Unsupported,  ///< The runtime may take it, but we cannot. A load is then no finding.
  };
  static char ID;

  ReadError(Kind kind, Location at, std::string cause, std::optional<FileFormat> actual = {})
      : kind(kind), at(std::move(at)), cause(std::move(cause)), actual(actual) {}

  /// Consumes an error that came from this layer.
  static ReadError take(llvm::Error error);

  void log(llvm::raw_ostream& out) const override;
  std::error_code convertToErrorCode() const override { return llvm::inconvertibleErrorCode(); }

  Kind kind;
  /// The file, with the line where it is text.
  Location at;
  /// Completes a sentence that begins with the file's name: "is a text GraphDef, not a binary one".
  std::string cause;
  std::optional<FileFormat> actual;
};

/// Reads `path` as a loader of `format` would, which is none of the two checkpoint formats. So a
/// SavedModel must be named by its folder.
llvm::Expected<Model> read_model(std::string_view path, FileFormat format);
/// Reads whichever model `path` holds. A SavedModel may be named by its saved_model.pb.
llvm::Expected<Model> read_model(std::string_view path);

/// A prefix that names a checkpoint's own .index, .data or .meta file, or a folder with a
/// "checkpoint" file or a SavedModel in it, is OtherFormat.
llvm::Expected<Checkpoint> read_checkpoint(std::string_view prefix);
/// The absolute prefix of the newest checkpoint, from a "checkpoint" file or the folder with it.
llvm::Expected<std::string> read_checkpoint_state(std::string_view path);

/// What `path` holds, by its content; nothing for a label map, a config or a missing file. It looks
/// at the structure near the start only, so reading may still fail.
std::optional<FileFormat> recognise(std::string_view path);
/// Whether a folder's walk should ask recognise(): .pb, .pbtxt, .meta and .onnx.
bool has_model_extension(std::string_view path);

}  // namespace graphlint::formats
