#include "frontend/sema.h"

#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

#include <llvm/Support/SaveAndRestore.h>

#include "frontend/prelude.h"
#include "frontend/roles.h"
#include "frontend/sources.h"

namespace graphlint::frontend {

using namespace clang;

namespace {

NamedDecl* member_of(const DeclContext* scope, llvm::StringRef name) {
  return scope->lookup(&scope->getParentASTContext().Idents.get(name)).find_first<NamedDecl>();
}

/// Null in C, and until the prelude has been read.
CXXRecordDecl* wildcard_class(const ASTContext& context) {
  const NamedDecl* space = member_of(context.getTranslationUnitDecl(), kWildcardNamespace);
  return space ? cast<CXXRecordDecl>(member_of(cast<NamespaceDecl>(space), "any")) : nullptr;
}

/// Clang asks it to correct each name that it cannot find.
class Wildcards : public ExternalSemaSource {
 public:
  Wildcards(Sema& sema, Sources& sources) : sema_(sema), sources_(sources) {
    sources.on_token = [this](size_t token) {
      if (is_broken()) add_qualified_type(token);
      if (is_broken()) set_broken_initializers_aside(token);
      if (type_) add_member(token);
    };
  }

  void restore_initializers() {
    for (const auto& [variable, initializer] : set_aside_) variable->setInit(initializer);
  }

  /// Clang takes an unknown name before `<` for a function, and never asks to correct it.
  bool LookupUnqualified(LookupResult& result, Scope*) override {
    const SourceLocation at = result.getNameLoc();
    if (!is_broken() || result.isForRedeclaration() ||
        result.getLookupKind() != Sema::LookupOrdinaryName ||
        !result.getLookupName().isIdentifier() || sema_.inTemplateInstantiation() ||
        sema_.CurContext->isDependentContext() || !sources_.is_project(at) ||
        guess_role(sources_, at, true) != Role::Template || !prepare()) {
      return false;
    }
    count_error(at);
    result.addDecl(member_of(space_, "__graphlint_template"));
    return true;
  }

  TypoCorrection CorrectTypo(const DeclarationNameInfo& name, int lookup, Scope*,
                             CXXScopeSpec* qualifier, CorrectionCandidateCallback& context,
                             DeclContext* owner, bool, const ObjCObjectPointerType*) override {
    if (!name.getName().isIdentifier() || sema_.inTemplateInstantiation() ||
        !sources_.is_project(name.getLoc()) || !prepare()) {
      return {};
    }
    const TypoCorrection value(member_of(space_, "__graphlint_value"));
    TypoCorrection type(member_of(space_, "__graphlint_type"));
    if (lookup == Sema::LookupNestedNameSpecifierName) return type;
    if (qualifier && qualifier->isSet())
      type.setCorrectionSpecifier(NestedNameSpecifier::getGlobal());
    const auto first_that_fits = [&](const TypoCorrection& a, const TypoCorrection& b) {
      if (context.ValidateCandidate(a)) return a;
      return context.ValidateCandidate(b) ? b : TypoCorrection();
    };
    switch (guess_role(sources_, name.getLoc(), sema_.CurContext->isFunctionOrMethod())) {
      case Role::Value:
        return first_that_fits(value, type);
      case Role::Type:
        return first_that_fits(type, value);
      // The context would refuse these two: it expects a function or a type, and an operand.
      case Role::SureValue:
        return value;
      case Role::SureType:
        return type;
      case Role::Template:
        return member_of(space_, "__graphlint_template");
      case Role::MemberTemplate:
        return owner == type_ ? member_of(type_, "__graphlint_method") : TypoCorrection();
      // As a base, the wildcard would lend the class its conversions.
      case Role::Base:
      case Role::Member:
      case Role::Namespace:
        break;
    }
    return {};
  }

 private:
  /// Until then, nothing is declared that Clang did not ask for: a wrong guess would break the
  /// code.
  bool is_broken() const {
    return sema_.Diags.hasErrorOccurred() || !sources_.missing_headers().empty();
  }

  /// Waits for the first unknown name, so that code that compiles pays nothing.
  bool prepare() {
    if (type_) return true;
    type_ = wildcard_class(sema_.Context);
    if (!type_) return false;
    space_ = type_->getParent();
    for (size_t i = 0; i < sources_.tokens().size(); ++i) add_member(i);
    return true;
  }

  /// Clang counts each use of a variable whose initialiser has an error as an error too, and so
  /// loses every `auto` that follows from it.
  void set_broken_initializers_aside(size_t index) {
    if (index == 0 || sources_.tokens()[index - 1].kind != tok::semi ||
        sema_.CurContext->isDependentContext() || !sema_.CurContext->isFunctionOrMethod()) {
      return;
    }
    Decl*& seen = last_seen_[sema_.CurContext];
    for (Decl* decl = seen ? seen->getNextDeclInContext() : *sema_.CurContext->noload_decls_begin();
         decl; decl = decl->getNextDeclInContext()) {
      seen = decl;
      auto* variable = dyn_cast<VarDecl>(decl);
      if (!variable || isa<ParmVarDecl>(variable) || !variable->hasInit() ||
          !variable->getInit()->containsErrors() ||
          (variable->isInvalidDecl() && !deduce(*variable))) {
        continue;
      }
      set_aside_.emplace_back(variable, variable->getInit());
      variable->setInit(nullptr);
    }
  }

