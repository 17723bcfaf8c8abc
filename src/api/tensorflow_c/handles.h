// How the C API's objects are held. Each is a pointer:
//
//   TF_Status*      to its code
//   TF_Tensor*      to a tensor
//   TF_Graph*       to a GraphHandle
//   TF_Operation*   to an OutputHandle
//   TF_Session*     to a SessionHandle
#pragma once

#include "api/memory.h"
#include "api/tensorflow/builders.h"

namespace graphlint::api {

/// Sets the TF_Status that argument `index` points to.
void set_status(Call& call, size_t index, Condition succeeded = kAlways);
/// The tensor that a TF_Tensor* points to, under the pointer's name.
Value tensor_at(Machine& machine, const Value& pointer);

/// The null that a look-up of `name` gives, which remembers that name.
Value missing_operation(const Text& name, const Location& at);
/// The OutputHandle that a TF_Operation* and an index stand for. For a missing operation, its name.
Value operation_output(Machine& machine, const Value& operation, const Value& index);
/// The same for a TF_Output.
Value output_of(Machine& machine, const Value& output);

}  // namespace graphlint::api
