// Code that does not compile. Clang keeps part of it, and drops the rest with no trace but its
// tokens. Those may change whatever they name.
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/TypeLoc.h>

#include <set>

#include "frontend/body.h"

namespace graphlint::frontend {

using namespace clang;
using Kind = ir::Type::Kind;

namespace {

constexpr const char* kDoesNotCompile = "code that does not compile";

/// The tokens of `whole` that are in none of `kept`.
std::vector<size_t> uncovered(Sources::Span whole, std::vector<Sources::Span> kept) {
  llvm::sort(kept, [](const auto& a, const auto& b) { return a.begin < b.begin; });
  kept.push_back({whole.end, whole.end});
  std::vector<size_t> tokens;
  size_t next = whole.begin;
  for (const Sources::Span& part : kept) {
    for (; next < std::min(part.begin, whole.end); ++next) tokens.push_back(next);
    next = std::max(next, part.end);
  }
  return tokens;
}

/// Not the variables of a method that is defined for a class that has no declaration.
bool is_wildcard_member(const ValueDecl* decl) {
  return !decl->getDeclContext()->isFunctionOrMethod() && !isa<FieldDecl>(decl) &&
         is_wildcard(decl);
}

/// Whether `expr` is a wildcard, before the conversions that its context asks for.
bool is_wildcard_value(const Expr* expr) {
  return is_wildcard(class_of(expr->IgnoreUnlessSpelledInSource()->getType()));
}

/// A name of a function says less than its token, which also tells what is called.
bool is_function_name(const Expr* expr) {
  const auto* name = dyn_cast<DeclRefExpr>(expr->IgnoreImpCasts());
  return isa<UnresolvedLookupExpr>(expr) || (name && isa<FunctionDecl>(name->getDecl()));
}

/// A string would be taken for the name of a call, which has a function's type.
bool is_literal(const Node& node) {
  if (node.op == Op::Temporary) return is_literal(node.operands[0]);
  return node.op == Op::Integer || node.op == Op::Float || node.op == Op::Null ||
         (node.op == Op::String && node.type->kind != Kind::Function);
}

/// Its body has no tokens, and only borrows the place of its class.
bool is_generated(const FunctionDecl* function) {
  return function && (function->isImplicit() || function->isDefaulted());
}

bool is_unchangeable(const ir::Type* type) {
  return type->is_const &&
         (type->kind == Kind::Bool || type->kind == Kind::Integer || type->kind == Kind::Float);
}

}  // namespace

Node Body::unknown(const ir::Type* type, std::string why, Nodes operands) {
  Node node = named(Op::Unknown, type, std::move(why));
  for (Node& operand : operands) {
    if (operand.op == Op::Unknown) {
      std::ranges::move(operand.operands, std::back_inserter(node.operands));
    } else if (!is_literal(operand)) {
      node.operands.push_back(std::move(operand));
    }
  }
  return node;
}

Node Body::broken(const Expr* expr) {
  const ir::Type* result = type(expr);
  if (const auto* logical = dyn_cast<BinaryOperator>(expr); logical && logical->isLogicalOp()) {
    return make(logical->getOpcode() == BO_LAnd ? Op::And : Op::Or, bool_type(),
                condition(logical->getLHS()), condition(logical->getRHS()));
  }
  if (const auto* choice = dyn_cast<ConditionalOperator>(expr)) {
    const auto arm = [&](const Expr* each) {
      return unknown(result, kDoesNotCompile, {expression(each)});
    };
    return make(Op::Conditional, result, condition(choice->getCond()), arm(choice->getTrueExpr()),
                arm(choice->getFalseExpr()));
  }
  if (const Expr* operand = stand_ins_.lookup(expr))
    return unknown(result, kDoesNotCompile, {expression(operand)});
  if (expr->isTypeDependent() || isa<CXXUnresolvedConstructExpr>(expr)) {
    // Its context never converted the result, which is therefore lost all the same.
    if (const Expr* resolved = resolve_again(symbols_.sema, function_, expr, {}, stand_ins_)) {
      return unknown(result, kDoesNotCompile, {expression(resolved)});
    }
  }
  Nodes operands;
  std::vector<Sources::Span> kept;
  for (const Stmt* child : expr->children()) {
    const auto* operand = dyn_cast_or_null<Expr>(child);
    if (!operand || is_function_name(operand)) continue;
    operands.push_back(broken_operand(expr, operand));
    if (!operand->isImplicitCXXThis()) {
      kept.push_back(symbols_.sources.span(operand->getSourceRange()));
    }
  }
  if (auto lost = dropped(symbols_.sources.span(expr->getSourceRange()), std::move(kept), false)) {
    operands.push_back(std::move(*lost));
  }
  return unknown(result,
                 symbols_.is_damaged() ? kDoesNotCompile : "an expression that is not followed",
                 std::move(operands));
}

/// An operand that no meaning of its operator would change is only read.
Node Body::broken_operand(const Expr* parent, const Expr* operand) {
  OverloadedOperatorKind op = OO_None;
  bool is_first = false;
  if (const auto* binary = dyn_cast<BinaryOperator>(parent)) {
    op = BinaryOperator::getOverloadedOperator(binary->getOpcode());
    is_first = operand == binary->getLHS();
  } else if (const auto* call = dyn_cast<CXXOperatorCallExpr>(parent);
             call && call->getNumArgs() == 2) {
    op = call->getOperator();
    is_first = operand == call->getArg(0);
  } else if (const auto* subscript = dyn_cast<ArraySubscriptExpr>(parent)) {
    op = OO_Subscript;
    is_first = operand == subscript->getLHS();
  }
  const bool is_number = !operand->getType().isNull() && operand->getType()->isArithmeticType();
  const bool may_write = op == OO_None || op == OO_Call || op == OO_GreaterGreater ||
                         (is_first && CXXOperatorCallExpr::isAssignmentOp(op));
  if (op == OO_LessLess && !is_first) {
    return make(Op::Sequence, bool_type(), discard(operand), truth(false));
  }
  const bool is_copied = op == OO_Equal && !is_first && operand->isLValue() &&
                         !operand->getType().isNull() && operand->getType()->isRecordType();
  if (is_copied) return load(expression(operand), type(operand));
  return is_number && !may_write ? value(operand) : expression(operand);
}

bool Body::is_cut_short(const VarDecl* variable) {
  if (variable->isInvalidDecl()) return true;
  return symbols_.is_damaged() && !variable->isImplicit() && !is_generated(function_) &&
         llvm::is_contained({tok::equal, tok::l_paren, tok::l_brace},
                            symbols_.sources.kind_after(variable->getSourceRange())) &&
         !variable->isCXXForRangeDecl();
}

bool Body::rests_on_wildcard(const Expr* expr) {
  if (!symbols_.is_damaged()) return false;
  if (const auto* name = dyn_cast<DeclRefExpr>(expr)) return is_wildcard_member(name->getDecl());
  if (const auto* name = dyn_cast<MemberExpr>(expr))
    return is_wildcard_member(name->getMemberDecl());
  // `{x}` is a copy, not a list of one, if x has the type of the whole.
  if (const auto* list = dyn_cast<CXXStdInitializerListExpr>(expr)) {
    const auto* braces = dyn_cast<InitListExpr>(list->getSubExpr()->IgnoreImplicit());
    return braces && braces->getNumInits() == 1 && is_wildcard_value(braces->getInit(0));
  }
  const auto* call = dyn_cast<CallExpr>(expr);
  const auto* construction = dyn_cast<CXXConstructExpr>(expr);
  const FunctionDecl* function = call           ? call->getDirectCallee()
                                 : construction ? construction->getConstructor()
                                                : nullptr;
  if (!function || is_wildcard(function)) return function != nullptr;
  const auto is_vague = [](const Stmt* argument) {
    const auto* given = llvm::cast<Expr>(argument);
    return is_wildcard_value(given) || is_wildcard(class_of(given->getType()));
  };
  if (!symbols_.is_project(function) || is_copy_or_move(function) ||
      llvm::none_of(expr->children(), is_vague))
    return false;
  const auto is_rival = [&](const NamedDecl* decl) {
    const auto* other = dyn_cast<FunctionDecl>(decl);
    return other && other->getCanonicalDecl() != function->getCanonicalDecl() &&
           other->getDeclContext()->Equals(function->getDeclContext()) && !is_copy_or_move(other) &&
           !other->getPrimaryTemplate() &&
           other->getMinRequiredArguments() <= function->getNumParams() &&
           other->getNumParams() >= function->getMinRequiredArguments();
  };
  if (construction)
    return llvm::any_of(construction->getConstructor()->getParent()->ctors(), is_rival);
  return function->getIdentifier() &&
         llvm::any_of(symbols_.by_name.lookup(function->getIdentifier()), is_rival);
}

Node Body::opaque(SourceRange range, std::string why, bool is_statement) {
  return from_tokens(uncovered(symbols_.sources.span(range), {}), std::move(why), is_statement);
}

Node Body::lost_function(Sources::Span tokens) {
  Nodes effects = {from_tokens(uncovered(tokens, {}), kDoesNotCompile, false)};
  return make(Op::Block, void_type(), std::move(effects));
}

std::optional<Node> Body::dropped(Sources::Span whole, std::vector<Sources::Span> kept,
                                  bool is_statement) {
  if (is_generated(function_)) return {};
  std::vector<size_t> lost = uncovered(whole, std::move(kept));
  const std::vector<Sources::Token>& tokens = symbols_.sources.tokens();
  const auto matters = [&](size_t i) {
    return llvm::is_contained({tok::identifier, tok::kw_this, tok::kw_return, tok::kw_throw,
                               tok::kw_break, tok::kw_continue},
                              tokens[i].kind);
  };
  if (llvm::none_of(lost, matters)) return {};
  const auto is_separator = [&](size_t i) {
    return llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, tokens[i].kind);
  };
  lost.erase(lost.begin(), llvm::find_if_not(lost, is_separator));
  while (is_separator(lost.back())) lost.pop_back();
  const auto here = stand_at({tokens[lost.front()].at, tokens[lost.back()].at});
  return from_tokens(lost, kDoesNotCompile, is_statement);
}

