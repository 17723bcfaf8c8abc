// What a missing header must have held, told from the source that needs it: the library headers
// that it included, and the classes whose methods the source defines.
#pragma once

namespace clang {
class Sema;
}  // namespace clang

namespace graphlint::frontend {

class Sources;

/// Once a header has gone missing, has the parser read those declarations just before the main file
/// needs them. Nothing is supplied that is declared by then.
void reconstruct_missing_headers(clang::Sema& sema, Sources& sources);

}  // namespace graphlint::frontend