  /// Gives an `auto` the class that its broken initialiser builds, or else the wildcard.
  bool deduce(VarDecl& variable) {
    const QualType declared = variable.getType();
    if (!isa<AutoType>(declared) || !declared->isUndeducedType() ||
        isa<DecompositionDecl>(variable) || !prepare()) {
      return false;
    }
    QualType type = variable.getInit()->getType();
    if (type.isNull() || type->isDependentType() || !type->isRecordType()) {
      type = sema_.Context.getCanonicalTagType(type_);
    }
    variable.setType(sema_.Context.getQualifiedType(type, declared.getQualifiers()));
    variable.setInvalidDecl(false);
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
    const Role role = guess_role(sources_, token.at, sema_.CurContext->isFunctionOrMethod());
    if ((role != Role::Type && role != Role::SureType) || !prepare()) return;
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
  DeclContext* space_ = nullptr;
  CXXRecordDecl* type_ = nullptr;
  llvm::DenseMap<const DeclContext*, Decl*> last_seen_;
  std::vector<std::pair<VarDecl*, Expr*>> set_aside_;
};

class Resolver {
 public:
  Resolver(Sema& sema, QualType wildcard, StandIns& stand_ins)
      : sema_(sema), wildcard_(wildcard), stand_ins_(stand_ins) {}

  const Expr* resolve(Expr* expr, QualType type) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    if (depth_ > kMaxDepth) return nullptr;
    const SourceLocation begin = expr->getBeginLoc();
    const SourceLocation end = expr->getEndLoc();
    ExprResult result;
    if (auto* list = dyn_cast<ParenListExpr>(expr); list && !type.isNull()) {
      const std::vector<Expr*> arguments = mend(list->exprs());
      return direct_initialization(sema_, type, arguments, begin);
    }
    if (auto* construction = dyn_cast<CXXUnresolvedConstructExpr>(expr)) {
      std::vector<Expr*> arguments = mend({construction->arg_begin(), construction->arg_end()});
      result = sema_.BuildCXXTypeConstructExpr(construction->getTypeSourceInfo(),
                                               construction->getLParenLoc(), arguments, end,
                                               construction->isListInitialization());
    } else if (auto* call = dyn_cast<CallExpr>(expr); call && is_open_call(call)) {
      std::vector<Expr*> arguments = mend({call->getArgs(), call->getNumArgs()});
      result = sema_.BuildCallExpr(/*S=*/nullptr, call->getCallee(), begin, arguments, end);
    }
    return result.isUsable() && !result.get()->containsErrors() && !result.get()->isTypeDependent()
               ? result.get()
               : nullptr;
  }

 private:
  /// Each level that fails is tried again as its operands are lowered, so the cost is its square.
  static constexpr unsigned kMaxDepth = 8;

  /// With no candidate, Clang would look for a correction, which needs the parser's scope.
  static bool is_open_call(const CallExpr* call) {
    const auto* overloads = dyn_cast<OverloadExpr>(call->getCallee());
    return call->getStmtClass() == Stmt::CallExprClass && !call->getCallee()->containsErrors() &&
           (overloads ? overloads->getNumDecls() > 0 : !call->getCallee()->isTypeDependent());
  }

  std::vector<Expr*> mend(llvm::ArrayRef<Expr*> operands) {
    std::vector<Expr*> mended;
    for (Expr* operand : operands)
      mended.push_back(operand->containsErrors() ? mend(operand) : operand);
    return mended;
  }

  Expr* mend(Expr* operand) {
    if (auto* braces = dyn_cast<InitListExpr>(operand)) {
      std::vector<Expr*> elements = mend(braces->inits());
      return sema_.BuildInitList(braces->getLBraceLoc(), elements, braces->getRBraceLoc()).get();
    }
    if (const Expr* resolved = resolve(operand, {})) return const_cast<Expr*>(resolved);
    auto* stand_in =
        new (sema_.Context) OpaqueValueExpr(operand->getBeginLoc(), wildcard_, VK_LValue);
    stand_ins_[stand_in] = operand;
    return stand_in;
  }

  Sema& sema_;
  QualType wildcard_;
  StandIns& stand_ins_;
  unsigned depth_ = 0;
};

}  // namespace

const Expr* resolve_again(Sema& sema, const FunctionDecl* within, const Expr* expr, QualType type,
                          StandIns& stand_ins) {
  const CXXRecordDecl* wildcard = wildcard_class(sema.Context);
  if (!wildcard || !within) return nullptr;
  const Sema::ContextRAII context(sema, const_cast<FunctionDecl*>(within));
  sema.PushFunctionScope();
  const Sema::FunctionScopeRAII scope(sema);
  return Resolver(sema, sema.Context.getCanonicalTagType(wildcard), stand_ins)
      .resolve(const_cast<Expr*>(expr), type);
}

bool is_declared(Sema& sema, llvm::StringRef name) {
  DeclContext* scope = nullptr;
  for (const llvm::StringRef part : llvm::split(name, "::")) {
    LookupResult found(sema, &sema.Context.Idents.get(part), SourceLocation(),
                       Sema::LookupOrdinaryName);
    found.suppressDiagnostics();
    if (!(scope ? sema.LookupQualifiedName(found, scope)
                : sema.LookupName(found, sema.getCurScope()))) {
      return false;
    }
    scope = found.getAsSingle<NamespaceDecl>();
  }
  return true;
}

std::function<void()> supply_wildcards(Sema& sema, Sources& sources) {
  const auto wildcards = llvm::makeIntrusiveRefCnt<Wildcards>(sema, sources);
  sema.addExternalSource(wildcards);
  return [wildcards] { wildcards->restore_initializers(); };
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