std::optional<Node> Body::dropped_from(const Stmt* stmt) {
  if (!symbols_.is_damaged()) return {};
  Sources& sources = symbols_.sources;
  std::vector<Sources::Span> kept;
  if (const auto* declarations = dyn_cast<DeclStmt>(stmt)) {
    for (const Decl* decl : declarations->decls()) {
      const auto* variable = dyn_cast<VarDecl>(decl);
      if (!variable && !decl->isInvalidDecl() && !isa<FunctionDecl>(decl)) {
        kept.push_back(sources.span(stmt->getSourceRange()));
      } else if (variable) {
        kept.push_back(sources.span(variable->getSourceRange()));
      }
    }
  } else if (const auto* choice = dyn_cast<IfStmt>(stmt); choice && choice->isConstexpr()) {
    return {};
  } else {
    for (const Stmt* child : stmt->children()) {
      // A dropped arm leaves a NullStmt at its first token.
      if (child && !isa<NullStmt>(child)) kept.push_back(sources.span(child->getSourceRange()));
    }
  }
  return dropped(sources.span(stmt->getSourceRange()), std::move(kept),
                 !isa<ForStmt, DeclStmt>(stmt));
}

std::vector<size_t> Body::dropped_initializers(const CXXConstructorDecl* constructor) {
  const FunctionTypeLoc head = constructor->getFunctionTypeLoc();
  if (!symbols_.is_damaged() || !head || !constructor->getBody() || is_generated(constructor))
    return {};
  Sources& sources = symbols_.sources;
  std::vector<Sources::Span> kept;
  for (const CXXCtorInitializer* each : constructor->inits()) {
    if (each->isWritten()) kept.push_back(sources.span(each->getSourceRange()));
  }
  std::vector<size_t> lost = uncovered(
      sources.span({head.getRParenLoc(), constructor->getBody()->getBeginLoc()}), std::move(kept));
  std::erase_if(lost, [&](size_t i) { return !sources.tokens()[i].name; });
  return lost;
}

