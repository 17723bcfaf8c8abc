// What a model file or a checkpoint holds, without its weights.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graphlint/finding.h"
#include "graphlint/graph.h"

namespace graphlint {

enum class FileFormat : uint8_t {
  GraphDef,
  TextGraphDef,
  MetaGraphDef,
  TextMetaGraphDef,
  SavedModel,  ///< The folder, or the saved_model.pb or .pbtxt in it.
  Onnx,
  Checkpoint,       ///< A prefix, or its .index file.
  CheckpointState,  ///< The text file named "checkpoint".
};

/// With its article, for messages: "a text GraphDef".
std::string to_string(FileFormat format);

/// A Port's name is its key, and `declared.name` the tensor's name as Run takes it: "x:0". That
/// name is empty for a sparse or composite value, whose endpoint is a kUnknownOp node.
struct Signature {
  std::string method;
  /// Sorted by key.
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};

/// The names that a SaverDef gives: "save/Const:0", "save/control_dependency:0",
/// "save/restore_all".
struct Saver {
  std::string filename_tensor;
  std::string save_tensor;
  std::string restore_op;
};

struct MetaGraph {
  std::vector<std::string> tags;
  /// Never null. Every input that a caller supplies is a Placeholder node, in a function's body and
  /// in ONNX too; Graph::inputs and Graph::outputs are set for those two alone.
  std::shared_ptr<const Graph> graph;
  /// "__saved_model_init_op" is among them, as it is in the file.
  std::map<std::string, Signature, std::less<>> signatures;
  std::optional<Saver> saver;
  /// What loading a SavedModel runs after the restore. May be empty.
  std::string init_op;
  /// The placeholders that loading a SavedModel feeds with the paths of its assets.
  std::vector<std::string> asset_tensors;
  /// The checkpoint that loading a SavedModel restores. Empty where it has none.
  std::string variables_prefix;
};

struct Model {
  FileFormat format = FileFormat::GraphDef;
  /// Absolute; a SavedModel's folder.
  std::string path;
  /// At least one. Only a SavedModel has more.
  std::vector<MetaGraph> meta_graphs;
  /// Faults of the file itself that stop a load but not our reading, such as external data that is
  /// missing. Whoever checks or loads the model reports them.
  std::vector<Finding> findings;
};

struct Checkpoint {
  /// Absolute.
  std::string prefix;
  /// The dtype and whole shape of each key. An object-based checkpoint has keys such as
  /// "dense/kernel/.ATTRIBUTES/VARIABLE_VALUE".
  std::map<std::string, Tensor, std::less<>> tensors;
};

}  // namespace graphlint
