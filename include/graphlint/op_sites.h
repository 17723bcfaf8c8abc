// What the rules about a single node read.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "graphlint/inference.h"
#include "graphlint/reporter.h"

namespace graphlint {

/// What the engine tells the inference of one node.
struct Setting {
  /// True as C++ builds the node; false in a Run, and for the nodes of a file.
  bool building = false;
  /// True in a Run, where a PlaceholderWithDefault that is inferred at all takes its default.
  bool running = false;
  /// Infers a subgraph on these arguments, and appends its findings. May be empty.
  std::function<std::vector<Tensor>(const FunctionRef&, std::vector<Tensor>, std::vector<Finding>&)>
      call;
};

/// How a message opens: "MatMul", or for a node of a file "MatMul 'dense/MatMul'".
std::string op_label(const Node& node);

namespace sites {

/// A node of an op that the catalog holds, before its shape function runs. Of the findings on it,
/// one is kept: the first that the runtime would meet.
struct Op {
  /// The inputs that stand for one argument of the signature.
  struct Argument {
    const ArgSpec* spec = nullptr;
    std::span<const Tensor> tensors;
  };

  const Graph& graph;
  const Node& node;
  const OpSpec& spec;
  std::span<const Tensor> inputs;
  /// Empty where a list's length is unknown, or the inputs are proved too many or too few.
  std::span<const Argument> arguments;
  bool inputs_fit = true;
  /// Pinned to the CPU by its device.
  bool on_cpu = false;
  bool (*can_cast)(DType from, DType to) = nullptr;
  const Setting& setting;

  /// What a type attribute holds, else the first of its inputs whose dtype is known.
  ElementType dtype(std::string_view attribute) const;
};

/// A check of a shape function that failed.
struct Misfit {
  enum class Kind : uint8_t { Shape, DType, Attribute };
  const Node& node;
  std::string_view pattern;
  std::span<const Mention> mentions;
  Severity severity = Severity::Error;

  Kind kind() const;
  /// Words the message, and traces what it mentions.
  Draft report(Reporter& reporter) const;
};

/// Indices into one axis.
struct Indices {
  const Node& node;
  const graphlint::Sizes& indices;
  const Size& limit;
  /// ONNX lets a negative index count from the end.
  bool may_be_negative = false;
};

/// The axis that a gather picks along.
struct GatherAxis {
  const Node& node;
  const Operand& table;
  const Size& axis;
};

}  // namespace sites
}  // namespace graphlint