Node Body::from_tokens(const std::vector<size_t>& lost, std::string why, bool is_statement) {
  const std::vector<Sources::Token>& tokens = symbols_.sources.tokens();
  Nodes operands;
  std::set<std::pair<const IdentifierInfo*, tok::TokenKind>> seen;
  std::set<tok::TokenKind> kinds;
  for (const size_t i : lost) {
    const Sources::Token& token = tokens[i];
    kinds.insert(token.kind);
    const tok::TokenKind next = i + 1 < tokens.size() ? tokens[i + 1].kind : tok::eof;
    if (token.kind == tok::kw_this && next != tok::arrow) operands.push_back(self());
    if (!token.name) continue;
    const auto here = stand_at(token.at);
    if (next == tok::l_paren) {
      operands.push_back(named(Op::String,
                               symbols_.type(context_.getFunctionNoProtoType(context_.VoidTy)),
                               token.name->getName().str()));
    }
    if (seen.emplace(token.name, i > 0 ? tokens[i - 1].kind : tok::eof).second) {
      add_meanings(i, operands);
    }
  }
  Node effects =
      unknown(is_statement ? void_type() : symbols_.unknown_type(), why, std::move(operands));
  if (!is_statement || lost.empty()) return effects;

  // Where it may leave, what follows must not seem to be reached whatever the values are.
  Nodes parts = {std::move(effects)};
  const auto may_leave = [&](Node jump, bool is_certain = false) {
    parts.push_back(is_certain ? std::move(jump)
                               : make(Op::If, void_type(), unknown(bool_type(), why),
                                      std::move(jump), nothing()));
  };
  const bool has_loop =
      kinds.contains(tok::kw_for) || kinds.contains(tok::kw_while) || kinds.contains(tok::kw_do);
  const tok::TokenKind first = tokens[lost.front()].kind;
  const bool starts_statement =
      lost.front() > 0 &&
      llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, tokens[lost.front() - 1].kind);
  if (function_ && (kinds.contains(tok::kw_return) || kinds.contains(tok::kw_goto))) {
    Node leave = make(Op::Return, void_type());
    if (!function_->getReturnType()->isVoidType()) {
      leave.operands.push_back(unknown(symbols_.type(function_->getReturnType()), why));
    }
    may_leave(std::move(leave), starts_statement && first == tok::kw_return);
  }
  if (kinds.contains(tok::kw_throw)) {
    may_leave(make(Op::Throw, void_type(), unknown(symbols_.unknown_type(), why)),
              starts_statement && first == tok::kw_throw);
  }
  if (kinds.contains(tok::kw_continue) && !has_loop) may_leave(make(Op::Continue, void_type()));
  if (kinds.contains(tok::kw_break) && !has_loop && !kinds.contains(tok::kw_switch)) {
    may_leave(make(Op::Break, void_type()));
  }
  return parts.size() == 1 ? std::move(parts[0]) : make(Op::Block, void_type(), std::move(parts));
}

