#include "frontend/sema.h"

#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include "frontend/prelude.h"
#include "frontend/roles.h"
#include "frontend/sources.h"

namespace graphlint::frontend {

using namespace clang;

namespace {

/// Clang asks it to correct each name that it cannot find.
class Wildcards : public ExternalSemaSource {
 public:
  Wildcards(Sema& sema, Sources& sources) : sema_(sema), sources_(sources) {
    sources.on_token = [this](size_t token) {
      add_qualified_type(token);
      if (type_) add_member(token);
    };
  }

  /// Clang takes an unknown name before `<` for a function, and never asks to correct it.
  bool LookupUnqualified(LookupResult& result, Scope*) override {
    const SourceLocation at = result.getNameLoc();
    if (result.isForRedeclaration() || result.getLookupKind() != Sema::LookupOrdinaryName ||
        !result.getLookupName().isIdentifier() || sema_.inTemplateInstantiation() ||
        sema_.CurContext->isDependentContext() || !sources_.is_project(at) ||
        guess_role(sources_, at, true) != Role::Template || !prepare()) {
      return false;
    }
    count_error(at);
    result.addDecl(find(space_, "generic"));
    return true;
  }

  TypoCorrection CorrectTypo(const DeclarationNameInfo& name, int lookup, Scope*, CXXScopeSpec*,
                             CorrectionCandidateCallback& context, DeclContext* owner, bool,
                             const ObjCObjectPointerType*) override {
    if (!name.getName().isIdentifier() || sema_.inTemplateInstantiation() ||
        !sources_.is_project(name.getLoc()) || !prepare()) {
      return {};
    }
    const auto offer = [&](llvm::StringRef meaning) {
      const TypoCorrection correction(find(space_, meaning));
      return context.ValidateCandidate(correction) ? correction : TypoCorrection();
    };
    if (lookup == Sema::LookupNestedNameSpecifierName) return offer("type");
    switch (guess_role(sources_, name.getLoc(), sema_.CurContext->isFunctionOrMethod())) {
      case Role::Template:
        return TypoCorrection(find(space_, "generic"));
      case Role::MemberTemplate:
        return owner == type_ ? TypoCorrection(find(type_, "generic_method")) : TypoCorrection();
      case Role::Member:
        return {};
      case Role::Type:
        if (TypoCorrection correction = offer("type")) return correction;
        return offer("value");
      case Role::Value:
        if (TypoCorrection correction = offer("value")) return correction;
        return offer("type");
    }
    return {};
  }

 private:
  NamedDecl* find(const DeclContext* scope, llvm::StringRef name) {
    return scope->lookup(&sema_.Context.Idents.get(name)).find_first<NamedDecl>();
  }

  /// Waits for the first unknown name, so that code that compiles pays nothing.
  bool prepare() {
    if (type_) return true;
    space_ = cast_or_null<NamespaceDecl>(
        find(sema_.Context.getTranslationUnitDecl(), kWildcardNamespace));
    if (!space_) return false;
    type_ = cast<CXXRecordDecl>(find(space_, "any"));
    for (size_t i = 0; i < sources_.tokens().size(); ++i) add_member(i);
    return true;
  }

  void count_error(SourceLocation at) {
    sema_.Diags.Report(at, sema_.Diags.getCustomDiagID(DiagnosticsEngine::Error, "unknown type"));
  }

  /// Clang corrects no qualified name while it decides whether a declaration has begun, so such a
  /// type must be there beforehand: in the namespace that is named, or else in the wildcard.
  void add_qualified_type(size_t index) {
    const std::vector<Sources::Token>& tokens = sources_.tokens();
    const Sources::Token& token = tokens[index];
    const auto is_qualified = [&](size_t i) {
      return i >= 2 && tokens[i - 1].kind == tok::coloncolon;
    };
    if (!token.name || !is_qualified(index)) return;
    size_t first = index;
    while (is_qualified(first) && tokens[first - 2].name) first -= 2;
    if (first == index && !type_) return;

    DeclContext* scope = nullptr;
    for (size_t i = first; i <= index && first < index; i += 2) {
      LookupResult found(
          sema_, const_cast<IdentifierInfo*>(tokens[i].name), SourceLocation(),
          i < index ? Sema::LookupNestedNameSpecifierName : Sema::LookupOrdinaryName);
      found.suppressDiagnostics();
      if (!(scope ? sema_.LookupQualifiedName(found, scope)
                  : sema_.LookupName(found, sema_.getCurScope()))) {
        if (i < index) scope = nullptr;
        break;
      }
      if (i == index) return;
      scope = found.getAsSingle<NamespaceDecl>();
      if (!scope && !type_) return;
      if (!scope) break;
    }
    if (guess_role(sources_, token.at, sema_.CurContext->isFunctionOrMethod()) != Role::Type ||
        !prepare())
      return;
    if (scope) count_error(token.at);
    if (!scope && !type_->lookup(token.name).empty()) return;
    ASTContext& context = sema_.Context;
    TypedefDecl* alias = TypedefDecl::Create(
        context, scope ? scope : type_, type_->getLocation(), type_->getLocation(), token.name,
        context.getTrivialTypeSourceInfo(context.getCanonicalTagType(type_)));
    if (!scope) alias->setAccess(AS_public);
    alias->getDeclContext()->addDecl(alias);
  }

  /// Clang corrects no member but a template, so the wildcard gets each one that the code names.
  void add_member(size_t index) {
    const std::vector<Sources::Token>& tokens = sources_.tokens();
    const Sources::Token& token = tokens[index];
    if (!token.name || index == 0 ||
        (tokens[index - 1].kind != tok::period && tokens[index - 1].kind != tok::arrow) ||
        !type_->lookup(token.name).empty() ||
        guess_role(sources_, token.at, true) != Role::Member) {
      return;
    }
    const QualType type = sema_.Context.getCanonicalTagType(type_);
    VarDecl* member =
        VarDecl::Create(sema_.Context, type_, type_->getLocation(), type_->getLocation(),
                        token.name, type, /*TInfo=*/nullptr, SC_Static);
    member->setAccess(AS_public);
    type_->addDecl(member);
  }

  Sema& sema_;
  Sources& sources_;
  NamespaceDecl* space_ = nullptr;
  CXXRecordDecl* type_ = nullptr;
};

}  // namespace

void supply_wildcards(Sema& sema, Sources& sources) {
  sema.addExternalSource(llvm::makeIntrusiveRefCnt<Wildcards>(sema, sources));
}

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
