// Expressions, but for calls.
#include <clang/AST/DeclTemplate.h>

#include "frontend/body.h"

namespace graphlint::frontend {

using namespace clang;
using Kind = ir::Type::Kind;

namespace {

/// The expression that `expr` only wraps; or null.
const Expr* wrapped(const Expr* expr) {
  if (const auto* full = dyn_cast<FullExpr>(expr)) return full->getSubExpr();
  if (const auto* bound = dyn_cast<CXXBindTemporaryExpr>(expr)) return bound->getSubExpr();
  if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(expr)) return argument->getExpr();
  if (const auto* init = dyn_cast<CXXDefaultInitExpr>(expr)) return init->getExpr();
  if (const auto* name = dyn_cast<PredefinedExpr>(expr)) return name->getFunctionName();
  if (const auto* parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(expr)) {
    return parameter->getReplacement();
  }
  if (const auto* rewritten = dyn_cast<CXXRewrittenBinaryOperator>(expr)) {
    return rewritten->getSemanticForm();
  }
  return nullptr;
}

const CXXRecordDecl* class_at(QualType type) {
  return class_of(type->isPointerType() ? type->getPointeeType() : type);
}

int64_t bits(const llvm::APSInt& number) { return number.extOrTrunc(64).getSExtValue(); }

double nearest_double(llvm::APFloat number) {
  bool is_inexact = false;
  number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &is_inexact);
  return number.convertToDouble();
}

}  // namespace

QualType Body::qualifier_of(const Expr* expr) {
  if (const auto* call = dyn_cast<CallExpr>(expr)) expr = call->getCallee()->IgnoreImpCasts();
  const auto* name = dyn_cast<DeclRefExpr>(expr);
  if (!name || name->getQualifier().getKind() != NestedNameSpecifier::Kind::Type) return {};
  return {name->getQualifier().getAsType(), 0};
}

Node Body::expression(const Expr* expr) {
  expr = expr->IgnoreParens();
  const auto here = stand_at(expr->getSourceRange());
  const llvm::SaveAndRestore deeper(nesting_, nesting_ + 1);
  if (nesting_ > kMaxNesting)
    return opaque(expr->getSourceRange(), "code nested too deeply", false);
  if (const Expr* inner = wrapped(expr)) return expression(inner);
  if (auto logged = logging(expr)) return std::move(*logged);
  if (expr->getType().isNull() || expr->isTypeDependent() || rests_on_wildcard(expr))
    return broken(expr);
  return well_formed(expr);
}

