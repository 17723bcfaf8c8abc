// A GraphDef and the functions that it reaches, as Graphs.
#pragma once

#include <optional>
#include <string_view>

#include "formats/file.h"
#include "tensorflow/messages.pb.h"

namespace graphlint::formats::tf {

/// "node" or "node:1".
struct TensorName {
  std::string_view node;
  uint32_t index = 0;
};
TensorName parse_tensor_name(std::string_view name);

llvm::Expected<Graph> to_graph(const GraphDef& proto, const Place& place);

}  // namespace graphlint::formats::tf
