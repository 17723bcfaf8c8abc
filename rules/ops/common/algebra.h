// The laws of products and reductions.
#pragma once

#include <string_view>
#include <vector>

#include "graphlint/inference.h"
#include "rules/ops/common/elements.h"

namespace graphlint::rules::ops {

/// The last two axes of each are a matrix, and the others broadcast.
Sizes matrix_product(Inference& op, const Operand& a, const Operand& b, bool transpose_a = false,
                     bool transpose_b = false);

/// `equation` is explicit: "ij,jk->ik". NumPy lets a label's size 1 broadcast; TensorFlow does not.
Sizes einsum(Inference& op, const Text& equation, const std::vector<Operand>& operands,
             bool labels_broadcast = false);

Sizes reduced_shape(Inference& op, const Sizes& input, const Sizes& axes, bool keep_axes);
/// Gives the output. With a `fold`, a reduction to one element has its value: `identity` folded
/// with each element in turn.
Tensor& reduce(Inference& op, const Operand& input, const Sizes& axes, bool keep_axes,
               Arithmetic fold = nullptr, const std::optional<Integer>& identity = {});

}  // namespace graphlint::rules::ops