/// Adds all that the identifier at `token` may name.
void Body::add_meanings(size_t token, Nodes& into) {
  const std::vector<Sources::Token>& tokens = symbols_.sources.tokens();
  const IdentifierInfo* name = tokens[token].name;
  const auto kind_at = [&](size_t i) { return i < tokens.size() ? tokens[i].kind : tok::eof; };
  const bool is_own = kind_at(token - 1) == tok::arrow && kind_at(token - 2) == tok::kw_this;
  const bool is_member = kind_at(token - 1) == tok::period || kind_at(token - 1) == tok::arrow;
  const bool is_qualified = kind_at(token - 1) == tok::coloncolon;
  if (kind_at(token + 1) == tok::coloncolon) return;

  if (!is_member && !is_qualified) {
    for (const VarDecl* local : llvm::reverse(visible_)) {
      const auto* decomposition = dyn_cast<DecompositionDecl>(local);
      const auto is_named = [&](const NamedDecl* each) { return each->getIdentifier() == name; };
      if (!is_named(local) &&
          !(decomposition && llvm::any_of(decomposition->bindings(), is_named))) {
        continue;
      }
      if (!is_unchangeable(symbols_.type(local))) into.push_back(variable(local, nullptr));
      return;
    }
    if (record_ && record_->isLambda()) {
      for (const LambdaCapture& capture : record_->captures()) {
        if (!capture.capturesVariable() || capture.getCapturedVar()->getIdentifier() != name)
          continue;
        if (auto place = captured(capture.getCapturedVar())) into.push_back(std::move(*place));
        return;
      }
    }
  }
  const CXXRecordDecl* record = record_;
  while (record && record->isLambda()) {
    const auto* around = dyn_cast<FunctionDecl>(record->getDeclContext());
    record = around ? object_class(around) : nullptr;
  }
  const bool is_found = record && (!is_member || is_own) && add_member_meaning(record, name, into);
  const auto meanings = symbols_.by_name.find(name);
  if (meanings == symbols_.by_name.end()) {
    // A method of a base that is missing may call any of ours.
    if (record && !is_found && (!is_member || is_own) && !is_qualified &&
        kind_at(token + 1) == tok::l_paren && symbols_.has_lost_base(record)) {
      into.push_back(self());
    }
    return;
  }
  const auto add_function = [&](const FunctionDecl* function) {
    into.push_back(invoke(Op::Function, symbols_.type(function), symbols_.callee(function)));
  };
  for (const NamedDecl* decl : meanings->second) {
    if (decl->isCXXClassMember() ? !is_member && !is_qualified && !is_found : is_member) continue;
    if (const auto* function = dyn_cast<FunctionDecl>(decl)) {
      if (!is_member || kind_at(token + 1) == tok::l_paren || kind_at(token + 1) == tok::less)
        add_function(function);
    } else if (const auto* global = dyn_cast<VarDecl>(decl)) {
      if (!is_unchangeable(symbols_.type(global))) into.push_back(variable(global, nullptr));
    } else if (const auto* built = dyn_cast<CXXRecordDecl>(decl);
               built && built->isCompleteDefinition()) {
      for (const CXXConstructorDecl* constructor : built->ctors()) {
        if (!constructor->isImplicit()) add_function(constructor);
      }
    }
  }
}

