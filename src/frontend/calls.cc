// Calls and constructions, and the library calls that are lowered to what they mean.
#include <clang/AST/DeclTemplate.h>

#include "frontend/body.h"
#include "frontend/prelude.h"
#include "frontend/sema.h"

namespace graphlint::frontend {

using namespace clang;

namespace {

using Arguments = llvm::ArrayRef<const Expr*>;

template <typename Call>
Arguments arguments_of(const Call* call) {
  return {call->getArgs(), call->getNumArgs()};
}

bool is_one_of(llvm::StringRef name, std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, name);
}

/// "check" for a call of the prelude's `__graphlint_check`; empty for any other expression.
llvm::StringRef prelude_function(const Expr* expr) {
  const auto* call = dyn_cast<CallExpr>(expr);
  const FunctionDecl* function = call ? call->getDirectCallee() : nullptr;
  llvm::StringRef name = function && function->getIdentifier() ? function->getName() : "";
  return name.consume_front(kPreludePrefix) ? name : "";
}

/// The two sides of a `<<`, resolved or not.
std::pair<const Expr*, const Expr*> shifted(const Expr* expr) {
  if (const auto* call = dyn_cast<CXXOperatorCallExpr>(expr);
      call && call->getOperator() == OO_LessLess) {
    return {call->getArg(0), call->getArg(1)};
  }
  if (const auto* binary = dyn_cast<BinaryOperator>(expr);
      binary && binary->getOpcode() == BO_Shl) {
    return {binary->getLHS(), binary->getRHS()};
  }
  return {};
}

/// The class of an object, or of what a pointer points to, before it is converted to a base.
const CXXRecordDecl* written_class(const Expr* object) {
  const QualType type = object->IgnoreParenBaseCasts()->getType();
  return class_of(type->isPointerType() ? type->getPointeeType() : type);
}

QualType template_type(llvm::ArrayRef<TemplateArgument> arguments, size_t index) {
  const bool is_type =
      index < arguments.size() && arguments[index].getKind() == TemplateArgument::Type;
  return is_type ? arguments[index].getAsType() : QualType();
}

QualType template_type(const CXXRecordDecl* record, size_t index) {
  const auto* instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(record);
  return instance ? template_type(instance->getTemplateArgs().asArray(), index) : QualType();
}

}  // namespace

Node Body::call(const CallExpr* expr) {
  const FunctionDecl* function = expr->getDirectCallee();
  const bool is_bound_member = isa<BinaryOperator>(expr->getCallee()->IgnoreParens());
  if (!function || is_bound_member) return indirect_call(expr);
  // C declares a function that it does not know on the spot.
  if (!context_.getLangOpts().CPlusPlus && function->isImplicit() &&
      function->getBuiltinID() == 0) {
    return broken(expr);
  }
  if (auto meaning = intrinsic(expr, function)) return std::move(*meaning);

  Arguments arguments = arguments_of(expr);
  const auto* access = dyn_cast<MemberExpr>(expr->getCallee()->IgnoreParenImpCasts());
  const Expr* object = nullptr;
  if (isa<CXXOperatorCallExpr>(expr) && isa<CXXMethodDecl>(function) &&
      !function->hasCXXExplicitFunctionObjectParameter()) {
    object = arguments.consume_front();
  } else if (access) {
    object = access->getBase();
  }
  if (!object_class(function)) object = nullptr;

  if (object && is_plain_copy(function) && !writes_through(object_class(function)))
    return assignment(function, object, arguments[0]);
  if (object && isa<CXXConversionDecl>(function) && object_class(function)->isLambda()) {
    const std::vector<const FunctionDecl*> calls = call_operators(object_class(function));
    if (calls.size() != 1) return broken(expr);
    return invoke(Op::Function, type(expr), symbols_.callee(calls[0]));
  }
  if (auto meaning = emplacement(expr, function, object, arguments)) return std::move(*meaning);
  Node node = call(expr, function, object, arguments, access && access->hasQualifier());
  // `CreateTensor<Token>` makes a tensor of whatever the project calls a Token.
  const auto* name = dyn_cast<DeclRefExpr>(expr->getCallee()->IgnoreParenImpCasts());
  if (!name || symbols_.is_project(function) || !expr->isPRValue() || !class_of(expr->getType()))
    return node;
  for (const TemplateArgumentLoc& written : name->template_arguments()) {
    if (written.getArgument().getKind() != TemplateArgument::Type) continue;
    node = through_aliases(std::move(node), written.getArgument().getAsType());
  }
  return node;
}

