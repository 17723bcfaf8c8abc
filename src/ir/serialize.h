// A unit as bytes, for the cache and for `graphlint capture`.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <string_view>

#include "ir/ir.h"

namespace graphlint::ir {

/// The same unit always gives the same bytes.
std::string serialize(const Unit& unit);

/// Refuses bytes of another version, and any unit that breaks what ir.h promises: the interpreter
/// trusts operand counts, slots and pointers. The error does not name the file.
llvm::Expected<Unit> deserialize(std::string_view bytes);

}  // namespace graphlint::ir
