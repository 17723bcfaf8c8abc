// Reads an ONNX model.
//
// An input becomes a Placeholder and an initializer a Const, as in TensorFlow. An initializer that
// a feed may override is a PlaceholderWithDefault, and comes last among Graph::inputs. A node that
// has no name takes that of its first result. An op of another domain is "domain.Op", and a call of
// a local function is a PartitionedCall. graphlint/onnx.h names the attributes that are added.
#pragma once

#include "formats/file.h"

namespace graphlint::formats::onnx {

llvm::Expected<Model> read_model(const File& file);

}  // namespace graphlint::formats::onnx
