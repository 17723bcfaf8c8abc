// The reader of checkpoints that Python's tools use.
#pragma once

#include <tensorflow/c/c_api.h>
#include <tensorflow/core/util/tensor_bundle/tensor_bundle.h>

#include <unordered_map>

namespace tensorflow {
namespace checkpoint {

class TensorSliceReader {
 public:
  using VarToShapeMap = std::unordered_map<string, TensorShape>;
  using VarToDataTypeMap = std::unordered_map<string, DataType>;
};

class CheckpointReader {
 public:
  CheckpointReader(const string& prefix, TF_Status* status);
  bool HasTensor(const string& name) const;
  void GetTensor(const string& name, std::unique_ptr<Tensor>* tensor, TF_Status* status) const;
  const TensorSliceReader::VarToShapeMap& GetVariableToShapeMap() const;
  const TensorSliceReader::VarToDataTypeMap& GetVariableToDataTypeMap() const;
  string DebugString() const;
};

}  // namespace checkpoint
}  // namespace tensorflow