Node Body::call(const Expr* expr, const FunctionDecl* function, const Expr* object,
                Arguments arguments, bool is_qualified) {
  const bool is_library = !symbols_.is_project(function);
  const CXXRecordDecl* named_for = nullptr;
  bool is_virtual = false;
  Nodes operands;
  if (object) {
    const auto* method = llvm::cast<CXXMethodDecl>(function);
    is_virtual = method->isVirtual() && !is_qualified &&
                 (!is_library || symbols_.overridden.contains(method->getCanonicalDecl()));
    if (!is_virtual) named_for = owner(object, method->getParent());
    operands.push_back(object_address(object));
  } else if (is_library && function->isOverloadedOperator()) {
    for (const Expr* argument : llvm::reverse(arguments)) {
      const CXXRecordDecl* record = class_of(argument->getType());
      if (record && !symbols_.is_project(record)) named_for = owner(argument, record);
    }
  }
  add_arguments(arguments, operands);
  const ir::Callee* callee = symbols_.callee(function, named_for);
  const ir::Type* result =
      symbols_.type(expr->isTypeDependent() ? function->getCallResultType() : expr->getType());
  Node node = invoke(is_virtual ? Op::CallVirtual : Op::Call, result, callee, std::move(operands));
  if (!is_library || !function->isNoReturn()) return node;
  const bool succeeds = is_one_of(callee->name, {"exit", "_exit", "_Exit", "quick_exit"}) &&
                        node.operands.size() == 1 && node.operands[0].op == Op::Integer &&
                        node.operands[0].number == 0;
  if (succeeds) {
    ir::Callee plain = *callee;
    plain.name = "exit";
    node.callee = symbols_.keep(std::move(plain));
    return node;
  }
  return make(Op::Sequence, void_type(), std::move(node),
              make(Op::Check, void_type(), truth(false)));
}

Node Body::indirect_call(const CallExpr* expr) {
  const Expr* target = expr->getCallee()->IgnoreParens();
  if (const auto* scalar = dyn_cast<CXXPseudoDestructorExpr>(target)) {
    return discard(scalar->getBase());
  }
  Nodes operands;
  if (const auto* bound = dyn_cast<BinaryOperator>(target); bound && bound->isPtrMemOp()) {
    operands.push_back(value(bound->getRHS()));
    operands.push_back(object_address(bound->getLHS()));
  } else if (target->isTypeDependent() || target->containsErrors()) {
    return broken(expr);
  } else {
    operands.push_back(value(target));
  }
  add_arguments(arguments_of(expr), operands);
  return make(Op::CallIndirect, type(expr), std::move(operands));
}

Node Body::object_address(const Expr* object) {
  return object->getType()->isPointerType() ? value(object) : address(object);
}

const CXXRecordDecl* Body::owner(const Expr* object, const CXXRecordDecl* declaring) {
  const CXXRecordDecl* written = written_class(object);
  if (!written || !symbols_.is_project(written)) return written ? written : declaring;
  for (const CXXRecordDecl* base : symbols_.library_bases(written)) {
    if (base->isDerivedFrom(declaring)) return base;
  }
  return declaring;
}

void Body::add_arguments(Arguments arguments, Nodes& into) {
  for (const Expr* argument : arguments) into.push_back(expression(argument));
}

Nodes Body::inherited_arguments() {
  Nodes arguments;
  for (const ParmVarDecl* parameter : function_->parameters()) {
    const ir::Type* declared = symbols_.type(parameter);
    arguments.push_back(load(numbered(Op::Local, declared, locals_.lookup(parameter)), declared));
  }
  return arguments;
}

