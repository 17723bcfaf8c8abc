#include "frontend/symbols.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Index/USRGeneration.h>

#include "frontend/libraries.h"
#include "frontend/prelude.h"

namespace graphlint::frontend {

using namespace clang;
using Kind = ir::Type::Kind;

namespace {

/// The declaration whose text made `decl`: for an instance, its template.
const Decl* pattern_of(const Decl* decl) {
  const Decl* pattern = nullptr;
  if (const auto* function = dyn_cast<FunctionDecl>(decl)) {
    pattern = function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
  } else if (const auto* variable = dyn_cast<VarDecl>(decl)) {
    pattern = variable->getTemplateInstantiationPattern();
  } else if (const auto* record = dyn_cast<CXXRecordDecl>(decl)) {
    pattern = record->getTemplateInstantiationPattern();
  }
  return pattern ? pattern : decl;
}

const Decl* definition_of(const Decl* decl) {
  if (const auto* function = dyn_cast<FunctionDecl>(decl)) return function->getDefinition();
  if (const auto* variable = dyn_cast<VarDecl>(decl)) return variable->getDefinition();
  if (const auto* tag = dyn_cast<TagDecl>(decl)) return tag->getDefinition();
  return decl;
}

std::string own_name(const NamedDecl* decl) {
  if (isa<CXXConversionDecl>(decl)) return "operator cast";
  if (const auto* tag = dyn_cast<TagDecl>(decl); tag && !tag->getIdentifier()) {
    if (const TypedefNameDecl* alias = tag->getTypedefNameForAnonDecl()) return own_name(alias);
    const auto* record = dyn_cast<CXXRecordDecl>(tag);
    return record && record->isLambda() ? "<lambda>" : "<unnamed>";
  }
  return decl->getNameAsString();
}

/// `decl` as a member of the namespace or class named `scope`.
std::string member_name(const std::string& scope, const NamedDecl* decl) {
  if (scope.empty()) return own_name(decl);
  const std::string last = scope.substr(scope.rfind(':') + 1);
  if (isa<CXXConstructorDecl>(decl)) return scope + "::" + last;
  if (isa<CXXDestructorDecl>(decl)) return scope + "::~" + last;
  return scope + "::" + own_name(decl);
}

/// The nearest namespace, class or function that must be named to reach `decl`.
const NamedDecl* scope_of(const NamedDecl* decl) {
  for (const DeclContext* scope = decl->getDeclContext(); scope; scope = scope->getParent()) {
    if (scope->isTransparentContext() || scope->isInlineNamespace()) continue;
    const auto* space = dyn_cast<NamespaceDecl>(scope);
    if (space && space->isAnonymousNamespace()) continue;
    if (const auto* named = dyn_cast<NamedDecl>(scope)) return named;
  }
  return nullptr;
}

bool names_invalid_alias(QualType type) {
  for (const auto* alias = type->getAs<TypedefType>(); alias;
       alias = alias->desugar()->getAs<TypedefType>()) {
    if (alias->getDecl()->isInvalidDecl()) return true;
  }
  return false;
}

/// Whether a wildcard is part of a `record`, whose size is then not the real one.
bool holds_wildcard(const CXXRecordDecl* record) {
  if (!record || is_wildcard(record)) return record != nullptr;
  const auto holds = [](QualType part) {
    return !part->isReferenceType() && holds_wildcard(class_of(part));
  };
  return llvm::any_of(record->bases(), [&](const auto& base) { return holds(base.getType()); }) ||
         llvm::any_of(record->fields(), [&](const auto* field) { return holds(field->getType()); });
}

}  // namespace

const CXXRecordDecl* class_of(QualType type) {
  if (type.isNull()) return nullptr;
  const CXXRecordDecl* record =
      type.getNonReferenceType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record ? record->getDefinition() : nullptr;
}

bool is_wildcard(const Decl* decl) {
  const auto* space =
      decl ? dyn_cast<NamespaceDecl>(decl->getDeclContext()->getEnclosingNamespaceContext())
           : nullptr;
  return space && space->getName() == llvm::StringRef(kWildcardNamespace);
}

bool is_copy_or_move(const FunctionDecl* function) {
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function)) {
    return constructor->isCopyOrMoveConstructor();
  }
  const auto* method = dyn_cast<CXXMethodDecl>(function);
  return method && (method->isCopyAssignmentOperator() || method->isMoveAssignmentOperator());
}

