// tensorflow::Input and Input::Initializer: an Output, or a tensor that a literal spells out.
#pragma once

#include <vector>

#include "api/tensors.h"

namespace graphlint::api {

/// The Output that an op's object converts to; any other value itself.
Value as_output(const Value& value);
/// For a nested list whose rows disagree, their shapes.
std::vector<Shape> ragged_rows(Machine& machine, const Value& literal);
/// The model of the constructors of Input::Initializer, on the arguments from `first` on.
Value make_literal(Call& call, World& world, size_t first);

/// The field of a faulty literal that holds its status, which the Scope that uses it takes on.
inline constexpr std::string_view kLiteralIsMade = "is made";

/// An op's object: its `operation`, its outputs by name, and as kOnlyOutput what it converts to.
inline constexpr std::string_view kOpObject = "op";
inline constexpr std::string_view kOnlyOutput = "<output>";

}  // namespace graphlint::api
