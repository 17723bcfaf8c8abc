// How ONNX's terms appear in a Graph.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "graphlint/op_spec.h"

namespace graphlint {

/// From the number of TensorProto.DataType, which is also ONNXTensorElementDataType's. A sequence
/// or a map has no such number, and is a Variant.
DType dtype_from_onnx(int64_t number);

/// Attributes that the reader adds to a node.
/// Outputs: the names of its results, as a List of strings. One that is left out has an empty name.
/// Declared: what the file says of each result, as a List of Tensors, if it says anything.
/// Captured: how many of its last inputs are outer values that its subgraphs use. They are also the
/// last of each subgraph's inputs.
inline constexpr std::string_view kOnnxOutputs = "_outputs";
inline constexpr std::string_view kOnnxDeclared = "_declared";
inline constexpr std::string_view kOnnxCaptured = "_captured";

/// Empty where the node has no such attribute.
std::span<const Attribute> onnx_outputs(const Node& node);
std::span<const Attribute> onnx_declared(const Node& node);
int64_t onnx_captured(const Node& node);

/// Whether an op's first output can have this dtype. ONNX Runtime holds only inputs to the opset,
/// so it is enough that a kernel gives it.
bool onnx_can_give(const OpSpec& op, DType dtype);

}  // namespace graphlint