std::vector<const FunctionDecl*> call_operators(const CXXRecordDecl* record) {
  std::vector<const FunctionDecl*> found;
  const DeclarationName name = record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  for (const NamedDecl* member : record->lookup(name)) {
    if (const auto* generic = dyn_cast<FunctionTemplateDecl>(member)) {
      llvm::append_range(found, generic->specializations());
    } else if (const auto* function = dyn_cast<FunctionDecl>(member)) {
      found.push_back(function);
    }
  }
  // An instance with no body was only asked about, or is called by a body that was skipped.
  const auto has_body = [](const FunctionDecl* function) { return function->hasBody(); };
  if (llvm::any_of(found, has_body)) {
    std::erase_if(found, [&](const FunctionDecl* each) {
      return each->getPrimaryTemplate() && !has_body(each);
    });
  }
  return found;
}

bool Symbols::is_project(const Decl* decl) {
  if (const auto known = is_project_.find(decl); known != is_project_.end()) return known->second;
  const Decl* pattern = pattern_of(decl);
  const auto* function = dyn_cast<FunctionDecl>(decl);
  bool result = false;
  if (isa<CXXMethodDecl>(decl) && decl->isImplicit()) {
    result = is_project(cast<CXXMethodDecl>(decl)->getParent());
  } else if (const Decl* definition = definition_of(pattern)) {
    result = sources.is_project(definition->getLocation());
  } else if (!function || function->getBuiltinID() == 0) {
    result = llvm::all_of(pattern->redecls(), [&](const Decl* each) {
      return sources.is_project(each->getLocation());
    });
  }
  return is_project_[decl] = result;
}

const ir::Type* Symbols::type(QualType type) {
  if (!type.isNull()) {
    const bool is_lost =
        type->isDependentType() || type->containsErrors() ||
        (is_damaged() && (names_invalid_alias(type) || is_wildcard(type->getAsRecordDecl())));
    type = is_lost ? QualType() : type.getCanonicalType();
  }
  if (const ir::Type* known = types_.lookup(type.getAsOpaquePtr())) return known;
  ir::Type described = type.isNull() ? ir::Type() : describe(type);
  return types_[type.getAsOpaquePtr()] = &unit_.types.emplace_back(std::move(described));
}

const ir::Type* Symbols::type(const ValueDecl* decl) {
  return decl->isInvalidDecl() ? unknown_type() : type(decl->getType());
}