Node Body::well_formed(const Expr* expr) {
  if (const auto* each = dyn_cast<CastExpr>(expr)) return cast(each);
  if (const auto* each = dyn_cast<DeclRefExpr>(expr)) return reference(each->getDecl(), each);
  if (const auto* each = dyn_cast<CallExpr>(expr)) return call(each);
  if (const auto* each = dyn_cast<CXXConstructExpr>(expr)) return construct(each);
  if (const auto* each = dyn_cast<MemberExpr>(expr)) return member(each);
  if (const auto* each = dyn_cast<BinaryOperator>(expr)) return binary(each);
  if (const auto* each = dyn_cast<UnaryOperator>(expr)) return unary(each);
  if (const auto* each = dyn_cast<AbstractConditionalOperator>(expr)) return conditional(each);
  if (const auto* each = dyn_cast<LambdaExpr>(expr)) return lambda(each);
  if (const auto* each = dyn_cast<CXXNewExpr>(expr)) return allocation(each);
  if (const auto* each = dyn_cast<CXXDeleteExpr>(expr)) return deletion(each);
  if (isa<CXXThisExpr>(expr)) return self();
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr>(expr)) return make(Op::Null, type(expr));
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(expr)) return make(Op::Zero, type(expr));
  if (const auto* each = dyn_cast<MaterializeTemporaryExpr>(expr)) {
    return make(Op::Temporary, type(expr), value(each->getSubExpr()));
  }
  if (const auto* each = dyn_cast<StringLiteral>(expr); each && each->getCharByteWidth() == 1) {
    Node text = named(Op::String, type(expr), each->getString().str());
    return expr->isGLValue() ? temporary(std::move(text)) : text;
  }
  if (const auto* each = dyn_cast<ArraySubscriptExpr>(expr);
      each && each->getBase()->getType()->isPointerType()) {
    return named(Op::Binary, type(each->getBase()), "+", value(each->getBase()),
                 value(each->getIdx()));
  }
  if (const auto* each = dyn_cast<InitListExpr>(expr); each && each->isSemanticForm()) {
    if (each->getType()->isVoidType()) return broken(expr);
    if (each->isTransparent() || each->isStringLiteralInit()) {
      return expr->isGLValue() ? address(each->getInit(0)) : value(each->getInit(0));
    }
    return braces(expr, each->inits(), each->getArrayFiller());
  }
  if (const auto* each = dyn_cast<CXXParenListInitExpr>(expr)) {
    return braces(expr, each->getInitExprs(), each->getArrayFiller());
  }
  if (const auto* each = dyn_cast<CXXStdInitializerListExpr>(expr)) {
    Node elements = value(each->getSubExpr());
    elements.type = type(expr);
    return elements;
  }
  if (const auto* each = dyn_cast<CompoundLiteralExpr>(expr)) {
    return expr->isGLValue() ? address(each->getInitializer()) : value(each->getInitializer());
  }
  if (const auto* each = dyn_cast<ArrayInitLoopExpr>(expr)) {
    return load(expression(each->getCommonExpr()->getSourceExpr()), type(expr));
  }
  if (const auto* each = dyn_cast<CXXInheritedCtorInitExpr>(expr)) {
    return invoke(Op::Construct, type(expr), symbols_.callee(each->getConstructor()),
                  inherited_arguments());
  }
  if (const auto* each = dyn_cast<CXXThrowExpr>(expr)) {
    return each->getSubExpr() ? make(Op::Throw, void_type(), value(each->getSubExpr()))
                              : make(Op::Throw, void_type());
  }
  if (const auto* each = dyn_cast<StmtExpr>(expr)) return block(each->getSubStmt(), Op::Sequence);
  if (const auto* each = dyn_cast<OpaqueValueExpr>(expr); each && opaque_values_.contains(each)) {
    return opaque_values_[each];
  }
  if (const auto* each = dyn_cast<UnaryExprOrTypeTraitExpr>(expr)) {
    const QualType measured = each->getTypeOfArgument().getNonReferenceType();
    auto size = symbols_.type(measured)->bytes > 0 ? fold(expr) : std::nullopt;
    return size ? through_aliases(std::move(*size), measured)
                : unknown(type(expr), "a size that is not constant");
  }
  if (isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, CXXBoolLiteralExpr, SizeOfPackExpr,
          TypeTraitExpr, CXXNoexceptExpr, OffsetOfExpr, SourceLocExpr>(expr)) {
    if (auto constant = fold(expr)) return std::move(*constant);
  }
  if (isa<CXXTypeidExpr>(expr)) return unknown(type(expr), "typeid");
  return broken(expr);
}

Node Body::value(const Expr* expr) {
  Node node = expression(expr);
  if (!expr->isGLValue() || expr->getType().isNull() || expr->isTypeDependent() ||
      expr->getType()->isFunctionType()) {
    return node;
  }
  return load(std::move(node), symbols_.type(expr->getType().getUnqualifiedType()));
}

Node Body::address(const Expr* expr) {
  Node node = expression(expr);
  return expr->isGLValue() || expr->isTypeDependent() ? node : temporary(std::move(node));
}

Node Body::condition(const Expr* expr) {
  Node node = value(expr);
  if (node.op == Op::Convert && node.operands[0].type->kind == Kind::Bool) {
    return std::move(node.operands[0]);
  }
  if (node.type->kind == Kind::Bool) return node;
  const auto here = stand_at(expr->getSourceRange());
  const bool is_scalar = !expr->isTypeDependent() && expr->getType()->isScalarType();
  return is_scalar ? make(Op::Convert, bool_type(), std::move(node))
                   : unknown(bool_type(), "code that does not compile", {std::move(node)});
}

Node Body::discard(const Expr* expr) {
  Node node = expression(expr);
  const bool is_write = node.op == Op::Load &&
                        (node.operands[0].op == Op::Store || node.operands[0].op == Op::Update);
  return is_write ? std::move(node.operands[0]) : std::move(node);
}

