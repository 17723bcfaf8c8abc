// A dataflow graph, built by C++ or read from a model file.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "graphlint/tensor.h"

namespace graphlint {

using NodeId = uint32_t;

/// One output of a node.
struct Endpoint {
  NodeId node = 0;
  uint32_t index = 0;
  friend auto operator<=>(const Endpoint&, const Endpoint&) = default;
};

struct Input {
  Endpoint source;
  /// The C++ variable that was passed, if any: messages prefer it to the node's name.
  std::string name;
};

struct Graph;

/// A function of the graph's library, or a subgraph held in place (ONNX's If and Loop).
struct FunctionRef {
  std::string name;
  std::shared_ptr<const Graph> body;
};

struct Attribute {
  using List = std::vector<Attribute>;
  /// monostate: it is set, to a value that we do not know. A bool is an Integer.
  std::variant<std::monostate, Integer, double, std::string, DType, Shape, Tensor, FunctionRef,
               List>
      value;
  Origin origin;
};
using Attributes = std::map<std::string, Attribute, std::less<>>;

/// Ops of our own. The outputs of each are given when it is built.
/// Unknown: what an Output that we lost track of stands for. It may depend on anything.
/// Either: one of its inputs, we cannot tell which. Only that one runs.
/// Gradient: what AddSymbolicGradients built. It needs its inputs, and is shaped like the first.
/// Absent: an optional ONNX input that is left out.
inline constexpr std::string_view kUnknownOp = "graphlint.Unknown";
inline constexpr std::string_view kEitherOp = "graphlint.Either";
inline constexpr std::string_view kGradientOp = "graphlint.Gradient";
inline constexpr std::string_view kAbsentOp = "graphlint.Absent";

struct Node {
  /// Empty where we cannot tell which name it gets.
  std::string name;
  std::string op;
  std::vector<Input> inputs;
  std::vector<NodeId> control_inputs;
  Attributes attributes;
  std::string device;
  /// The C++ call that builds it, or its place in a model file.
  Location at;
  bool from_source = false;
  /// As inferred when it was built, before any feed is known.
  std::vector<Tensor> outputs;
};

enum class Dialect : uint8_t { TensorFlow, Onnx };

/// A named input or output of a function, an ONNX graph or a signature.
struct Port {
  std::string name;
  Endpoint endpoint;
  /// What the file declares for it.
  Tensor declared;
};

struct Graph {
  Dialect dialect = Dialect::TensorFlow;
  /// A GraphDef's producer version, or the opset of ONNX's default domain. 0 stands for today's.
  int64_t version = 0;
  /// Inputs come before their users, but for the back edges of v1 loops.
  std::vector<Node> nodes;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  std::map<std::string, std::shared_ptr<const Graph>, std::less<>> functions;
  /// The file that it was read from, or the call that started it.
  Location at;
  /// Set once it may hold nodes or names that we have not seen: a missing name proves nothing.
  Origin open;

  const Tensor& operator[](Endpoint endpoint) const {
    return nodes[endpoint.node].outputs[endpoint.index];
  }
};

}  // namespace graphlint
