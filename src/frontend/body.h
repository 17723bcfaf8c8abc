// Lowers the code of one function or initialiser. Its methods are spread over statements.cc,
// expressions.cc, calls.cc and recovery.cc.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/Support/SaveAndRestore.h>

#include <optional>
#include <string>
#include <vector>

#include "frontend/sema.h"
#include "frontend/symbols.h"
#include "ir/ir.h"

namespace graphlint::frontend {

using ir::Node;
using ir::Op;
using Nodes = std::vector<Node>;

/// Deeper code is Unknown. An else-if or `<<` chain of a few hundred links is still followed.
inline constexpr unsigned kMaxNesting = 600;
/// A longer list is Unknown: it is a table of data, and each element would cost a node.
inline constexpr size_t kMaxListElements = 1 << 16;
/// How many equal elements of an array are constructed one by one.
inline constexpr size_t kMaxRepeats = 256;

class Body {
 public:
  /// `record` is the class whose object is `This`, if any.
  Body(Symbols& symbols, const clang::CXXRecordDecl* record, Location at)
      : symbols_(symbols), context_(symbols.context), record_(record), at_(std::move(at)) {}

  /// Fills in the parameters, slots and body.
  void define(const clang::FunctionDecl* source, ir::Function& function);
  /// Fills in the initialiser and slots.
  void define(const clang::VarDecl* source, ir::Global& global);
  /// The body of a function that Clang dropped whole.
  Node lost_function(Sources::Span tokens);

 private:
  using Expr = clang::Expr;
  using Stmt = clang::Stmt;
  using QualType = clang::QualType;

  // Building nodes. Each stands at `at_`.
  template <typename... Operands>
  Node make(Op op, const ir::Type* type, Operands... operands) {
    Node node{.op = op, .type = type, .at = at_};
    node.operands.reserve(sizeof...(operands));
    (node.operands.push_back(std::move(operands)), ...);
    return node;
  }
  Node make(Op op, const ir::Type* type, Nodes operands) {
    return {.op = op, .type = type, .at = at_, .operands = std::move(operands)};
  }
  template <typename... Operands>
  Node named(Op op, const ir::Type* type, std::string text, Operands... operands) {
    Node node = make(op, type, std::move(operands)...);
    node.text = std::move(text);
    return node;
  }
  template <typename... Operands>
  Node numbered(Op op, const ir::Type* type, int64_t number, Operands... operands) {
    Node node = make(op, type, std::move(operands)...);
    node.number = number;
    return node;
  }
  Node invoke(Op op, const ir::Type* type, const ir::Callee* callee, Nodes operands = {}) {
    Node node = make(op, type, std::move(operands));
    node.callee = callee;
    return node;
  }
  Node truth(bool value) { return numbered(Op::Integer, bool_type(), value); }
  Node nothing() { return make(Op::Block, void_type()); }
  const ir::Type* type(const Expr* expr) { return symbols_.type(expr->getType()); }
  const ir::Type* type(const clang::RecordDecl* record) {
    return symbols_.type(context_.getCanonicalTagType(record));
  }
  const ir::Type* void_type() { return symbols_.type(context_.VoidTy); }
  const ir::Type* bool_type() { return symbols_.type(context_.BoolTy); }
  /// Moves `at_` for a scope. It stays put for a library's code, such as a default argument.
  llvm::SaveAndRestore<Location> stand_at(clang::SourceRange range) {
    Location place = symbols_.sources.locate(range);
    return {at_, place ? std::move(place) : at_};
  }