Node Body::initial(const ir::Type* target, const Expr* init) {
  if (target->kind == Kind::Unknown) {
    return unknown(target, "a type that is not known", {expression(init)});
  }
  return target->is_reference() ? address(init) : value(init);
}

Node Body::load(Node address, const ir::Type* type, Op op) {
  if (address.op == Op::Temporary && address.operands[0].type->kind == type->kind &&
      address.operands[0].type->name == type->name) {
    return std::move(address.operands[0]);
  }
  if (address.op == Op::Unknown) {
    address.type = type;
    return address;
  }
  Node node = make(op, type);
  if (op == Op::Load) node.at = address.at;
  node.operands.push_back(std::move(address));
  return node;
}

Node Body::referent(Node place) {
  const ir::Type* declared = place.type;
  return declared->is_reference() ? make(Op::Load, declared->arguments[0], std::move(place))
                                  : place;
}

Node Body::temporary(Node value) {
  Node node{.op = Op::Temporary, .type = value.type, .at = value.at};
  node.operands.push_back(std::move(value));
  return node;
}

Node Body::hold(const ir::Type* type, Nodes value, Nodes& into) {
  into.push_back(numbered(Op::Declare, type, slots_, std::move(value)));
  return numbered(Op::Local, type, slots_++);
}

Node Body::field(Node object, const FieldDecl* field) {
  const ir::Type* declared = symbols_.type(field);
  if (field->getParent()->isUnion()) return unknown(declared, "a union", {std::move(object)});
  return named(Op::Field, declared, symbols_.field_name(field), std::move(object));
}

Node Body::self() {
  if (aggregate_) {
    uses_aggregate_ = true;
    return *aggregate_;
  }
  if (!record_) return unknown(symbols_.unknown_type(), "code that does not compile");
  Node object = make(Op::This, type(record_));
  if (!record_->isLambda()) return object;
  for (const auto& [capture, member] : llvm::zip(record_->captures(), record_->fields())) {
    if (!capture.capturesThis()) continue;
    Node place = field(std::move(object), member);
    const ir::Type* held = place.type;
    return held->kind == Kind::Pointer ? load(std::move(place), held) : place;
  }
  return unknown(symbols_.unknown_type(), "code that does not compile");
}

std::optional<Node> Body::captured(const ValueDecl* variable) {
  if (!record_ || !record_->isLambda()) return {};
  for (const auto& [capture, member] : llvm::zip(record_->captures(), record_->fields())) {
    if (capture.capturesVariable() && capture.getCapturedVar() == variable) {
      return referent(field(make(Op::This, type(record_)), member));
    }
  }
  return {};
}

Node Body::reference(const ValueDecl* decl, const Expr* use) {
  if (auto place = captured(decl)) return std::move(*place);
  if (const auto* each = dyn_cast<VarDecl>(decl)) return variable(each, use);
  if (const auto* each = dyn_cast<EnumConstantDecl>(decl)) return enumerator(each, use);
  if (const auto* each = dyn_cast<FunctionDecl>(decl)) {
    return invoke(Op::Function, type(use), symbols_.callee(each));
  }
  if (const auto* each = dyn_cast<BindingDecl>(decl); each && each->getBinding()) {
    Node place = expression(each->getBinding());
    place.at = at_;
    return place;
  }
  return unknown(type(use),
                 isa<FieldDecl>(decl) ? "a pointer to a field" : "code that does not compile");
}

Node Body::variable(const VarDecl* variable, const Expr* use) {
  const ir::Type* declared = symbols_.type(variable);
  if (const auto slot = locals_.find(variable); slot != locals_.end()) {
    if (variable->isExceptionVariable() && !declared->is_reference()) {
      declared = symbols_.type(context_.getLValueReferenceType(variable->getType()));
    }
    return referent(numbered(Op::Local, declared, slot->second));
  }
  const Expr* init = variable->getAnyInitializer();
  if (variable->hasLocalStorage()) {
    // A lambda reads a constant of the function around it without capturing it.
    if (!init || variable->isInvalidDecl() || !variable->isUsableInConstantExpressions(context_)) {
      return unknown(declared, "code that does not compile");
    }
    if (declared->is_reference()) return address(init);
    const auto here = stand_at(variable->getLocation());
    return temporary(named(Op::Alias, declared, variable->getNameAsString(), value(init)));
  }
  if (use && init && declared->is_const && !symbols_.is_project(variable)) {
    const auto* text = dyn_cast<StringLiteral>(init->IgnoreParenImpCasts());
    if (text && text->getCharByteWidth() == 1) {
      return temporary(named(Op::String, declared, text->getString().str()));
    }
    if (auto constant = fold(use, variable->getNameAsString())) {
      return temporary(std::move(*constant));
    }
  }
  return referent(named(Op::Global, declared, symbols_.key(variable)));
}

