// The values of small tensors, carried through the ops that compute shapes and indices.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <span>
#include <vector>

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

/// Shapes and lists of indices are far smaller, and each element costs time at every node and Run.
inline constexpr int64_t kMaxFoldedElements = 1024;

/// An element's place, one number for each axis.
using Index = std::vector<int64_t>;

/// Moves `index` from a place in the result to one in a source, and says which source that is.
/// Nothing, or a place that the source does not have, leaves the element unknown.
using Locate = llvm::function_ref<std::optional<size_t>(Index& index)>;

/// Gives `result`, whose shape is set, the integers or strings that an op only moves.
void move_elements(Tensor& result, std::span<const Operand> sources, Locate locate);

/// Makes the integers of `result` depend on what chose them, too.
void add_to_origins(Tensor& result, const Origin& choice);

/// The element that broadcasting puts at `index` of a result.
Integer broadcast_element(const Operand& source, const Index& index);

/// Gives `result`, whose shape is set, the integers that `compute` makes, if any source has some.
void compute_elements(Tensor& result, std::span<const Operand> sources,
                      llvm::function_ref<Integer(const Index&)> compute);

using Arithmetic = Integer (*)(const Integer& a, const Integer& b);

/// The whole of a broadcasting op: its check, its output and its values. `fold` may be null.
Tensor& combine(Inference& op, const Operand& a, const Operand& b, Arithmetic fold);
/// The same for a choice among three broadcast operands.
Tensor& choose(Inference& op, const Operand& condition, const Operand& yes, const Operand& no);
/// An output of the input's shape. `fold` is given each element twice.
Tensor& map_elements(Inference& op, const Operand& input, Arithmetic fold);
/// An output of the input's shape, with its values converted to `to`.
Tensor& convert(Inference& op, const Operand& input, const ElementType& to);
/// The output of a range from `start` by `step`, up to but not including `limit`.
Tensor& count_up(Inference& op, const Operand& start, const Operand& limit, const Operand& step);

/// For `combine`. A comparison gives 1, 0 or unknown.
namespace fold {
Integer add(const Integer& a, const Integer& b);
Integer subtract(const Integer& a, const Integer& b);
Integer multiply(const Integer& a, const Integer& b);
Integer truncated_quotient(const Integer& a, const Integer& b);
Integer truncated_remainder(const Integer& a, const Integer& b);
Integer floored_remainder(const Integer& a, const Integer& b);
Integer equal(const Integer& a, const Integer& b);
Integer unequal(const Integer& a, const Integer& b);
Integer less(const Integer& a, const Integer& b);
Integer less_equal(const Integer& a, const Integer& b);
Integer greater(const Integer& a, const Integer& b);
Integer greater_equal(const Integer& a, const Integer& b);
Integer both(const Integer& a, const Integer& b);
Integer either(const Integer& a, const Integer& b);
/// For `map_elements`.
Integer negate(const Integer& a, const Integer&);
Integer absolute(const Integer& a, const Integer&);
Integer logical_not(const Integer& a, const Integer&);
}  // namespace fold

}  // namespace graphlint::rules::ops
