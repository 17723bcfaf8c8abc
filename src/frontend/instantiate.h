// What the lowering asks of Clang's semantic analysis once the parse is over.
#pragma once

#include <clang/AST/Expr.h>

namespace clang {
class Sema;
}  // namespace clang

namespace graphlint::frontend {

clang::ASTContext& context_of(clang::Sema& sema);

/// Gives a template's instance its body, where only a skipped library body would have used it.
void instantiate(clang::Sema& sema, const clang::FunctionDecl* function);

/// `type(arguments...)`, or null if that does not compile.
const clang::Expr* direct_initialization(clang::Sema& sema, clang::QualType type,
                                         llvm::ArrayRef<const clang::Expr*> arguments,
                                         clang::SourceLocation at);

}  // namespace graphlint::frontend