ir::Type Symbols::describe(QualType qualified) {
  ir::Type result{.is_const = qualified.isConstant(context)};
  const Type* plain = qualified.getAtomicUnqualifiedType().getTypePtr();
  const auto wrap = [&](Kind kind, QualType inner) {
    result.kind = kind;
    result.arguments = {type(inner)};
  };
  if (plain->isVoidType()) {
    result.kind = Kind::Void;
  } else if (plain->isEnumeralType()) {
    result.kind = Kind::Integer;
    result.name = name(plain->getAsEnumDecl());
  } else if (plain->isBooleanType()) {
    result.kind = Kind::Bool;
  } else if (plain->isIntegerType()) {
    result.kind = Kind::Integer;
    if (context.hasSameType(plain, context.CharTy.getTypePtr())) result.name = "char";
  } else if (plain->isRealFloatingType()) {
    result.kind = Kind::Float;
  } else if (plain->isNullPtrType()) {
    wrap(Kind::Pointer, context.VoidTy);
  } else if (plain->isPointerType() || plain->isMemberFunctionPointerType()) {
    wrap(Kind::Pointer, plain->getPointeeType());
  } else if (plain->isReferenceType()) {
    wrap(plain->isLValueReferenceType() ? Kind::Reference : Kind::RvalueReference,
         plain->getPointeeType());
    return result;
  } else if (const ArrayType* array = context.getAsArrayType(qualified)) {
    wrap(Kind::Array, array->getElementType());
    const auto* sized = dyn_cast<ConstantArrayType>(array);
    result.number = sized ? sized->getSExtSize() : -1;
    result.bytes = sized ? result.arguments[0]->bytes * result.number : 0;
    return result;
  } else if (plain->isFunctionType()) {
    return {.kind = Kind::Function};
  } else if (const RecordDecl* record = plain->getAsRecordDecl()) {
    result.kind = is_project(record) ? Kind::Record : Kind::Library;
    result.name = key(record);
    const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
    if (instance && result.kind == Kind::Library) {
      add_arguments(instance->getTemplateArgs().asArray(), result.arguments);
    }
    // The size of any other library class differs between its versions.
    const bool is_plain = result.kind == Kind::Record || qualified.isTriviallyCopyableType(context);
    if (!is_plain || record->isInvalidDecl()) return result;
    const CXXRecordDecl* whole = is_damaged() ? class_of(qualified) : nullptr;
    if (whole && (holds_wildcard(whole) || has_lost_base(whole))) return result;
  } else {
    return result;
  }
  result.is_signed = plain->isSignedIntegerOrEnumerationType();
  if (!plain->isIncompleteType()) result.bytes = context.getTypeSizeInChars(plain).getQuantity();
  return result;
}

void Symbols::add_arguments(llvm::ArrayRef<TemplateArgument> arguments,
                            std::vector<const ir::Type*>& types) {
  for (const TemplateArgument& argument : arguments) {
    if (argument.getKind() == TemplateArgument::Pack) {
      add_arguments(argument.pack_elements(), types);
    } else if (argument.getKind() == TemplateArgument::Integral) {
      const int64_t number = argument.getAsIntegral().extOrTrunc(64).getSExtValue();
      types.push_back(
          &unit_.types.emplace_back(ir::Type{.kind = Kind::Constant, .number = number}));
    } else {
      types.push_back(argument.getKind() == TemplateArgument::Type ? type(argument.getAsType())
                                                                   : unknown_type());
    }
  }
}

std::string Symbols::name(const NamedDecl* decl) {
  const NamedDecl* scope = scope_of(decl);
  std::string qualified = member_name(scope && !is_wildcard(scope) ? name(scope) : "", decl);
  if (isa<NamespaceDecl>(decl) || (isa<RecordDecl>(decl) && !is_project(decl))) {
    return one_spelling(std::move(qualified));
  }
  if (!isa<FunctionDecl>(decl) || isa<CXXMethodDecl>(decl)) return qualified;
  if (decl->isInStdNamespace() && is_c_library_wrapper(sources.file_name(decl->getLocation()))) {
    return own_name(decl);
  }
  llvm::StringRef plain = qualified;
  plain.consume_front("__builtin_");
  return plain.str();
}

std::string Symbols::key(const NamedDecl* decl) {
  if (!is_project(decl)) return name(decl);
  enqueue(decl);
  const auto* canonical = cast<NamedDecl>(decl->getCanonicalDecl());
  if (const auto known = keys_.find(canonical); known != keys_.end()) return known->second;
  std::string made = make_key(canonical);
  return keys_[canonical] = std::move(made);
}

std::string Symbols::private_key(const std::string& name) {
  return name + "#" + std::to_string(private_keys_++) + "@" + unit_.source;
}

