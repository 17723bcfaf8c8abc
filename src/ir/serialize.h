// A unit as bytes, for the cache and for `graphlint capture`.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <string_view>

#include "ir/ir.h"

namespace graphlint::ir {

/// The same unit always gives the same bytes.
std::string serialize(const Unit& unit);

/// An encoded wire::Unit, after the one line that holds our version and its checksum.
std::string with_header(std::string_view message);

/// Refuses bytes that are damaged or of another version, and any unit that breaks what ir.h
/// promises: the interpreter trusts operand counts, slots and pointers. The error does not name the
/// file.
llvm::Expected<Unit> deserialize(std::string_view bytes);

}  // namespace graphlint::ir
