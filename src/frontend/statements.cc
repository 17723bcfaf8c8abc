// Functions, declarations and control flow.
#include "frontend/body.h"

namespace graphlint::frontend {

using namespace clang;

namespace {

/// The statement that a label, a case or an attribute stands before; or null.
const Stmt* marked_statement(const Stmt* stmt) {
  if (const auto* label = dyn_cast<LabelStmt>(stmt)) return label->getSubStmt();
  if (const auto* mark = dyn_cast<SwitchCase>(stmt)) return mark->getSubStmt();
  if (const auto* attributed = dyn_cast<AttributedStmt>(stmt)) return attributed->getSubStmt();
  return nullptr;
}

/// Whether each case is a single value that marks a statement of the switch's own body.
bool has_plain_cases(const SwitchStmt* stmt) {
  size_t misplaced = 0;
  for (const SwitchCase* mark = stmt->getSwitchCaseList(); mark; mark = mark->getNextSwitchCase()) {
    const auto* single = dyn_cast<CaseStmt>(mark);
    if (single && single->caseStmtIsGNURange()) return false;
    ++misplaced;
  }
  const auto discount = [&](const Stmt* each) {
    for (; each; each = marked_statement(each)) misplaced -= isa<SwitchCase>(each);
  };
  if (const auto* body = dyn_cast<CompoundStmt>(stmt->getBody())) {
    llvm::for_each(body->body(), discount);
  } else {
    discount(stmt->getBody());
  }
  return misplaced == 0;
}

}  // namespace

const CXXRecordDecl* object_class(const FunctionDecl* function) {
  const auto* method = dyn_cast<CXXMethodDecl>(function);
  return method && method->isImplicitObjectMemberFunction() && !is_wildcard(method)
             ? method->getParent()
             : nullptr;
}

bool is_constant_initialized(const VarDecl* variable) {
  const Expr* init = variable->getInit();
  if (!init || !variable->getASTContext().getLangOpts().CPlusPlus) return true;
  return !variable->isInvalidDecl() && !init->isValueDependent() &&
         init->isConstantInitializer(variable->getASTContext(),
                                     variable->getType()->isReferenceType());
}

void Body::define(const FunctionDecl* source, ir::Function& function) {
  function_ = source;
  for (const ParmVarDecl* parameter : source->parameters()) add_local(parameter);
  for (const ParmVarDecl* parameter : source->parameters()) {
    ir::Parameter& added = function.parameters.emplace_back(
        ir::Parameter{.name = parameter->getNameAsString(), .type = symbols_.type(parameter)});
    if (parameter->hasDefaultArg() && !parameter->hasUninstantiatedDefaultArg() &&
        !parameter->hasUnparsedDefaultArg()) {
      added.default_value.push_back(initial(added.type, parameter->getDefaultArg()));
    }
  }
  Nodes parts;
  if (const auto* constructor = dyn_cast<CXXConstructorDecl>(source); constructor && record_) {
    initialize_members(constructor, parts);
  }
  const Stmt* code = source->getBody();
  Node body = code ? statement(code) : nothing();
  if (is_unstructured_) {
    body = opaque(code->getSourceRange(), "a goto that jumps back or into a block", true);
  }
  if (isa<CXXDestructorDecl>(source) && record_) {
    body = make(Op::Finally, void_type(), std::move(body), destroy_members());
  }
  if (parts.empty() && body.op == Op::Block) {
    function.body = std::move(body);
  } else {
    parts.push_back(std::move(body));
    function.body = make(Op::Block, void_type(), std::move(parts));
  }
  function.slots = slots_;
}

void Body::define(const VarDecl* source, ir::Global& global) {
  const Expr* init = source->getInit();
  if (is_cut_short(source)) {
    global.initializer.push_back(unknown(global.type, "an initialiser that does not compile"));
  } else if (init && !is_indeterminate(init)) {
    global.initializer.push_back(initial(global.type, init));
  }
  global.slots = slots_;
}

void Body::initialize_members(const CXXConstructorDecl* constructor, Nodes& into) {
  const Node object = make(Op::This, type(record_));
  std::vector<size_t> lost = dropped_initializers(constructor);
  if (!lost.empty())
    into.push_back(from_tokens(lost, "an initialiser that does not compile", false));
  for (const CXXCtorInitializer* each : constructor->inits()) {
    const auto here = stand_at(each->isWritten() ? each->getSourceRange() : SourceRange());
    const Expr* init = each->getInit();
    if (!each->isAnyMemberInitializer()) {
      initialize_base(object, record_, class_of(each->getTypeSourceInfo()->getType()), init, into);
    } else if (!is_indeterminate(init)) {
      Node place = object;
      if (const IndirectFieldDecl* nested = each->getIndirectMember()) {
        for (const NamedDecl* link : nested->chain().drop_back()) {
          place = field(std::move(place), llvm::cast<FieldDecl>(link));
        }
      }
      place = field(std::move(place), each->getAnyMember());
      Node first = initial(symbols_.type(each->getAnyMember()), init);
      into.push_back(make(Op::Initialize, void_type(), std::move(place), std::move(first)));
    }
  }
  const auto holds_state = [&](const CXXBaseSpecifier& base) {
    const CXXRecordDecl* shared = class_of(base.getType());
    return shared && symbols_.is_project(shared) && !symbols_.fields(shared).empty();
  };
  const auto builds_it_too = [](const CXXBaseSpecifier& base) {
    const CXXRecordDecl* between = class_of(base.getType());
    return between && between->getNumVBases() > 0;
  };
  // Each base's constructor builds it again here, where C++ builds it once.
  if (llvm::any_of(record_->vbases(), holds_state) &&
      llvm::any_of(record_->bases(), builds_it_too)) {
    into.push_back(unknown(void_type(), "a virtual base", {object}));
  }
  // A member whose initialiser was dropped has just been given its default instead.
  for (const size_t token : lost) {
    const IdentifierInfo* name = symbols_.sources.tokens()[token].name;
    const auto* member = name ? record_->lookup(name).find_first<FieldDecl>() : nullptr;
    if (!member) continue;
    into.push_back(
        unknown(void_type(), "an initialiser that does not compile", {field(object, member)}));
  }
}

void Body::initialize_base(const Node& object, const CXXRecordDecl* derived,
                           const CXXRecordDecl* base, const Expr* init, Nodes& into) {
  if (is_indeterminate(init)) return;
  if (!base || init->getType().isNull() || class_of(init->getType()) != base) {
    into.push_back(unknown(void_type(), "code that does not compile", {object, expression(init)}));
    return;
  }
  if (!symbols_.is_project(base)) {
    into.push_back(make(Op::Initialize, void_type(),
                        named(Op::Field, type(base), symbols_.base_field(derived, base), object),
                        value(init)));
    return;
  }
  Node built = value(init);
  if (built.op == Op::Construct) {
    built.op = Op::Call;
    built.type = void_type();
    built.operands.insert(built.operands.begin(), object);
    into.push_back(std::move(built));
    return;
  }
  const Node held = hold(type(base), {std::move(built)}, into);
  for (const ir::Field& each : symbols_.fields(base)) {
    into.push_back(make(Op::Initialize, void_type(), named(Op::Field, each.type, each.name, object),
                        load(named(Op::Field, each.type, each.name, held), each.type)));
  }
}

Node Body::destroy(Node address, QualType type) {
  if (type->isArrayType()) {
    return unknown(void_type(), "the destructors of an array", {std::move(address)});
  }
  return invoke(Op::Call, void_type(), symbols_.callee(class_of(type)->getDestructor()),
                {std::move(address)});
}

Node Body::destroy_members() {
  const Node object = make(Op::This, type(record_));
  Nodes calls;
  for (const CXXBaseSpecifier& base : record_->bases()) {
    if (symbols_.has_destructor(base.getType())) calls.push_back(destroy(object, base.getType()));
  }
  for (const FieldDecl* member : record_->fields()) {
    if (record_->isUnion() || !symbols_.has_destructor(member->getType())) continue;
    calls.push_back(destroy(field(object, member), member->getType()));
  }
  std::ranges::reverse(calls);
  return make(Op::Block, void_type(), std::move(calls));
}

Node Body::statement(const Stmt* stmt) {
  if (!stmt) return nothing();
  if (const auto* expr = dyn_cast<Expr>(stmt)) return discard(expr);
  const auto here = stand_at(stmt->getSourceRange());
  const llvm::SaveAndRestore deeper(nesting_, nesting_ + 1);
  if (nesting_ > kMaxNesting) return opaque(stmt->getSourceRange(), "code nested too deeply", true);
  const size_t in_scope = visible_.size();
  Node node = structured(stmt);
  visible_.resize(in_scope);
  if (isa<IfStmt, WhileStmt, DoStmt, SwitchStmt, CXXTryStmt>(stmt)) {
    if (auto lost = dropped_from(stmt)) {
      return make(Op::Block, void_type(), std::move(*lost), std::move(node));
    }
  }
  return node;
}

Node Body::structured(const Stmt* stmt) {
  switch (stmt->getStmtClass()) {
    case Stmt::CompoundStmtClass:
      return block(llvm::cast<CompoundStmt>(stmt));
    case Stmt::NullStmtClass:
      return nothing();
    case Stmt::DeclStmtClass:
    case Stmt::LabelStmtClass:
    case Stmt::CaseStmtClass:
    case Stmt::DefaultStmtClass:
    case Stmt::AttributedStmtClass: {
      Nodes parts;
      add_statement(stmt, parts);
      return scoped(Op::Block, std::move(parts));
    }
    case Stmt::IfStmtClass:
      return branch(llvm::cast<IfStmt>(stmt));
    case Stmt::WhileStmtClass: {
      const auto* loop = llvm::cast<WhileStmt>(stmt);
      Node test = loop_condition(loop->getConditionVariable(), loop->getCond());
      return make(Op::Loop, void_type(), std::move(test), statement(loop->getBody()), nothing());
    }
    case Stmt::DoStmtClass: {
      const auto* loop = llvm::cast<DoStmt>(stmt);
      return numbered(Op::Loop, void_type(), 1, condition(loop->getCond()),
                      statement(loop->getBody()), nothing());
    }
    case Stmt::ForStmtClass:
      return for_loop(llvm::cast<ForStmt>(stmt));
    case Stmt::CXXForRangeStmtClass:
      return range_loop(llvm::cast<CXXForRangeStmt>(stmt));
    case Stmt::SwitchStmtClass:
      return switch_statement(llvm::cast<SwitchStmt>(stmt));
    case Stmt::CXXTryStmtClass:
      return try_statement(llvm::cast<CXXTryStmt>(stmt));
    case Stmt::ReturnStmtClass:
      return return_statement(llvm::cast<ReturnStmt>(stmt));
    case Stmt::BreakStmtClass:
      return make(Op::Break, void_type());
    case Stmt::ContinueStmtClass:
      return make(Op::Continue, void_type());
    case Stmt::GotoStmtClass: {
      const LabelDecl* label = llvm::cast<GotoStmt>(stmt)->getLabel();
      is_unstructured_ |= !labels_ahead_.contains(label);
      return named(Op::Goto, void_type(), label->getNameAsString());
    }
    case Stmt::IndirectGotoStmtClass:
      is_unstructured_ = true;
      return nothing();
    default:
      return opaque(stmt->getSourceRange(), "a statement that is not followed", true);
  }
}

Node Body::block(const CompoundStmt* compound, Op op) {
  for (const Stmt* each : compound->body()) {
    for (; each; each = marked_statement(each)) {
      if (const auto* label = dyn_cast<LabelStmt>(each)) labels_ahead_.insert(label->getDecl());
    }
  }
  const size_t in_scope = visible_.size();
  Nodes parts;
  const bool is_damaged = symbols_.is_damaged();
  Sources::Span rest =
      is_damaged ? symbols_.sources.span(compound->getSourceRange()) : Sources::Span();
  const auto add_dropped_before = [&](size_t token) {
    if (auto lost = dropped({rest.begin, token}, {}, true)) parts.push_back(std::move(*lost));
  };
  for (const Stmt* each : compound->body()) {
    if (is_damaged && !isa<NullStmt>(each)) {
      const Sources::Span own = symbols_.sources.span(each->getSourceRange());
      add_dropped_before(own.begin);
      rest.begin = std::max(rest.begin, own.end);
    }
    add_statement(each, parts);
  }
  add_dropped_before(rest.end);
  visible_.resize(in_scope);
  return scoped(op, std::move(parts));
}

/// Its declarations and marks become statements of the block that it stands in.
void Body::add_statement(const Stmt* stmt, Nodes& into) {
  if (!stmt) return;
  for (; marked_statement(stmt); stmt = marked_statement(stmt)) {
    const auto here = stand_at(stmt->getBeginLoc());
    if (const auto* label = dyn_cast<LabelStmt>(stmt)) {
      labels_ahead_.erase(label->getDecl());
      into.push_back(named(Op::Label, void_type(), label->getName()));
    } else if (const auto* mark = dyn_cast<CaseStmt>(stmt)) {
      into.push_back(make(Op::Case, void_type(), value(mark->getLHS())));
    } else if (isa<DefaultStmt>(stmt)) {
      into.push_back(make(Op::Case, void_type()));
    }
  }
  const auto* declarations = dyn_cast<DeclStmt>(stmt);
  if (!declarations) {
    if (!isa<NullStmt>(stmt)) into.push_back(statement(stmt));
    return;
  }
  // Before the new names hide any that the dropped code means.
  if (auto lost = dropped_from(stmt)) into.push_back(std::move(*lost));
  for (const Decl* decl : declarations->decls()) {
    if (const auto* variable = dyn_cast<VarDecl>(decl)) declare(variable, into);
  }
}

/// Puts what follows each object that has a destructor under a Finally.
Node Body::scoped(Op op, Nodes parts) {
  const ir::Type* result = op == Op::Sequence && !parts.empty() ? parts.back().type : void_type();
  unsigned nesting = nesting_;
  for (size_t i = parts.size(); op == Op::Block && i-- > 0;) {
    if (parts[i].op != Op::Declare) continue;
    const auto cleanup = cleanups_.find(parts[i].number);
    if (cleanup == cleanups_.end()) continue;
    if (++nesting > kMaxNesting) {
      parts.push_back(unknown(void_type(), "code nested too deeply", {cleanup->second}));
      continue;
    }
    Nodes rest(std::make_move_iterator(parts.begin() + i + 1),
               std::make_move_iterator(parts.end()));
    parts.resize(i + 1);
    parts.push_back(make(Op::Finally, void_type(), make(Op::Block, void_type(), std::move(rest)),
                         cleanup->second));
  }
  return make(parts.empty() ? Op::Block : op, result, std::move(parts));
}

uint32_t Body::add_local(const VarDecl* variable) {
  visible_.push_back(variable);
  return locals_[variable] = slots_++;
}

void Body::declare(const VarDecl* variable, Nodes& into) {
  const auto here = stand_at(variable->getLocation());
  if (!variable->hasLocalStorage()) return declare_static(variable, into);
  const ir::Type* declared = symbols_.type(variable);
  const uint32_t slot = add_local(variable);
  Node node = numbered(Op::Declare, declared, slot);
  node.text = variable->getNameAsString();
  const Expr* init = variable->getInit();
  if (isa_and_nonnull<ParenListExpr>(init) && !variable->isInvalidDecl()) {
    const Expr* resolved =
        resolve_again(symbols_.sema, function_, init, variable->getType(), stand_ins_);
    if (resolved) init = resolved;
  }
  if (init && !is_indeterminate(init)) {
    node.operands.push_back(initial(declared, init));
  }
  if (is_cut_short(variable)) {
    node.operands = {
        unknown(declared, "a declaration that does not compile", std::move(node.operands))};
  }
  into.push_back(std::move(node));
  if (!variable->isInvalidDecl() && symbols_.has_destructor(variable->getType())) {
    cleanups_[slot] = destroy(numbered(Op::Local, declared, slot), variable->getType());
  }
  if (const auto* decomposition = dyn_cast<DecompositionDecl>(variable)) {
    for (const BindingDecl* binding : decomposition->bindings()) {
      if (const VarDecl* holder = binding->getHoldingVar()) declare(holder, into);
    }
  }
}

void Body::declare_static(const VarDecl* variable, Nodes& into) {
  visible_.push_back(variable);
  if (!variable->isStaticLocal() || is_constant_initialized(variable) ||
      is_indeterminate(variable->getInit())) {
    return;
  }
  const Node place = named(Op::Global, symbols_.type(variable), symbols_.key(variable));
  const Node is_set = named(Op::Global, bool_type(), guard_key(place.text));
  Node set =
      make(Op::Block, void_type(),
           make(Op::Initialize, void_type(), place, initial(place.type, variable->getInit())),
           make(Op::Store, bool_type(), truth(true), is_set));
  into.push_back(make(Op::If, void_type(), load(is_set, bool_type()), nothing(), std::move(set)));
}

Node Body::branch(const IfStmt* stmt) {
  if (stmt->isConsteval()) {
    return statement(stmt->isNegatedConsteval() ? stmt->getThen() : stmt->getElse());
  }
  Nodes parts;
  add_statement(stmt->getInit(), parts);
  if (const VarDecl* variable = stmt->getConditionVariable()) declare(variable, parts);
  if (const auto taken = stmt->getNondiscardedCase(context_)) {
    parts.push_back(statement(*taken));
  } else {
    Node test = condition(stmt->getCond());
    Node then = statement(stmt->getThen());
    parts.push_back(
        make(Op::If, void_type(), std::move(test), std::move(then), statement(stmt->getElse())));
  }
  return parts.size() == 1 ? std::move(parts[0]) : scoped(Op::Block, std::move(parts));
}

Node Body::loop_condition(const VarDecl* variable, const Expr* test) {
  if (!test) return truth(true);
  if (!variable) return condition(test);
  Nodes parts;
  declare(variable, parts);
  parts.push_back(condition(test));
  return make(Op::Sequence, bool_type(), std::move(parts));
}

Node Body::for_loop(const ForStmt* stmt) {
  Nodes parts;
  add_statement(stmt->getInit(), parts);
  Node test = loop_condition(stmt->getConditionVariable(), stmt->getCond());
  if (auto lost = dropped_from(stmt)) {
    // Any of the three clauses may be what is lost.
    if (!stmt->getCond()) test = unknown(bool_type(), "code that does not compile");
    test = make(Op::Sequence, bool_type(), std::move(*lost), std::move(test));
  }
  Node body = statement(stmt->getBody());
  parts.push_back(
      make(Op::Loop, void_type(), std::move(test), std::move(body), statement(stmt->getInc())));
  return scoped(Op::Block, std::move(parts));
}

Node Body::range_loop(const CXXForRangeStmt* stmt) {
  Nodes parts;
  add_statement(stmt->getInit(), parts);
  const auto declare_all = [&](const DeclStmt* declarations, Nodes& into) {
    for (const Decl* decl : declarations->decls()) declare(llvm::cast<VarDecl>(decl), into);
  };
  const bool is_whole = stmt->getBeginStmt() && stmt->getEndStmt() && stmt->getCond();
  Node test;
  if (is_whole) {
    for (const DeclStmt* each : {stmt->getRangeStmt(), stmt->getBeginStmt(), stmt->getEndStmt()}) {
      declare_all(each, parts);
    }
    test = condition(stmt->getCond());
  } else {
    test = opaque({stmt->getColonLoc(), stmt->getRParenLoc()}, "code that does not compile", false);
    test.type = bool_type();
  }
  Nodes body;
  declare(stmt->getLoopVariable(), body);
  if (stmt->getLoopVariable()->isInvalidDecl()) {
    // It may be a reference, through which the body changes the range.
    body.push_back(
        opaque({stmt->getColonLoc(), stmt->getRParenLoc()}, "code that does not compile", false));
  }
  body.push_back(statement(stmt->getBody()));
  parts.push_back(make(Op::Loop, void_type(), std::move(test), scoped(Op::Block, std::move(body)),
                       statement(stmt->getInc())));
  return scoped(Op::Block, std::move(parts));
}

Node Body::switch_statement(const SwitchStmt* stmt) {
  if (!stmt->getBody() || !has_plain_cases(stmt)) {
    return opaque(stmt->getSourceRange(), "a case inside a nested block, or of a range", true);
  }
  if (symbols_.is_damaged()) {
    // A dropped case would send its value to `default`.
    size_t lost_cases = 0;
    const Sources::Span span = symbols_.sources.span(stmt->getSourceRange());
    for (size_t i = span.begin; i < span.end; ++i) {
      lost_cases += symbols_.sources.tokens()[i].kind == tok::kw_case;
    }
    for (std::vector<const Stmt*> open = {stmt}; !open.empty();) {
      const Stmt* each = open.back();
      open.pop_back();
      if (!each) continue;
      lost_cases -= isa<CaseStmt>(each);
      llvm::append_range(open, each->children());
    }
    if (lost_cases != 0)
      return opaque(stmt->getSourceRange(), "a case that does not compile", true);
  }
  Nodes parts;
  add_statement(stmt->getInit(), parts);
  if (const VarDecl* variable = stmt->getConditionVariable()) declare(variable, parts);
  Node chosen = value(stmt->getCond());
  Node body = statement(stmt->getBody());
  if (body.op != Op::Block) body = make(Op::Block, void_type(), std::move(body));
  parts.push_back(make(Op::Switch, void_type(), std::move(chosen), std::move(body)));
  return parts.size() == 1 ? std::move(parts[0]) : scoped(Op::Block, std::move(parts));
}

Node Body::try_statement(const CXXTryStmt* stmt) {
  Node node = make(Op::Try, void_type(), statement(stmt->getTryBlock()));
  for (unsigned i = 0; i < stmt->getNumHandlers(); ++i) {
    const CXXCatchStmt* handler = stmt->getHandler(i);
    const auto here = stand_at(handler->getSourceRange());
    const VarDecl* caught = handler->getExceptionDecl();
    const ir::Type* type = void_type();
    if (caught) {
      type = caught->isInvalidDecl() ? symbols_.unknown_type()
                                     : symbols_.type(caught->getType().getNonReferenceType());
    }
    const int64_t slot = caught ? int64_t{add_local(caught)} : -1;
    node.operands.push_back(numbered(Op::Catch, type, slot, statement(handler->getHandlerBlock())));
    if (caught) visible_.pop_back();
  }
  return node;
}

Node Body::return_statement(const ReturnStmt* stmt) {
  const Expr* result = stmt->getRetValue();
  if (!result) return make(Op::Return, void_type());
  const QualType declared = function_ ? function_->getReturnType() : QualType();
  if (!declared.isNull() && declared->isVoidType()) {
    return make(Op::Block, void_type(), discard(result), make(Op::Return, void_type()));
  }
  return make(Op::Return, void_type(), initial(symbols_.type(declared), result));
}

}  // namespace graphlint::frontend