std::optional<Node> Body::intrinsic(const CallExpr* expr, const FunctionDecl* function) {
  if (!function->getIdentifier() || symbols_.is_project(function)) return {};
  const Arguments arguments = arguments_of(expr);
  const std::string name = symbols_.name(function);
  if (arguments.empty()) {
    if (name == "tensorflow::DataTypeToEnum::v") return dtype_constant(expr, function);
    const bool is_constant = function->isConstexpr() && !object_class(function);
    return is_constant ? fold(expr) : std::nullopt;
  }
  if (is_one_of(name, {"expect", "expect_with_probability"}) && function->getBuiltinID() != 0) {
    return value(arguments[0]);
  }
  if (name == "absl::SetFlag" && arguments.size() == 2) {
    auto set = forwarded(arguments[0]->getType()->getPointeeType(), arguments[1]);
    if (set) return make(Op::Store, void_type(), std::move(*set), value(arguments[0]));
  }
  if (arguments.size() > 1) {
    return name == "std::make_pair" ? pair(expr->getType(), arguments) : std::nullopt;
  }
  if (prelude_function(expr) == "same" ||
      is_one_of(name, {"std::move", "std::forward", "std::move_if_noexcept", "std::addressof",
                       "std::__addressof", "std::as_const", "std::launder", "addressof"})) {
    return expression(arguments[0]);
  }
  if (name == "absl::GetFlag") return load(address(arguments[0]), type(expr));
  if (name == "std::get" && type(arguments[0])->name == "std::pair") {
    const TemplateArgument& index = function->getTemplateSpecializationArgs()->get(0);
    if (index.getKind() != TemplateArgument::Integral) return {};
    const auto fields = class_of(arguments[0]->getType())->fields();
    return referent(
        field(address(arguments[0]), *std::next(fields.begin(), !index.getAsIntegral().isZero())));
  }
  return {};
}

/// `DataTypeToEnum<T>::v()` is not constexpr, but the `value` beside it is.
std::optional<Node> Body::dtype_constant(const CallExpr* expr, const FunctionDecl* function) {
  const auto* constant =
      function->getDeclContext()->lookup(&context_.Idents.get("value")).find_first<VarDecl>();
  const Expr* init = constant ? constant->getAnyInitializer() : nullptr;
  auto dtype = init ? fold(init) : std::nullopt;
  if (!dtype) return {};
  return through_aliases(std::move(*dtype), qualifier_of(expr));
}

/// What the prelude's stand-ins for the check and log macros expand to.
std::optional<Node> Body::logging(const Expr* expr) {
  if (!isa<CallExpr, BinaryOperator>(expr)) return {};
  std::vector<const Expr*> streamed;
  for (auto sides = shifted(expr); sides.first; sides = shifted(expr)) {
    streamed.push_back(sides.second);
    expr = sides.first->IgnoreUnlessSpelledInSource();
  }
  const llvm::StringRef kind = prelude_function(expr);
  if (kind == "check" || kind == "expect") {
    // What is streamed to a check is evaluated only once it has failed.
    const auto here = stand_at(expr->getSourceRange());
    return numbered(Op::Check, void_type(), kind == "expect",
                    condition(llvm::cast<CallExpr>(expr)->getArg(0)));
  }
  if (kind != "log" && kind != "fatal") return {};
  Nodes parts;
  for (const Expr* operand : llvm::reverse(streamed)) {
    Node part = expression(operand);
    if (part.op == Op::Temporary) part = Node(std::move(part.operands[0]));
    if (part.op != Op::String && part.op != Op::Function) parts.push_back(std::move(part));
  }
  if (kind == "fatal") parts.push_back(make(Op::Check, void_type(), truth(false)));
  return make(Op::Block, void_type(), std::move(parts));
}

std::optional<Node> Body::forwarded(QualType type, Arguments arguments) {
  if (type.isNull() || type->isArrayType()) return {};
  const SourceLocation at = context_.getTranslationUnitDecl()->getLocation();
  const Expr* built = direct_initialization(
      symbols_.sema, type.getUnqualifiedType(), arguments,
      arguments.empty() || arguments[0]->getBeginLoc().isInvalid() ? at
                                                                   : arguments[0]->getBeginLoc());
  if (!built) return {};
  return initial(symbols_.type(type), built);
}

