// How ONNX's terms appear in a Graph.
#pragma once

#include <cstdint>
#include <string_view>

#include "graphlint/dtype.h"

namespace graphlint {

/// From the number of TensorProto.DataType, which is also ONNXTensorElementDataType's. A sequence,
/// a map or an optional has no such number, and is a Variant.
DType dtype_from_onnx(int64_t number);

/// Attributes that the reader adds to a node.
/// Outputs: the names of its results, as a List of strings. One that is left out has an empty name.
/// Declared: what the file says of each result, as a List of Tensors, if it says anything.
/// Captured: how many of its last inputs are outer values that its subgraphs use. They are also the
/// last of each subgraph's inputs.
inline constexpr std::string_view kOnnxOutputs = "_outputs";
inline constexpr std::string_view kOnnxDeclared = "_declared";
inline constexpr std::string_view kOnnxCaptured = "_captured";

}  // namespace graphlint
