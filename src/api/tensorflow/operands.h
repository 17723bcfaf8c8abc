// The inputs and attributes of a node, from the values that C++ gives for them.
#pragma once

#include "api/tensorflow/scope.h"
#include "graphlint/op_spec.h"

namespace graphlint::api {

Endpoint add_constant(Call& call, World& world, const Scope& scope, const Value& literal,
                      const Location& at);
/// A literal becomes a Const. `user` is what a message calls the node that reads it.
Input to_input(Call& call, World& world, const Scope& scope, const Value& given, const Location& at,
               const std::string& user);
Attribute to_attribute(Call& call, const Value& value, const AttrSpec& spec, bool is_list);

}  // namespace graphlint::api