/// The conversions that these calls make lie in the library's body, which is not lowered. So the
/// object is built here, and the library is handed it whole.
std::optional<Node> Body::emplacement(const CallExpr* expr, const FunctionDecl* function,
                                      const Expr* object, Arguments arguments) {
  if (!function->getIdentifier() || !function->getPrimaryTemplate() ||
      symbols_.is_project(function)) {
    return {};
  }
  const llvm::StringRef name = function->getName();
  if (!object) {
    if (!is_one_of(name, {"make_unique", "make_shared", "MakeUnique"})) return {};
    const QualType pointee = template_type(class_of(expr->getType()), 0);
    auto built = forwarded(pointee, arguments);
    if (!built) return {};
    const ir::Type* pointer = symbols_.type(context_.getPointerType(pointee));
    const std::string& smart = type(expr)->name;
    const ir::Callee* constructor =
        symbols_.keep({.name = smart + smart.substr(smart.rfind(':') - 1),
                       .parameters = {pointer},
                       .result = type(expr)});
    return invoke(Op::Construct, type(expr), constructor,
                  {make(Op::New, pointer, std::move(*built))});
  }
  if (!is_one_of(name, {"emplace_back", "emplace_front", "emplace", "try_emplace"})) return {};
  const CXXRecordDecl* container = owner(object, object_class(function));
  const llvm::StringRef kind = container->getName();
  std::vector<std::pair<QualType, Arguments>> parts;
  if (kind.ends_with("map")) {
    const bool is_keyed = name == "emplace" ? arguments.size() == 2 : !arguments.empty();
    if (!is_keyed) return {};
    parts = {{template_type(container, 0), arguments.take_front()},
             {template_type(container, 1), arguments.drop_front()}};
  } else if (name != "emplace" || kind.ends_with("set") ||
             is_one_of(kind, {"optional", "queue", "stack", "priority_queue"})) {
    parts = {{template_type(container, 0), arguments}};
  } else {
    return {};
  }
  ir::Callee callee = *symbols_.callee(function, container);
  callee.parameters.resize(1);
  callee.template_arguments.clear();
  callee.forwards.clear();
  Nodes operands = {object_address(object)};
  for (const auto& [part, given] : parts) {
    auto built = forwarded(part, given);
    if (!built) return {};
    callee.parameters.push_back(symbols_.type(context_.getRValueReferenceType(part)));
    operands.push_back(temporary(std::move(*built)));
  }
  return invoke(Op::Call, type(expr), symbols_.keep(std::move(callee)), std::move(operands));
}

/// A pair made of two values, or of the halves of another pair.
std::optional<Node> Body::pair(QualType type, Arguments arguments) {
  const CXXRecordDecl* record = class_of(type);
  Nodes parts;
  llvm::SmallVector<const Expr*, 2> halves(arguments);
  if (arguments.size() == 1) {
    const Expr* other = arguments[0];
    if (this->type(other)->name != "std::pair") return {};
    const ir::Type* held = symbols_.type(context_.getLValueReferenceType(other->getType()));
    const Node source = referent(hold(held, {address(other)}, parts));
    halves.clear();
    for (const FieldDecl* half : class_of(other->getType())->fields()) {
      const auto* stand_in = new (context_)
          OpaqueValueExpr(other->getBeginLoc(), half->getType().getNonReferenceType(),
                          half->getType()->isReferenceType() ? VK_LValue : other->getValueKind());
      opaque_values_[stand_in] = referent(field(source, half));
      halves.push_back(stand_in);
    }
  }
  if (!record || (!halves.empty() && halves.size() != 2)) return {};
  Node built = make(Op::Aggregate, symbols_.type(type));
  for (const FieldDecl* half : record->fields()) {
    const Arguments given =
        halves.empty() ? Arguments() : Arguments(halves).slice(half->getFieldIndex(), 1);
    const auto here = stand_at(given.empty() ? SourceRange() : given[0]->getSourceRange());
    auto first = forwarded(half->getType(), given);
    if (!first) return {};
    built.operands.push_back(
        named(Op::Member, symbols_.type(half), half->getNameAsString(), std::move(*first)));
  }
  if (parts.empty()) return built;
  parts.push_back(std::move(built));
  return make(Op::Sequence, symbols_.type(type), std::move(parts));
}

