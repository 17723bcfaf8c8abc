// ONNX's types, tensors and attributes in our own terms.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "formats/elements.h"
#include "formats/wire.h"
#include "graphlint/finding.h"
#include "graphlint/graph.h"
#include "onnx/messages.pb.h"

namespace graphlint::formats::onnx {

Weights weights();

/// One for each file. It adds a finding for each tensor whose data could not be loaded.
class ValueReader {
 public:
  ValueReader(Location file, std::vector<Finding>& findings);

  /// A named size becomes a symbol of this file alone.
  Tensor declared(const ValueInfoProto& proto, const Origin& origin) const;
  Tensor tensor(const TensorProto& proto, const Origin& origin);
  Tensor tensor(const SparseTensorProto& proto, const Origin& origin);
  /// Any but a graph.
  Attribute attribute(const AttributeProto& proto, const Origin& origin);

  /// A fault that stops a load.
  void report(const std::string& owner, std::string message);

 private:
  void check_length(const TensorProto& proto, const Tensor& tensor);
  void check_external(const TensorProto& proto, const Tensor& tensor);

  Location file_;
  uint64_t serial_;
  std::vector<Finding>& findings_;
  ElementReader elements_;
  /// Each is reported once, however many tensors it holds.
  std::set<std::string> faulty_files_;
};

}  // namespace graphlint::formats::onnx