Node Body::enumerator(const EnumConstantDecl* constant, const Expr* use) {
  Node number = numbered(Op::Integer, type(use), bits(constant->getInitVal()));
  if (!symbols_.is_project(constant)) {
    number.text = constant->getNameAsString();
    return through_aliases(std::move(number), qualifier_of(use));
  }
  if (symbols_.is_damaged()) {
    // It counts on from the last enumerator that has a value written.
    bool is_lost = false;
    for (const EnumConstantDecl* each :
         llvm::cast<EnumDecl>(constant->getDeclContext())->enumerators()) {
      if (symbols_.sources.kind_after(each->getLocation()) == tok::equal) {
        is_lost = !each->getInitExpr() || each->getInitExpr()->containsErrors();
      }
      if (each == constant) break;
    }
    if (is_lost || constant->isInvalidDecl()) {
      return unknown(type(use), "an enumerator that does not compile");
    }
  }
  const auto here = stand_at(constant->getLocation());
  number.at = at_;
  return named(Op::Alias, type(use), constant->getNameAsString(), std::move(number));
}

std::optional<Node> Body::fold(const Expr* expr, std::string name) {
  Expr::EvalResult result;
  if (expr->isValueDependent() || !expr->EvaluateAsRValue(result, context_)) return {};
  const ir::Type* plain = symbols_.type(expr->getType().getUnqualifiedType());
  Node node;
  if (result.Val.isInt()) {
    node = numbered(Op::Integer, plain, bits(result.Val.getInt()));
    node.text = std::move(name);
    // `DataTypeToEnum<float>::value` is better known as DT_FLOAT.
    if (const EnumDecl* enumeration = expr->getType()->getAsEnumDecl()) {
      const auto found = llvm::find_if(enumeration->enumerators(), [&](const auto* each) {
        return bits(each->getInitVal()) == node.number;
      });
      if (found != enumeration->enumerator_end()) node.text = found->getNameAsString();
    }
  } else if (result.Val.isFloat()) {
    node = make(Op::Float, plain);
    node.real = nearest_double(result.Val.getFloat());
  } else {
    return {};
  }
  return through_aliases(std::move(node), qualifier_of(expr));
}

Node Body::through_aliases(Node value, QualType written) {
  if (written.isNull()) return value;
  if (const auto* alias = written->getAs<TypedefType>();
      alias && symbols_.is_project(alias->getDecl())) {
    value = through_aliases(std::move(value), alias->desugar());
    const auto here = stand_at(alias->getDecl()->getLocation());
    const ir::Type* same = value.type;
    return named(Op::Alias, same, alias->getDecl()->getNameAsString(), std::move(value));
  }
  if (const auto* instance = written->getAs<TemplateSpecializationType>()) {
    for (const TemplateArgument& argument : instance->template_arguments()) {
      if (argument.getKind() != TemplateArgument::Type) continue;
      value = through_aliases(std::move(value), argument.getAsType());
    }
  }
  return value;
}

Node Body::member(const MemberExpr* expr) {
  const ValueDecl* decl = expr->getMemberDecl();
  if (const auto* each = dyn_cast<FieldDecl>(decl)) {
    Node place = referent(field(object_address(expr->getBase()), each));
    return expr->isGLValue() ? place : load(std::move(place), type(expr));
  }
  if (decl->isCXXInstanceMember()) return broken(expr);
  Node shared = reference(decl, expr);
  if (!expr->getBase()->HasSideEffects(context_)) return shared;
  return make(Op::Sequence, type(expr), discard(expr->getBase()), std::move(shared));
}