bool Body::writes_through(const CXXRecordDecl* record) {
  const ir::Type* assigned = type(record);
  if (assigned->name == "std::tuple" || assigned->name == "std::pair") {
    return llvm::any_of(assigned->arguments,
                        [](const ir::Type* part) { return part->is_reference(); });
  }
  return is_one_of(assigned->name, {"std::_Bit_reference", "std::__bit_reference"}) ||
         (assigned->name.starts_with("Eigen::") &&
          !is_one_of(assigned->name,
                     {"Eigen::half", "Eigen::bfloat16", "Eigen::DSizes", "Eigen::array"}));
}

bool Body::is_plain_copy(const FunctionDecl* function) {
  return is_copy_or_move(function) &&
         (!symbols_.is_project(function) || function->getMostRecentDecl()->isDefaulted());
}

Node Body::copy(const FunctionDecl* function, const Expr* source, const ir::Type* type) {
  if (!source->isGLValue()) return expression(source);
  const bool moves =
      function->getParamDecl(0)->getType()->isRValueReferenceType() && !function->isTrivial();
  return load(expression(source), type, moves ? Op::Take : Op::Load);
}

Node Body::assignment(const FunctionDecl* function, const Expr* object, const Expr* source) {
  const ir::Type* assigned = type(object_class(function));
  return make(Op::Store, assigned, copy(function, source, assigned), object_address(object));
}

bool Body::is_indeterminate(const Expr* init) {
  const auto* construction = dyn_cast<CXXConstructExpr>(init);
  if (!construction || construction->requiresZeroInitialization()) return false;
  const CXXConstructorDecl* constructor = construction->getConstructor();
  const CXXRecordDecl* record = constructor->getParent();
  return constructor->isDefaultConstructor() && constructor->isTrivial() &&
         (symbols_.is_project(record) || (record->isAggregate() && !record->isEmpty()));
}

Node Body::construct(const CXXConstructExpr* expr) {
  if (is_indeterminate(expr)) {
    Nodes parts;
    Node object = hold(type(expr), {}, parts);
    parts.push_back(make(Op::Take, type(expr), std::move(object)));
    return make(Op::Sequence, type(expr), std::move(parts));
  }
  size_t repeats = 1;
  const auto build = [&](const auto& build, QualType built) -> Node {
    if (!built->isArrayType()) return construct_one(expr, built);
    const ConstantArrayType* array = context_.getAsConstantArrayType(built);
    if (array) repeats = llvm::SaturatingMultiply(repeats, size_t{array->getZExtSize()});
    if (!array || repeats > kMaxRepeats) {
      return unknown(symbols_.type(built), "a list that is too long");
    }
    return make(Op::List, symbols_.type(built),
                Nodes(array->getZExtSize(), build(build, array->getElementType())));
  };
  return build(build, expr->getType());
}

Node Body::construct_one(const CXXConstructExpr* expr, QualType built) {
  const CXXConstructorDecl* constructor = expr->getConstructor();
  const Arguments arguments = arguments_of(expr);
  const ir::Type* result = symbols_.type(built);
  if (expr->isElidable() && !arguments.empty()) return value(arguments[0]);
  if (is_plain_copy(constructor)) return copy(constructor, arguments[0], result);
  const CXXRecordDecl* record = constructor->getParent();
  if (constructor->isTrivial() && arguments.empty() &&
      (symbols_.is_project(record) || (record->isAggregate() && !record->isEmpty()))) {
    return make(Op::Zero, result);
  }
  if (result->kind == ir::Type::Kind::Library) {
    if (result->name == "std::initializer_list") return make(Op::List, result);
    if (result->name == "std::pair") {
      if (auto halves = pair(built, arguments)) return std::move(*halves);
    }
  }
  Nodes operands;
  add_arguments(arguments, operands);
  return invoke(Op::Construct, result, symbols_.callee(constructor), std::move(operands));
}

}  // namespace graphlint::frontend
