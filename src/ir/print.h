// The IR as text, for `--dump-ir` and for tests.
#pragma once

#include <string>

#include "ir/ir.h"

namespace graphlint::ir {

/// Much as C++ spells it: "const std::vector<i32>&".
std::string print(const Type& type);

/// On one line, as nested lists: "(Store 1 (Local 0))".
std::string print(const Node& node);

/// Records, globals and functions, with a statement on each line after its line number.
std::string print(const Unit& unit);

}  // namespace graphlint::ir
