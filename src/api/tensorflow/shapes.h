// What TensorShape and Tensor have in common.
#pragma once

#include "api/tensors.h"
#include "api/workshop.h"

namespace graphlint::api {

/// The record of a PartialTensorShape whose rank the program leaves open.
inline constexpr std::string_view kOpenRank = "open rank";

/// The model of dims(), dim_size() and NumElements().
Value query_shape(Call& call, World& world, const Tensor& tensor);

}  // namespace graphlint::api
