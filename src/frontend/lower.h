// Lowers the project's code in a parsed translation unit.
#pragma once

#include <span>

#include "ir/ir.h"

namespace clang {
class Decl;
class Sema;
}  // namespace clang

namespace graphlint::frontend {

class Sources;

/// Fills `unit`, whose `source`, `errors` and `missing_headers` are set. `definitions` are the
/// functions whose bodies were parsed: Clang leaves an invalid one out of the tree.
void lower(clang::Sema& sema, Sources& sources, std::span<const clang::Decl* const> definitions,
           ir::Unit& unit);

}  // namespace graphlint::frontend