std::string Symbols::make_key(const NamedDecl* decl) {
  const auto* function = dyn_cast<FunctionDecl>(decl);
  llvm::SmallString<128> usr;
  if (!decl->isExternallyVisible() || (function && function->isMain()) ||
      index::generateUSRForDecl(decl, usr)) {
    return private_key(name(decl));
  }
  std::string key(usr);
  if (isa<FunctionDecl, VarDecl>(decl) &&
      decl->getDeclContext()->getRedeclContext()->isFileContext() &&
      (function ? function->isExternC() : cast<VarDecl>(decl)->isExternC())) {
    key = "c:" + own_name(decl);
  }
  // Two programs in a tree may each have a class or an inline function of one name.
  const Decl* home = decl->isCXXClassMember() ? cast<Decl>(decl->getDeclContext()) : decl;
  if (isa<RecordDecl>(home) || (function && function->getMostRecentDecl()->isInlined())) {
    if (const Decl* definition = definition_of(pattern_of(home))) {
      key += "@" + std::string(sources.locate(definition->getLocation()).path());
    }
  }
  // An invalid definition is not tied to its declaration, and has only its USR in common with it.
  const bool is_unique = decl->isInvalidDecl() || key_owners_.try_emplace(key, decl).second;
  return is_unique ? key : private_key(name(decl));
}

std::string Symbols::field_name(const FieldDecl* field) {
  const auto* record = dyn_cast<CXXRecordDecl>(field->getParent());
  const std::string index = std::to_string(field->getFieldIndex());
  if (record && record->isLambda()) {
    const LambdaCapture& capture = record->captures_begin()[field->getFieldIndex()];
    if (capture.capturesThis()) return "this";
    if (!capture.capturesVariable()) return "#" + index;
    const ValueDecl* variable = capture.getCapturedVar();
    const auto is_namesake = [&](const LambdaCapture& other) {
      return other.capturesVariable() && other.getCapturedVar()->getName() == variable->getName();
    };
    // The elements of a pack share a name.
    const bool is_first = std::none_of(record->captures_begin(), &capture, is_namesake);
    return is_first ? own_name(variable) : own_name(variable) + "#" + index;
  }
  if (!field->getIdentifier()) return own_name(field->getParent()) + "#" + index;
  bool hides = false;
  if (record && record->getNumBases() > 0 && is_project(record)) {
    record->forallBases([&](const CXXRecordDecl* base) {
      hides |= is_project(base) && !base->lookup(field->getDeclName()).empty();
      return true;
    });
  }
  return hides ? own_name(record) + "::" + own_name(field) : own_name(field);
}

std::vector<const CXXRecordDecl*> Symbols::library_bases(const CXXRecordDecl* record) {
  std::vector<const CXXRecordDecl*> found;
  for (const CXXBaseSpecifier& specifier : record->bases()) {
    const CXXRecordDecl* base = class_of(specifier.getType());
    if (!base) continue;
    for (const CXXRecordDecl* each : is_project(base) ? library_bases(base) : std::vector{base}) {
      if (!llvm::is_contained(found, each)) found.push_back(each);
    }
  }
  return found;
}

std::string Symbols::base_field(const CXXRecordDecl* record, const CXXRecordDecl* base) {
  const std::vector<const CXXRecordDecl*> bases = library_bases(record);
  return bases.empty() || bases.front() == base ? "<base>" : "<base " + name(base) + ">";
}

std::vector<ir::Field> Symbols::fields(const RecordDecl* record) {
  std::vector<ir::Field> found;
  llvm::DenseSet<const RecordDecl*> seen;
  const auto add = [&](const auto& add, const RecordDecl* each) -> void {
    if (!each || !seen.insert(each).second) return;
    if (const auto* derived = dyn_cast<CXXRecordDecl>(each)) {
      if (each != record && !is_project(each)) {
        found.push_back({base_field(cast<CXXRecordDecl>(record), derived),
                         type(context.getCanonicalTagType(each))});
        return;
      }
      for (const CXXBaseSpecifier& base : derived->bases()) add(add, class_of(base.getType()));
    }
    for (const FieldDecl* field : each->fields()) {
      if (!field->isUnnamedBitField()) found.push_back({field_name(field), type(field)});
    }
  };
  add(add, record);
  return found;
}

