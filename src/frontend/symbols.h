// Clang's declarations and types as the IR names them, and the queue of those still to be lowered.
#pragma once

#include <clang/AST/DeclCXX.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <deque>
#include <string>
#include <vector>

#include "frontend/sources.h"
#include "ir/ir.h"

namespace clang {
class Sema;
}  // namespace clang

namespace graphlint::frontend {

/// The definition of the class that `type` is, refers to or holds an array of; or null.
const clang::CXXRecordDecl* class_of(clang::QualType type);

/// Whether `decl` is the prelude's wildcard, or one of its members, operators and values.
bool is_wildcard(const clang::Decl* decl);

/// Whether calling `function` is a plain copy or move, in which no code of the project runs.
bool is_copy_or_move(const clang::FunctionDecl* function);

/// Each `operator()` of a class: the instances, for a template.
std::vector<const clang::FunctionDecl*> call_operators(const clang::CXXRecordDecl* record);

class Symbols {
 public:
  Symbols(clang::Sema& sema, clang::ASTContext& context, Sources& sources, ir::Unit& unit)
      : sema(sema), context(context), sources(sources), unit_(unit) {}

  clang::Sema& sema;
  clang::ASTContext& context;
  Sources& sources;

  /// Whether Clang may have dropped code.
  bool is_damaged() const { return unit_.errors > 0; }
  bool is_project(const clang::Decl* decl);

  const ir::Type* type(clang::QualType type);
  /// Unknown for an invalid declaration, which Clang gives the type `int`.
  const ir::Type* type(const clang::ValueDecl* decl);
  const ir::Type* unknown_type() { return type(clang::QualType()); }

  /// Qualified, with no template arguments.
  std::string name(const clang::NamedDecl* decl);
  /// For a library's declaration, its name. A project's is queued, to be lowered.
  std::string key(const clang::NamedDecl* decl);
  /// A key that no other unit has.
  std::string private_key(const std::string& name);
  std::string field_name(const clang::FieldDecl* field);
  /// The library classes that a project's class derives from directly or through the project's.
  std::vector<const clang::CXXRecordDecl*> library_bases(const clang::CXXRecordDecl* record);
  /// The field of `record` that holds the library class `base`.
  std::string base_field(const clang::CXXRecordDecl* record, const clang::CXXRecordDecl* base);
  /// Those of a project's class, with the fields of its bases.
  std::vector<ir::Field> fields(const clang::RecordDecl* record);

  /// A library function is named as a member of `owner`, if that is given.
  const ir::Callee* callee(const clang::FunctionDecl* function,
                           const clang::CXXRecordDecl* owner = nullptr);
  const ir::Callee* keep(ir::Callee callee);

  /// Whether destroying a `type` runs a destructor that the project wrote.
  bool has_destructor(clang::QualType type);
  /// Whether the class names a base that Clang could not find.
  bool has_lost_base(const clang::CXXRecordDecl* record);

  void enqueue(const clang::NamedDecl* decl);
  /// Null when none is left.
  const clang::NamedDecl* dequeue();

  /// The project's functions, classes and globals, for code that is known only by its tokens.
  llvm::DenseMap<const clang::IdentifierInfo*, std::vector<const clang::NamedDecl*>> by_name;
  /// The library methods that the project overrides.
  llvm::DenseSet<const clang::Decl*> overridden;

 private:
  ir::Type describe(clang::QualType type);
  void add_arguments(llvm::ArrayRef<clang::TemplateArgument> arguments,
                     std::vector<const ir::Type*>& types);
  std::string make_key(const clang::NamedDecl* decl);

  ir::Unit& unit_;
  llvm::DenseMap<void*, const ir::Type*> types_;
  llvm::DenseMap<const clang::Decl*, bool> is_project_;
  llvm::DenseMap<const clang::Decl*, bool> has_destructor_;
  llvm::DenseMap<const clang::Decl*, std::string> keys_;
  llvm::StringMap<const clang::Decl*> key_owners_;
  llvm::DenseMap<std::pair<const clang::Decl*, const clang::Decl*>, const ir::Callee*> callees_;
  llvm::DenseSet<const clang::Decl*> queued_;
  std::deque<const clang::NamedDecl*> queue_;
  size_t private_keys_ = 0;
};

}  // namespace graphlint::frontend