Node Body::cast(const CastExpr* expr) {
  const Expr* operand = expr->getSubExpr();
  switch (expr->getCastKind()) {
    case CK_LValueToRValue:
      return load(expression(operand), type(expr));
    case CK_NoOp:
    case CK_ConstructorConversion:
    case CK_UserDefinedConversion:
    case CK_FunctionToPointerDecay:
    case CK_BuiltinFnToFnPtr:
    case CK_AtomicToNonAtomic:
    case CK_NonAtomicToAtomic:
    case CK_BaseToDerivedMemberPointer:
    case CK_DerivedToBaseMemberPointer: {
      Node node = expr->isGLValue() ? address(operand) : value(operand);
      // The braces of `Shape{2, 3}` stand for the whole.
      if (isa<CXXFunctionalCastExpr>(expr) && isa<InitListExpr>(operand)) node.at = at_;
      return node;
    }
    case CK_ToVoid:
      return discard(operand);
    case CK_ArrayToPointerDecay: {
      Node array = address(operand);
      if (array.op != Op::Temporary || array.operands[0].op != Op::String) {
        return make(Op::Decay, type(expr), std::move(array));
      }
      array.operands[0].type = type(expr);
      return std::move(array.operands[0]);
    }
    case CK_NullToPointer:
    case CK_NullToMemberPointer:
      return make(Op::Null, type(expr));
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
      return to_base(expr);
    case CK_BaseToDerived:
    case CK_Dynamic: {
      const CXXRecordDecl* from = class_at(operand->getType());
      const CXXRecordDecl* to = class_at(expr->getType());
      const bool is_static = expr->getCastKind() == CK_BaseToDerived;
      if (from && to && symbols_.is_project(from) == symbols_.is_project(to)) {
        if (is_static) return expression(operand);
        if (symbols_.is_project(to)) {
          return named(Op::Downcast, type(expr), symbols_.key(to), expression(operand));
        }
      }
      return unknown(type(expr), "a cast from a library's class", {expression(operand)});
    }
    case CK_BitCast:
    case CK_IntegralCast:
    case CK_IntegralToBoolean:
    case CK_IntegralToFloating:
    case CK_FloatingToIntegral:
    case CK_FloatingToBoolean:
    case CK_FloatingCast:
    case CK_PointerToBoolean:
    case CK_MemberPointerToBoolean:
      return make(Op::Convert, type(expr), value(operand));
    case CK_Dependent:
      return broken(expr);
    default:
      return unknown(type(expr), "a cast that reinterprets its operand", {expression(operand)});
  }
}

/// Bases are flattened, so only the step from the project's class to a library's is one.
Node Body::to_base(const CastExpr* expr) {
  const Expr* operand = expr->getSubExpr();
  const CXXRecordDecl* derived = class_at(operand->getType());
  const bool is_object = expr->isPRValue() && !expr->getType()->isPointerType();
  Node node = is_object ? address(operand) : expression(operand);
  if (derived && symbols_.is_project(derived)) {
    for (const CXXBaseSpecifier* step : expr->path()) {
      const CXXRecordDecl* base = class_of(step->getType());
      if (!base || symbols_.is_project(base)) continue;
      node = named(Op::Field, type(base), symbols_.base_field(derived, base), std::move(node));
      break;
    }
  }
  return is_object ? load(std::move(node), type(expr)) : node;
}

Node Body::as_written(Node node, const Expr* expr) {
  if (node.op == Op::Store || node.op == Op::Update) {
    return expr->isGLValue() ? node : load(std::move(node), type(expr));
  }
  return node.type == type(expr) ? node : make(Op::Convert, type(expr), std::move(node));
}

Node Body::unary(const UnaryOperator* expr) {
  const Expr* operand = expr->getSubExpr();
  if (expr->isIncrementDecrementOp()) {
    Node update = named(expr->isPrefix() ? Op::Update : Op::PostUpdate, type(expr),
                        expr->isIncrementOp() ? "+" : "-",
                        numbered(Op::Integer, symbols_.type(context_.IntTy), 1), address(operand));
    return as_written(std::move(update), expr);
  }
  switch (expr->getOpcode()) {
    case UO_AddrOf:
      return expression(operand);
    case UO_Deref:
    case UO_Plus:
      return value(operand);
    case UO_LNot:
      return as_written(named(Op::Unary, bool_type(), "!", condition(operand)), expr);
    case UO_Minus:
    case UO_Not:
      return named(Op::Unary, type(expr), UnaryOperator::getOpcodeStr(expr->getOpcode()).str(),
                   value(operand));
    default:
      return broken(expr);
  }
}

