// The laws of ops that move elements about. Each checks its operands, and those that return a
// Tensor also give the next output, with the values of a small one.
#pragma once

#include <optional>
#include <vector>

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

void same_rank(Inference& op, const Sizes& a, const Sizes& b);

/// For each axis of `of`, or of a result with `extra` more, whether `axes` names it. Nothing where
/// the rank or an axis is unknown.
std::optional<std::vector<bool>> mark_axes(Inference& op, const Sizes& axes, const Sizes& of,
                                           int64_t extra = 0);
/// Refuses a list that names one axis twice.
void distinct_axes(Inference& op, const Sizes& axes, const Sizes& of, int64_t extra = 0);

/// Of all the items of a short list, such as a list of axes.
Origin origin_of_items(const Sizes& list);
/// A size that has moved from one axis to another also depends on the `choice` that moved it.
Size placed(const Size& size, int64_t from, int64_t to, const Origin& choice);

/// One item of `wanted` may be -1, for whatever is left.
Tensor& reshape(Inference& op, const Operand& input, const Sizes& wanted);
/// With no axes, it drops every size 1.
Tensor& squeeze(Inference& op, const Operand& input, const Sizes& axes);
/// `axes` are places in the result.
Tensor& unsqueeze(Inference& op, const Operand& input, const Sizes& axes);
Tensor& transpose(Inference& op, const Operand& input, const Sizes& permutation);
Tensor& tile(Inference& op, const Operand& input, const Sizes& multiples);
/// `shape` is the result's, to which the input has been proved to broadcast.
Tensor& broadcast_to(Inference& op, const Operand& input, const Sizes& shape);
/// Moves square blocks of an image's pixels into its channels, or back.
Sizes move_blocks(Inference& op, const Operand& image, const Size& block, int64_t channel_axis,
                  bool to_depth);
/// A negative amount crops.
Sizes pad(Inference& op, const Operand& input, const Sizes& before, const Sizes& after);

Tensor& concat(Inference& op, const std::vector<Operand>& parts, const Size& axis);
/// Along a new axis.
Tensor& stack(Inference& op, const std::vector<Operand>& parts, const Size& axis);
/// Gives an output for each of `lengths`, which must add up to the size of the axis.
void split(Inference& op, const Operand& input, const Size& axis, const Sizes& lengths);

/// The elements that a slice takes along one axis.
struct Run {
  Integer start;
  Integer step = 1;
  Integer length;
};
/// As Python's [begin:end:step], which clamps its ends; nothing stands for an open end.
Run python_slice(const Size& size, const std::optional<Integer>& begin,
                 const std::optional<Integer>& end, const Integer& step);
/// One run for each axis of the input. `shape` holds their lengths, and may add or drop sizes 1.
Tensor& slice(Inference& op, const Operand& input, const std::vector<Run>& runs,
              const Sizes& shape);

/// Both report gather-index; the second for rows of indices into the leading axes of `table`.
void check_indices(Inference& op, const Sizes& indices, const Size& limit,
                   bool may_be_negative = false);
void check_index_rows(Inference& op, const Operand& indices, const Sizes& table,
                      bool may_be_negative = false);
/// The first `batch_axes` of the table and the indices are shared.
Tensor& gather_along(Inference& op, const Operand& table, const Operand& indices, const Size& axis,
                     int64_t batch_axes = 0, bool may_be_negative = false);
/// The shape of what rows of indices pick from `table`, or scatter into it.
Sizes picked_by_rows(Inference& op, const Sizes& table, const Operand& indices,
                     int64_t batch_axes = 0);

}  // namespace graphlint::rules::ops