bool Body::add_member_meaning(const CXXRecordDecl* record, const IdentifierInfo* name,
                              Nodes& into) {
  const DeclContextLookupResult found = record->lookup(name);
  if (found.empty()) {
    return llvm::any_of(record->bases(), [&](const CXXBaseSpecifier& specifier) {
      const CXXRecordDecl* base = class_of(specifier.getType());
      return base && add_member_meaning(base, name, into);
    });
  }
  const auto* member = dyn_cast<FieldDecl>(found.front());
  if (member && symbols_.is_project(record)) {
    into.push_back(referent(field(self(), member)));
  } else if (llvm::any_of(found,
                          [](const NamedDecl* each) { return each->isCXXInstanceMember(); })) {
    into.push_back(self());
  }
  return true;
}

std::optional<Node> Body::lost_captures(const LambdaExpr* expr) {
  if (!symbols_.is_damaged() || expr->getCaptureDefault() != LCD_ByRef) return {};
  llvm::DenseSet<const IdentifierInfo*> accounted;
  for (const LambdaCapture& capture : expr->captures()) {
    if (capture.capturesVariable()) accounted.insert(capture.getCapturedVar()->getIdentifier());
  }
  for (const Decl* decl : expr->getCallOperator()->decls()) {
    if (const auto* own = dyn_cast<VarDecl>(decl)) accounted.insert(own->getIdentifier());
  }
  for (const ParmVarDecl* parameter : expr->getCallOperator()->parameters()) {
    accounted.insert(parameter->getIdentifier());
  }
  const std::vector<Sources::Token>& tokens = symbols_.sources.tokens();
  const Sources::Span body = symbols_.sources.span(expr->getSourceRange());
  Nodes places;
  for (size_t i = body.begin + 1; i < body.end; ++i) {
    const IdentifierInfo* name = tokens[i].name;
    if (!name ||
        llvm::is_contained({tok::period, tok::arrow, tok::coloncolon}, tokens[i - 1].kind) ||
        !accounted.insert(name).second) {
      continue;
    }
    const auto is_named = [&](const VarDecl* local) { return local->getIdentifier() == name; };
    if (llvm::any_of(visible_, is_named)) add_meanings(i, places);
  }
  if (places.empty()) return {};
  return unknown(void_type(), kDoesNotCompile, std::move(places));
}

}  // namespace graphlint::frontend