Node Body::binary(const BinaryOperator* expr) {
  const Expr* left = expr->getLHS();
  const Expr* right = expr->getRHS();
  if (expr->isCommaOp()) return make(Op::Sequence, type(expr), discard(left), expression(right));
  if (expr->isPtrMemOp() || expr->getOpcode() == BO_Cmp) return broken(expr);
  if (expr->isLogicalOp()) {
    const Op op = expr->getOpcode() == BO_LAnd ? Op::And : Op::Or;
    return as_written(make(op, bool_type(), condition(left), condition(right)), expr);
  }
  if (expr->isCompoundAssignmentOp()) {
    const std::string text = expr->getOpcodeStr().drop_back().str();
    return as_written(named(Op::Update, type(expr), text, value(right), address(left)), expr);
  }
  if (expr->isAssignmentOp()) {
    return as_written(make(Op::Store, type(expr), value(right), address(left)), expr);
  }
  return as_written(named(Op::Binary, expr->isComparisonOp() ? bool_type() : type(expr),
                          expr->getOpcodeStr().str(), value(left), value(right)),
                    expr);
}

Node Body::conditional(const AbstractConditionalOperator* expr) {
  Nodes parts;
  if (const auto* elvis = dyn_cast<BinaryConditionalOperator>(expr)) {
    const Expr* common = elvis->getCommon();
    const ir::Type* held =
        symbols_.type(common->isGLValue() ? context_.getLValueReferenceType(common->getType())
                                          : common->getType());
    Node place = hold(held, {expression(common)}, parts);
    opaque_values_[elvis->getOpaqueValue()] = load(std::move(place), held);
  }
  const auto arm = [&](const Expr* each) {
    return expr->isGLValue() ? expression(each) : value(each);
  };
  parts.push_back(make(Op::Conditional, type(expr), condition(expr->getCond()),
                       arm(expr->getTrueExpr()), arm(expr->getFalseExpr())));
  return parts.size() == 1 ? std::move(parts[0]) : make(Op::Sequence, type(expr), std::move(parts));
}

Node Body::braces(const Expr* expr, llvm::ArrayRef<Expr*> inits, const Expr* filler) {
  const QualType built = expr->getType();
  if (llvm::is_contained(inits, nullptr)) {
    return opaque(expr->getSourceRange(), "code that does not compile", false);
  }
  if (built->isArrayType()) return list(expr, inits, filler);
  if (inits.empty()) return make(Op::Zero, type(expr));
  const RecordDecl* record = built->getAsRecordDecl();
  if (!record || record->isUnion()) return broken(expr);
  // Clang matches no initialiser to an invalid field, so the rest would be misplaced.
  if (llvm::any_of(record->fields(), [](const FieldDecl* each) { return each->isInvalidDecl(); })) {
    return opaque(expr->getSourceRange(), "a field whose type is not known", false);
  }
  if (type(expr)->name == "std::array") {
    Node elements = value(inits[0]);
    elements.type = type(expr);
    elements.at = at_;
    return elements;
  }
  return aggregate(record, inits);
}

Node Body::list(const Expr* expr, llvm::ArrayRef<Expr*> inits, const Expr* filler) {
  const ir::Type* array = type(expr);
  const bool is_filled = filler && !isa<ImplicitValueInitExpr>(filler) && array->number > 0;
  const size_t repeats = is_filled ? array->number - inits.size() : 0;
  if (inits.size() > kMaxListElements || repeats > kMaxRepeats) {
    Node unread = opaque(expr->getSourceRange(), "a list that is too long", false);
    unread.type = array;
    return unread;
  }
  Nodes elements;
  elements.reserve(inits.size() + repeats);
  for (const Expr* init : inits) elements.push_back(value(init));
  for (size_t i = 0; i < repeats; ++i) elements.push_back(value(filler));
  return make(Op::List, array, std::move(elements));
}

