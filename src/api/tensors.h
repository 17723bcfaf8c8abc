// Tensors and shapes as the interpreter holds them, for every API that has them.
//
// A tensor is a record: `dtype` (TensorFlow's number), `shape`, and `data`, a pointer to its first
// element, which its copies share. The results of one Run share a `group`, as one slip in the
// order of the fetches spoils several. A shape is a list of sizes, or unknown.
#pragma once

#include "api/standard/values.h"
#include "graphlint/tensor.h"

namespace graphlint::api {

inline constexpr std::string_view kTensor = "tensor";

Shape to_shape(Machine& machine, const Value& sizes);
/// The same, where -1 stands for an unknown size.
Shape to_partial_shape(Machine& machine, const Value& sizes);
Value from_shape(const Shape& shape);
/// With -1 for each size that is not a constant.
Value from_partial_shape(const Shape& shape);

ElementType to_dtype(const Value& number);
Value from_dtype(const ElementType& dtype);
/// The dtype that holds values of this C++ type.
DType dtype_of(const ir::Type& type);

/// With a buffer of its own, whose elements are unknown unless they are given.
Value make_tensor(Machine& machine, const ElementType& dtype, const Shape& shape,
                  std::optional<List> elements = std::nullopt);
/// What a Run or a checkpoint gives the program. Each unknown size becomes a symbol.
Value from_tensor(Machine& machine, const Tensor& tensor);
/// The results of a Run, as a list whose size tells of `fetches`, where they were asked for.
Value from_results(Machine& machine, const std::vector<Tensor>& tensors, const Location& fetches);
/// Its dtype, shape and name. A value that is no tensor gives one with a doubt.
Tensor outline_of(Machine& machine, const Value& tensor, const Location& at);
/// With its elements too, if they are few.
Tensor to_tensor(Machine& machine, const Value& tensor, const Location& at);

/// The tensor's first element, for the program to keep. Copies through it are checked.
Value expose_data(Call& call, World& world, const Value& tensor);

}  // namespace graphlint::api
