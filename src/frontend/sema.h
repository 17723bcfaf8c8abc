// What the frontend asks of Clang's semantic analysis, during the parse and after it.
#pragma once

#include <clang/AST/TypeBase.h>
#include <llvm/ADT/DenseMap.h>

#include <functional>

namespace clang {
class FunctionDecl;
class Sema;
}  // namespace clang

namespace graphlint::frontend {

class Sources;

clang::ASTContext& context_of(clang::Sema& sema);

/// Whether the name, which may be qualified by namespaces, means something where the parser is.
bool is_declared(clang::Sema& sema, llvm::StringRef name);

/// Makes each name in the project's code that has no declaration mean the prelude's wildcard: a
/// type, or a value of it, that fits anywhere. Each still counts as an error, but Clang then keeps
/// the declarations and statements around it. Call the result when the parse has ended.
std::function<void()> supply_wildcards(clang::Sema& sema, Sources& sources);

/// Gives a template's instance its body, where only a skipped library body would have used it.
void instantiate(clang::Sema& sema, const clang::FunctionDecl* function);

/// `type(arguments...)`, or null if that does not compile.
const clang::Expr* direct_initialization(clang::Sema& sema, clang::QualType type,
                                         llvm::ArrayRef<const clang::Expr*> arguments,
                                         clang::SourceLocation at);

/// From each wildcard that `resolve_again` made to the operand that it stands for.
using StandIns = llvm::DenseMap<const clang::Expr*, const clang::Expr*>;

/// A call or construction that Clang left open because operands are broken, resolved as if those
/// were wildcards; or null. `type` is what a bare list in parentheses initialises.
const clang::Expr* resolve_again(clang::Sema& sema, const clang::FunctionDecl* within,
                                 const clang::Expr* expr, clang::QualType type,
                                 StandIns& stand_ins);

}  // namespace graphlint::frontend