Node Body::aggregate(const RecordDecl* record, llvm::ArrayRef<Expr*> inits) {
  // With bases, or a default that reads another field, it is built in place in this slot.
  const Node object = numbered(Op::Local, type(record), slots_++);
  Nodes steps = {numbered(Op::Declare, object.type, object.number)};
  if (const auto* derived = dyn_cast<CXXRecordDecl>(record)) {
    for (const CXXBaseSpecifier& base : derived->bases()) {
      if (inits.empty()) break;
      initialize_base(object, derived, class_of(base.getType()), inits.consume_front(), steps);
    }
  }
  bool is_in_place = steps.size() > 1;
  Nodes members;
  for (const FieldDecl* each : record->fields()) {
    if (each->isUnnamedBitField() || inits.empty()) continue;
    const Expr* init = inits.consume_front();
    const auto here = stand_at(init->getSourceRange());
    const bool is_default = isa<CXXDefaultInitExpr>(init);
    const llvm::SaveAndRestore this_object(aggregate_, is_default ? object : aggregate_);
    const bool was_used = std::exchange(uses_aggregate_, false);
    Node first = initial(symbols_.type(each), init);
    is_in_place |= is_default && uses_aggregate_;
    uses_aggregate_ = was_used || (!is_default && uses_aggregate_);
    members.push_back(
        named(Op::Member, symbols_.type(each), symbols_.field_name(each), std::move(first)));
  }
  if (!is_in_place) {
    if (object.number + 1 == slots_) --slots_;
    return make(Op::Aggregate, object.type, std::move(members));
  }
  for (Node& each : members) {
    const llvm::SaveAndRestore here(at_, each.at);
    steps.push_back(make(Op::Initialize, void_type(),
                         named(Op::Field, each.type, each.text, object),
                         std::move(each.operands[0])));
  }
  steps.push_back(make(Op::Take, object.type, object));
  return make(Op::Sequence, object.type, std::move(steps));
}

Node Body::lambda(const LambdaExpr* expr) {
  Node closure = make(Op::Aggregate, type(expr));
  for (const auto& [member, init] :
       llvm::zip(expr->getLambdaClass()->fields(), expr->capture_inits())) {
    if (!init) continue;
    const ir::Type* held = symbols_.type(member);
    closure.operands.push_back(
        named(Op::Member, held, symbols_.field_name(member), initial(held, init)));
  }
  if (auto lost = lost_captures(expr)) {
    return make(Op::Sequence, type(expr), std::move(*lost), std::move(closure));
  }
  return closure;
}

Node Body::allocation(const CXXNewExpr* expr) {
  const FunctionDecl* allocator = expr->getOperatorNew();
  if (!allocator || allocator->isReservedGlobalPlacementOperator()) return broken(expr);
  const Expr* init = expr->getInitializer();
  if (!expr->isArray()) {
    return make(
        Op::New, type(expr),
        init ? value(init)
             : unknown(symbols_.type(expr->getAllocatedType()), "a value that was never set"));
  }
  const std::optional<const Expr*> count = expr->getArraySize();
  if (init && isa<InitListExpr>(init) && llvm::cast<InitListExpr>(init)->getNumInits() > 0) {
    const bool is_sized =
        count && !(*count)->isValueDependent() && (*count)->isIntegerConstantExpr(context_);
    if (count && !is_sized) return broken(expr);
    return make(Op::Decay, type(expr), make(Op::New, type(init), value(init)));
  }
  return count ? make(Op::NewArray, type(expr), value(*count)) : broken(expr);
}

Node Body::deletion(const CXXDeleteExpr* expr) {
  Node pointer = value(expr->getArgument());
  const CXXRecordDecl* record = class_of(expr->getDestroyedType());
  if (!record || expr->isArrayForm() || !symbols_.is_project(record)) return pointer;
  const CXXDestructorDecl* destructor = record->getDestructor();
  const bool is_virtual = destructor && destructor->isVirtual();
  if (!is_virtual && !symbols_.has_destructor(expr->getDestroyedType())) return pointer;
  Nodes parts;
  const ir::Type* held = type(expr->getArgument());
  const Node object = load(hold(held, {std::move(pointer)}, parts), held);
  parts.push_back(make(Op::If, void_type(), make(Op::Convert, bool_type(), object),
                       invoke(is_virtual ? Op::CallVirtual : Op::Call, void_type(),
                              symbols_.callee(destructor), {object}),
                       nothing()));
  return make(Op::Sequence, void_type(), std::move(parts));
}

}  // namespace graphlint::frontend