  // statements.cc
  Node statement(const Stmt* stmt);
  Node structured(const Stmt* stmt);
  Node block(const clang::CompoundStmt* compound, Op op = Op::Block);
  void add_statement(const Stmt* stmt, Nodes& into);
  Node scoped(Op op, Nodes parts);
  void declare(const clang::VarDecl* variable, Nodes& into);
  void declare_static(const clang::VarDecl* variable, Nodes& into);
  uint32_t add_local(const clang::VarDecl* variable);
  Node branch(const clang::IfStmt* stmt);
  Node loop_condition(const clang::VarDecl* variable, const Expr* test);
  Node for_loop(const clang::ForStmt* stmt);
  Node range_loop(const clang::CXXForRangeStmt* stmt);
  Node switch_statement(const clang::SwitchStmt* stmt);
  Node try_statement(const clang::CXXTryStmt* stmt);
  Node return_statement(const clang::ReturnStmt* stmt);
  void initialize_members(const clang::CXXConstructorDecl* constructor, Nodes& into);
  void initialize_base(const Node& object, const clang::CXXRecordDecl* derived,
                       const clang::CXXRecordDecl* base, const Expr* init, Nodes& into);

  Node destroy(Node address, QualType type);
  Node destroy_members();

  // expressions.cc
  /// The address of a glvalue, the value of a prvalue.
  Node expression(const Expr* expr);
  Node well_formed(const Expr* expr);
  Node value(const Expr* expr);
  Node address(const Expr* expr);
  Node condition(const Expr* expr);
  Node discard(const Expr* expr);
  /// What a variable, parameter or field of type `target` holds once `init` has initialised it.
  Node initial(const ir::Type* target, const Expr* init);
  Node load(Node address, const ir::Type* type, Op op = Op::Load);
  /// The object that the variable or field at `place` names: what it refers to, for a reference.
  Node referent(Node place);
  Node temporary(Node value);
  Node field(Node object, const clang::FieldDecl* field);
  Node self();
  Node reference(const clang::ValueDecl* decl, const Expr* use);
  Node variable(const clang::VarDecl* variable, const Expr* use);
  Node enumerator(const clang::EnumConstantDecl* constant, const Expr* use);
  std::optional<Node> captured(const clang::ValueDecl* variable);
  std::optional<Node> fold(const Expr* expr, std::string name = "");
  /// The class written before the `::` of a name, or of the name that is called.
  static QualType qualifier_of(const Expr* expr);
  Node through_aliases(Node value, QualType written);
  Node member(const clang::MemberExpr* expr);
  Node cast(const clang::CastExpr* expr);
  Node to_base(const clang::CastExpr* expr);
  Node unary(const clang::UnaryOperator* expr);
  Node binary(const clang::BinaryOperator* expr);
  /// In C, an assignment yields a value and a comparison an int.
  Node as_written(Node node, const Expr* expr);
  Node conditional(const clang::AbstractConditionalOperator* expr);
  Node braces(const Expr* expr, llvm::ArrayRef<Expr*> inits, const Expr* filler);
  Node list(const Expr* expr, llvm::ArrayRef<Expr*> inits, const Expr* filler);
  Node aggregate(const clang::RecordDecl* record, llvm::ArrayRef<Expr*> inits);
  Node lambda(const clang::LambdaExpr* expr);
  Node allocation(const clang::CXXNewExpr* expr);
  Node deletion(const clang::CXXDeleteExpr* expr);
  /// Declares a nameless slot in `into`, and yields its address.
  Node hold(const ir::Type* type, Nodes value, Nodes& into);

