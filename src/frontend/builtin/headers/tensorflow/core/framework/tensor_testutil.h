// Making and comparing tensors in tests.
#pragma once

#include <tensorflow/core/framework/tensor.h>
#include <tensorflow/core/platform/test.h>

#include <functional>

namespace tensorflow {
namespace test {

template <typename T>
Tensor AsScalar(const T& value);
template <typename T>
Tensor AsTensor(gtl::ArraySlice<T> values);
template <typename T>
Tensor AsTensor(gtl::ArraySlice<T> values, const TensorShape& shape);
template <typename T>
void FillValues(Tensor* tensor, gtl::ArraySlice<T> values);
template <typename T, typename Source>
void FillValues(Tensor* tensor, std::initializer_list<Source> values);
template <typename T>
void FillIota(Tensor* tensor, const T& first);
template <typename T>
void FillFn(Tensor* tensor, std::function<T(int)> value_at);

void ExpectEqual(const Tensor& a, const Tensor& b);
void ExpectClose(const Tensor& a, const Tensor& b, double absolute = -1, double relative = -1);
template <typename T>
void ExpectTensorEqual(const Tensor& a, const Tensor& b);
template <typename T>
void ExpectTensorNear(const Tensor& a, const Tensor& b, double absolute);

}  // namespace test
}  // namespace tensorflow
