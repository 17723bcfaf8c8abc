// Copying, joining and splitting tensors.
#pragma once

#include <tensorflow/core/framework/graph.pb.h>
#include <tensorflow/core/framework/tensor.h>

namespace tensorflow {
namespace tensor {

Tensor DeepCopy(const Tensor& other);
void DeepCopy(const Tensor& input, Tensor* output);
Status Concat(absl::Span<const Tensor> tensors, Tensor* result);
Status Split(const Tensor& tensor, absl::Span<const int64_t> sizes, std::vector<Tensor>* result);
Status MakeShape(const Tensor& sizes, TensorShape* out);

}  // namespace tensor
}  // namespace tensorflow
