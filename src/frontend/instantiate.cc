#include "frontend/instantiate.h"

#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>

namespace graphlint::frontend {

using namespace clang;

ASTContext& context_of(Sema& sema) { return sema.getASTContext(); }

void instantiate(Sema& sema, const FunctionDecl* function) {
  if (function->hasBody() || !function->isImplicitlyInstantiable()) return;
  sema.InstantiateFunctionDefinition(function->getLocation(), const_cast<FunctionDecl*>(function),
                                     /*Recursive=*/true);
}

const Expr* direct_initialization(Sema& sema, QualType type, llvm::ArrayRef<const Expr*> arguments,
                                  SourceLocation at) {
  if (type->isDependentType() || !sema.isCompleteType(at, type.getNonReferenceType())) {
    return nullptr;
  }
  llvm::SmallVector<Expr*> given;
  for (const Expr* argument : arguments) given.push_back(const_cast<Expr*>(argument));
  const InitializedEntity entity = InitializedEntity::InitializeTemporary(type);
  const InitializationKind kind = given.empty() ? InitializationKind::CreateValue(at, at, at)
                                                : InitializationKind::CreateDirect(at, at, at);
  InitializationSequence sequence(sema, entity, kind, given);
  if (sequence.Failed()) return nullptr;
  const ExprResult result = sequence.Perform(sema, entity, kind, given);
  return result.isUsable() ? result.get() : nullptr;
}

}  // namespace graphlint::frontend