  // calls.cc
  Node call(const clang::CallExpr* expr);
  Node call(const Expr* expr, const clang::FunctionDecl* function, const Expr* object,
            llvm::ArrayRef<const Expr*> arguments, bool is_qualified);
  Node indirect_call(const clang::CallExpr* expr);
  std::optional<Node> intrinsic(const clang::CallExpr* expr, const clang::FunctionDecl* function);
  std::optional<Node> dtype_constant(const clang::CallExpr* expr,
                                     const clang::FunctionDecl* function);
  std::optional<Node> logging(const Expr* expr);
  std::optional<Node> emplacement(const clang::CallExpr* expr, const clang::FunctionDecl* function,
                                  const Expr* object, llvm::ArrayRef<const Expr*> arguments);
  std::optional<Node> pair(QualType type, llvm::ArrayRef<const Expr*> arguments);
  /// `type(arguments...)`, as a library that forwards them would write it.
  std::optional<Node> forwarded(QualType type, llvm::ArrayRef<const Expr*> arguments);
  Node assignment(const clang::FunctionDecl* function, const Expr* object, const Expr* source);
  Node copy(const clang::FunctionDecl* function, const Expr* source, const ir::Type* type);
  /// Whether assigning to a library's view or proxy changes what it refers to.
  bool writes_through(const clang::CXXRecordDecl* record);
  bool is_plain_copy(const clang::FunctionDecl* function);
  Node construct(const clang::CXXConstructExpr* expr);
  Node construct_one(const clang::CXXConstructExpr* expr, QualType type);
  /// Whether `init` is a default-initialisation that does nothing.
  bool is_indeterminate(const Expr* init);
  Node object_address(const Expr* object);
  const clang::CXXRecordDecl* owner(const Expr* object, const clang::CXXRecordDecl* declaring);
  void add_arguments(llvm::ArrayRef<const Expr*> arguments, Nodes& into);
  Nodes inherited_arguments();

  // recovery.cc
  Node unknown(const ir::Type* type, std::string why, Nodes operands = {});
  /// An expression that does not compile, or that the IR has no form for, with its sound parts.
  Node broken(const Expr* expr);
  Node broken_operand(const Expr* parent, const Expr* operand);
  /// Code taken by its tokens alone.
  Node opaque(clang::SourceRange range, std::string why, bool is_statement);
  /// What Clang dropped from `whole`, if anything, given the parts that it kept.
  std::optional<Node> dropped(Sources::Span whole, std::vector<Sources::Span> kept,
                              bool is_statement);
  std::optional<Node> dropped_from(const Stmt* stmt);
  /// The identifiers of the member initialisers that Clang dropped.
  std::vector<size_t> dropped_initializers(const clang::CXXConstructorDecl* constructor);
  Node from_tokens(const std::vector<size_t>& tokens, std::string why, bool is_statement);
  void add_meanings(size_t token, Nodes& into);
  bool add_member_meaning(const clang::CXXRecordDecl* record, const clang::IdentifierInfo* name,
                          Nodes& into);
  /// Whether Clang dropped the variable's type or initialiser.
  bool is_cut_short(const clang::VarDecl* variable);
  /// Whether `expr` is an operation of the wildcard's, or a call that may mean another overload.
  bool rests_on_wildcard(const Expr* expr);
  /// Variables that a lambda names in dropped code, and so may not have captured.
  std::optional<Node> lost_captures(const clang::LambdaExpr* expr);

  Symbols& symbols_;
  clang::ASTContext& context_;
  const clang::CXXRecordDecl* record_;
  const clang::FunctionDecl* function_ = nullptr;
  Location at_;
  unsigned nesting_ = 0;
  uint32_t slots_ = 0;
  llvm::DenseMap<const clang::VarDecl*, uint32_t> locals_;
  /// The variables in scope, innermost last.
  std::vector<const clang::VarDecl*> visible_;
  /// The destructor's call for each slot that has one.
  llvm::DenseMap<int64_t, Node> cleanups_;
  llvm::DenseMap<const clang::OpaqueValueExpr*, Node> opaque_values_;
  StandIns stand_ins_;
  /// In a default member initialiser of an aggregate, what `this` means, and whether it was used.
  std::optional<Node> aggregate_;
  bool uses_aggregate_ = false;
  /// The labels that lie ahead in the open blocks.
  llvm::DenseSet<const clang::LabelDecl*> labels_ahead_;
  /// A jump has no form in the IR, so the whole function is opaque.
  bool is_unstructured_ = false;
};

/// Null for the class of a function that has no object.
const clang::CXXRecordDecl* object_class(const clang::FunctionDecl* function);

/// Whether a static local is set before the program starts, and so has an initialiser of its own.
bool is_constant_initialized(const clang::VarDecl* variable);

/// Of the Global that tells whether any other static local has been set.
inline std::string guard_key(const std::string& key) { return key + "#is_set"; }

}  // namespace graphlint::frontend
