// The places where a program meets a graph, a tensor or a file: what rules read.
//
// A site lives for one check, so it refers to what its maker holds. Its `call` is what the user
// wrote, as a message should say it: "flat<float>()", "TF_NewTensor".
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graphlint/model.h"

namespace graphlint::sites {

// Made by the API layer.

/// A typed view of a tensor's buffer.
struct View {
  enum class Kind : uint8_t {
    Flat,     ///< flat, flat_inner_dims, get_data: any shape will do.
    Ranked,   ///< vec, matrix, tensor<T, N>: `shape` gives the rank.
    Scalar,   ///< scalar: it needs one element, and does not check the dtype.
    Shaped,   ///< shaped: `shape` gives the new sizes.
    Pointer,  ///< A raw buffer used as a T*, which nothing checks: TF_TensorData, GetTensorData.
  };
  Location at;
  std::string call;
  const Tensor& tensor;
  Kind kind = Kind::Flat;
  ElementType dtype;
  Shape shape;
};

/// dim_size(axis), of a tensor or of a bare shape.
struct AxisRead {
  Location at;
  std::string call;
  const Tensor& tensor;
  Integer axis;
};

/// An element of a view. `view` has the tensor's name and the view's own shape: [count] when flat.
struct ElementAccess {
  Location at;
  const Tensor& view;
  std::vector<Integer> indices;
};

/// Slice(start, limit), or with no limit SubSlice(start).
struct RowSlice {
  Location at;
  const Tensor& tensor;
  Integer start;
  std::optional<Integer> limit;
};

/// A length of memory that must fit a tensor.
struct Buffer {
  enum class Use : uint8_t {
    Holds,    ///< It is to be the tensor's storage: TF_NewTensor, TF_AllocateTensor, CreateTensor.
    CopyIn,   ///< So much is written to the tensor, by memcpy or std::copy.
    CopyOut,  ///< So much is read from it.
  };
  enum class Unit : uint8_t { Bytes, Elements };
  Location at;
  std::string call;
  const Tensor& tensor;
  Use use = Use::Holds;
  Integer length;
  Unit unit = Unit::Bytes;
};

/// Sizes given to what takes no negative one: TensorShape, AddDim, CreateTensor.
struct NewShape {
  Location at;
  std::string call;
  const Shape& shape;
};

/// tensor::Concat.
struct RowConcat {
  Location at;
  const std::vector<Tensor>& parts;
};

/// A list of values laid out in a shape: Const(scope, {1, 2}, {2, 1}). Not for a bare scalar.
struct Literal {
  Location at;
  Integer count;
  const Shape& shape;
};

/// The rows of one nested list, each shape with its row's origin. A list that is fed is no site of
/// its own: its rows go in graph::Feed::rows.
struct Rows {
  Location at;
  const std::vector<Shape>& rows;
};

/// outputs[index], on what a Run has filled. The count's origin is the list of fetches.
struct ResultAccess {
  Location at;
  /// The vector's name.
  std::string name;
  Integer index;
  Integer count;
};

/// An Output that was never assigned, being used. The origin is its declaration.
struct UnsetOutput {
  Location at;
  /// The C++ variable, if any.
  std::string name;
  Origin origin;
  /// "fed", "fetched", "an input of Conv2D".
  std::string use;
};

/// A count that is passed beside an array, as in TF_SessionRun.
struct CountedArray {
  Location at;
  std::string call;
  /// The array's variable, else the parameter's name.
  std::string name;
  Integer count;
  Integer length;
};

/// The choice of a SavedModel's graph.
struct TagChoice {
  Location at;
  const Model& model;
  std::vector<Text> tags;
};

/// A look-up that must succeed: at(), or operator[] on a const map.
struct SignatureLookup {
  Location at;
  const MetaGraph& meta_graph;
  Text key;
};

/// The same, among a signature's inputs or outputs.
struct PortLookup {
  Location at;
  const MetaGraph& meta_graph;
  std::string signature;
  bool is_input = true;
  Text key;
};

/// A load that the file is proved to fail.
struct FailedLoad {
  Location at;
  std::string call;
  Text path;
  /// Completes a sentence that begins with the path: "is a text GraphDef, not a binary one".
  std::string cause;
  /// The file, with the line where it is text.
  Location file;
  FileFormat wanted = FileFormat::GraphDef;
  std::optional<FileFormat> actual;
};

// Made by the engine.

/// A value, and the tensor that it is fed to.
struct Feed {
  Location at;
  const Tensor& value;
  /// As it was declared. Its name is the C++ variable, else the node's.
  const Tensor& target;
  /// ONNX Runtime holds a feed to its declared shape; TensorFlow does not.
  Dialect dialect = Dialect::TensorFlow;
};

/// A nested list that is fed.
struct FedRows {
  Location at;
  const Tensor& target;
  const std::vector<Shape>& rows;
};

/// A size that an ONNX model names, given a value by two feeds.
struct NamedSize {
  struct Use {
    std::string input;
    Dim size;
  };
  Location at;
  std::string name;
  Use first;
  Use second;
};

/// A tensor that the program made for an ONNX result, and what the model gives.
struct BoundOutput {
  Location at;
  const Tensor& buffer;
  const Tensor& result;
};

/// The placeholders that a Run needs and does not feed.
struct UnfedInputs {
  Location at;
  std::vector<const Node*> placeholders;
  /// The fetch or target that needs the first.
  Text needed_by;
};

/// A name that the graph is proved not to have.
struct UnknownName {
  /// Operation: a look-up of a node by its bare name, for a use that is not yet known.
  enum class Role : uint8_t { Feed, Fetch, Target, Operation };
  Location at;
  Role role = Role::Fetch;
  const Text& name;
  const Graph& graph;
  /// Where the graph was loaded with signatures.
  const MetaGraph* meta_graph = nullptr;
  /// Set where the node is there, but has no such output.
  const Node* node = nullptr;
  /// Set where the node was added only after the session took the graph.
  bool is_late = false;
};

/// A tensor that a Run both feeds and fetches.
struct FedFetch {
  Location at;
  std::string name;
  Origin feed;
  Origin fetch;
};

/// A fetch from the branch that a Switch is proved not to take.
struct DeadFetch {
  Location at;
  std::string name;
  Origin fetch;
  const Node& node;
};

/// A Run that has nothing to do.
struct EmptyRun {
  Location at;
  Location session;
  /// If so, it is the fetches and targets that are missing.
  bool has_graph = false;
};

/// The variables and tables that a Run reads, and that nothing can have initialised in its session.
struct UnsetReads {
  Location at;
  Location session;
  std::vector<const Node*> variables;
  /// What reads the first, and what would initialise it, if anything.
  const Node& reader;
  const Node* initializer = nullptr;
};

/// An op that AddSymbolicGradients must pass through, and cannot.
struct MissingGradient {
  Location at;
  const Node& node;
};

/// An input of AddSymbolicGradients that no output depends on.
struct UnreachedInput {
  Location at;
  const Node& node;
};

/// What a checkpoint holds: a file on disk, or a save that some program of the tree makes.
struct Saved {
  Checkpoint checkpoint;
  /// The Save op, or the file.
  Location at;
  /// Where each key was written.
  std::map<std::string, Origin> keys;
  /// False where it may hold more than we know.
  bool is_complete = true;
};

/// One key that is read from a checkpoint.
struct Restore {
  Location at;
  Text prefix;
  Text key;
  /// What it is read as, or into; of no shape where any will do.
  const Tensor& target;
  /// All that the prefix may stand for, at least one. A fault must hold against each.
  const std::vector<const Saved*>& sources;
  /// False where the runtime lets the target take on another shape, or reads the bytes as they are.
  bool is_enforced = true;
};

/// A node of a file that reads an output which its source does not have.
struct DanglingInput {
  const Node& node;
  const Node& source;
  uint32_t index = 0;
};

/// A prefix that names one of a checkpoint's own files.
struct FileAsPrefix {
  Location at;
  Text prefix;
  /// What it should be.
  std::string stem;
};

}  // namespace graphlint::sites
