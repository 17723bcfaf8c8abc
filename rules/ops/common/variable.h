// The value that an op finds behind a variable, whether it is given a reference or a handle.
#pragma once

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

/// Refuses a handle that is proved to stand for something else, or for a variable of another dtype
/// than `dtype`. A plain tensor or a reference is its own value.
Operand variable_value(Inference& op, InputRef variable, const ElementType& dtype);

/// Whether a handle is proved to be made by an op whose name does not hold `kind`: "Queue".
bool is_other_resource(const Operand& handle, std::string_view kind);

/// The handle of a queue, table or reader. The older ops take a reference to two strings, and of a
/// variable that holds such a pair we do not know what it stands for.
Operand handle_at(Inference& op, InputRef input);

/// Gives the next output, a handle of this node's own, and what it holds.
Tensor& output_handle(Inference& op, const Sizes& shape, std::vector<Tensor> components);

}  // namespace graphlint::rules::ops