const ir::Callee* Symbols::callee(const FunctionDecl* function, const CXXRecordDecl* owner) {
  const bool is_ours = is_project(function);
  if (is_ours) owner = nullptr;
  const std::pair<const Decl*, const Decl*> identity(function->getCanonicalDecl(), owner);
  if (const ir::Callee* known = callees_.lookup(identity)) return known;

  ir::Callee made{.name = owner ? member_name(name(owner), function) : name(function),
                  .key = is_ours ? key(function) : "",
                  .result = type(function->getReturnType())};
  const auto* method = dyn_cast<CXXMethodDecl>(function);
  if (isa<CXXConstructorDecl>(function)) {
    made.result = type(context.getCanonicalTagType(method->getParent()));
  } else if (method && method->isImplicitObjectMemberFunction()) {
    QualType object = context.getCanonicalTagType(owner ? owner : method->getParent());
    if (method->isConst()) object.addConst();
    made.is_method = true;
    made.parameters.push_back(type(context.getLValueReferenceType(object)));
  }
  for (const ParmVarDecl* parameter : function->parameters()) {
    made.parameters.push_back(type(parameter));
    const CXXRecordDecl* callable = class_of(parameter->getType());
    if (is_ours || !callable || !is_project(callable)) continue;
    for (const FunctionDecl* call : call_operators(callable)) made.forwards.push_back(callee(call));
  }
  if (const TemplateArgumentList* arguments = function->getTemplateSpecializationArgs()) {
    add_arguments(arguments->asArray(), made.template_arguments);
  }
  return callees_[identity] = keep(std::move(made));
}

const ir::Callee* Symbols::keep(ir::Callee callee) {
  return &unit_.callees.emplace_back(std::move(callee));
}

bool Symbols::has_destructor(QualType type) {
  const CXXRecordDecl* record = type.isNull() || type->isReferenceType() ? nullptr : class_of(type);
  if (!record || record->hasTrivialDestructor() || !is_project(record)) return false;
  if (const auto [known, is_new] = has_destructor_.try_emplace(record); !is_new) {
    return known->second;
  }
  const CXXDestructorDecl* destructor = record->getDestructor();
  const auto needs_one = [&](const auto& part) { return has_destructor(part.getType()); };
  const bool result =
      destructor && (destructor->isUserProvided() || llvm::any_of(record->bases(), needs_one) ||
                     llvm::any_of(llvm::make_pointee_range(record->fields()), needs_one));
  return has_destructor_[record] = result;
}

bool Symbols::has_lost_base(const CXXRecordDecl* record) {
  if (!is_damaged() || record->isLambda() || !is_project(record)) return false;
  const auto* pattern = cast<CXXRecordDecl>(pattern_of(record));
  const Sources::Span head =
      sources.span({pattern->getLocation(), pattern->getBraceRange().getBegin()});
  unsigned written = 0;
  int depth = 0;
  for (size_t i = head.begin; i < head.end; ++i) {
    const tok::TokenKind kind = sources.tokens()[i].kind;
    depth += (kind == tok::less) - (kind == tok::greater) - 2 * (kind == tok::greatergreater);
    written += depth == 0 && (kind == tok::colon || kind == tok::comma);
  }
  return written > record->getNumBases() ||
         llvm::any_of(record->bases(), [&](const CXXBaseSpecifier& specifier) {
           const CXXRecordDecl* base = class_of(specifier.getType());
           return !base || has_lost_base(base);
         });
}

void Symbols::enqueue(const NamedDecl* decl) {
  if (queued_.insert(decl->getCanonicalDecl()).second) queue_.push_back(decl);
}

const NamedDecl* Symbols::dequeue() {
  if (queue_.empty()) return nullptr;
  const NamedDecl* next = queue_.front();
  queue_.pop_front();
  return next;
}

}  // namespace graphlint::frontend
