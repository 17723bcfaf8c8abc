#include "frontend/lower.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/SetVector.h>

#include "frontend/body.h"
#include "frontend/sema.h"

namespace graphlint::frontend {
namespace {

using namespace clang;

template <typename Visit>
void for_each_overridden(const CXXMethodDecl* method, const Visit& visit) {
  for (const CXXMethodDecl* overridden : method->overridden_methods()) {
    visit(overridden);
    for_each_overridden(overridden, visit);
  }
}

ir::Function::Kind kind_of(const FunctionDecl* function) {
  using Kind = ir::Function::Kind;
  const CXXRecordDecl* record = object_class(function);
  if (!record) return Kind::Free;
  if (isa<CXXConstructorDecl>(function)) return Kind::Constructor;
  if (isa<CXXDestructorDecl>(function)) return Kind::Destructor;
  return record->isLambda() ? Kind::Lambda : Kind::Method;
}

/// Finds the project's definitions, and lowers them with all that they use.
class UnitLowering {
 public:
  UnitLowering(Sema& sema, Sources& sources, ir::Unit& unit)
      : symbols_(sema, context_of(sema), sources, unit), sources_(sources), unit_(unit) {}

  void run(std::span<const Decl* const> definitions) {
    // Only what this parse made: loading a precompiled header's declarations would undo its gain.
    for (const Decl* decl : symbols_.context.getTranslationUnitDecl()->noload_decls()) find(decl);
    for (const Decl* definition : definitions) {
      if (definition->isInvalidDecl()) find(definition);
    }
    if (symbols_.is_damaged()) add_dropped_functions();
    while (const NamedDecl* decl = symbols_.dequeue()) {
      if (const auto* function = dyn_cast<FunctionDecl>(decl)) add_function(function);
      if (const auto* variable = dyn_cast<VarDecl>(decl)) add_global(variable);
      if (const auto* record = dyn_cast<RecordDecl>(decl)) add_record(record);
    }
  }

 private:
  void find(const Decl* decl) {
    if (!decl || !sources_.is_project(decl->getLocation()) || !found_.insert(decl)) return;
    if (const auto* friendship = dyn_cast<FriendDecl>(decl))
      return find(friendship->getFriendDecl());
    if (const auto* generic = dyn_cast<FunctionTemplateDecl>(decl)) {
      find(generic->getTemplatedDecl());
      for (const Decl* instance : generic->specializations()) find(instance);
    } else if (const auto* generic = dyn_cast<ClassTemplateDecl>(decl)) {
      find(generic->getTemplatedDecl());
      for (const Decl* instance : generic->specializations()) find(instance);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(decl)) {
      for (const Decl* member : llvm::cast<DeclContext>(decl)->noload_decls()) find(member);
    }
    if (isa<FunctionDecl, VarDecl, FieldDecl>(decl) && symbols_.is_damaged() &&
        !decl->isImplicit()) {
      parsed_.push_back(sources_.span(decl->getSourceRange()));
    }
    if (!isa<FunctionDecl, VarDecl, RecordDecl>(decl) || decl->isTemplated()) return;
    const auto* named = llvm::cast<NamedDecl>(decl);
    if (!symbols_.is_project(named)) return;
    if (const auto* method = dyn_cast<CXXMethodDecl>(decl)) {
      for_each_overridden(method, [&](const CXXMethodDecl* overridden) {
        symbols_.overridden.insert(overridden->getCanonicalDecl());
      });
    }
    if (decl->isImplicit()) return;
    if (named->getIdentifier()) symbols_.by_name[named->getIdentifier()].push_back(named);
    // A member of a template that nothing uses need not even compile.
    const auto* function = dyn_cast<FunctionDecl>(decl);
    if (!function || function->hasBody()) symbols_.enqueue(named);
  }

  void add_function(const FunctionDecl* declaration) {
    instantiate(symbols_.sema, declaration);
    const FunctionDecl* source = declaration;
    const bool is_implied = isa<CXXDestructorDecl>(source) && source->isDefaulted();
    if (!source->hasBody(source) && !is_implied) return;
    if (is_copy_or_move(source) && source->isDefaulted()) return;
    const CXXRecordDecl* record = object_class(source);
    ir::Function function{
        .kind = kind_of(source),
        .key = symbols_.key(source),
        .name = symbols_.name(source),
        .at = place_of(source),
        .record = record ? symbols_.key(record) : "",
        .result = source->isInvalidDecl() && !source->getReturnType()->isVoidType()
                      ? symbols_.unknown_type()
                      : symbols_.type(source->getReturnType())};
    Body(symbols_, record, function.at).define(source, function);
    unit_.functions.push_back(std::move(function));
  }

  void add_global(const VarDecl* declaration) {
    const VarDecl* source = declaration->getInitializingDeclaration();
    if (!source) source = declaration->getActingDefinition();
    if (!source) return;
    ir::Global global{
        .key = symbols_.key(source),
        .name = source->isStaticLocal() ? source->getNameAsString() : symbols_.name(source),
        .at = place_of(source),
        .type = symbols_.type(source)};
    // The prelude's stand-ins for ABSL_FLAG and DEFINE_* paste this name together.
    if (llvm::StringRef name = source->getName();
        source->getLocation().isMacroID() && name.consume_front("FLAGS_")) {
      global.flag = name;
    }
    if (!source->isStaticLocal() || is_constant_initialized(source)) {
      Body(symbols_, nullptr, global.at).define(source, global);
    } else {
      unit_.globals.push_back({.key = guard_key(global.key),
                               .name = global.name + " is set",
                               .at = global.at,
                               .type = symbols_.type(symbols_.context.BoolTy)});
    }
    unit_.globals.push_back(std::move(global));
  }

  void add_record(const RecordDecl* declaration) {
    const RecordDecl* source = declaration->getDefinition();
    if (!source) return;
    ir::Record record{.key = symbols_.key(source),
                      .name = symbols_.name(source),
                      .fields = symbols_.fields(source)};
    if (const auto* derived = dyn_cast<CXXRecordDecl>(source)) {
      inherit(derived, record);
      if (symbols_.has_lost_base(derived)) record.bases.emplace_back("<unknown>");
      for (const FunctionDecl* call : call_operators(derived)) {
        record.call_operators.push_back(symbols_.key(call));
      }
    }
    unit_.records.push_back(std::move(record));
  }

  /// Bases first, so that the last overrider to be written down is the final one.
  void inherit(const CXXRecordDecl* from, ir::Record& record) {
    for (const CXXBaseSpecifier& specifier : from->bases()) {
      const CXXRecordDecl* base = class_of(specifier.getType());
      if (!base) continue;
      std::string key = symbols_.key(base);
      if (llvm::is_contained(record.bases, key)) continue;
      record.bases.push_back(std::move(key));
      inherit(base, record);
    }
    if (!symbols_.is_project(from)) return;
    for (const CXXMethodDecl* method : from->methods()) {
      if (!method->isVirtual()) continue;
      const std::string key = symbols_.key(method);
      record.overriders[key] = key;
      for_each_overridden(method, [&](const CXXMethodDecl* overridden) {
        record.overriders[symbols_.key(overridden)] = key;
      });
    }
  }

  /// A body whose head Clang could not read still writes fields and globals. It is a `{` after a
  /// `)`, outside every declaration that was parsed.
  void add_dropped_functions() {
    const std::vector<Sources::Token>& tokens = sources_.tokens();
    llvm::sort(parsed_, [](const auto& a, const auto& b) { return a.begin < b.begin; });
    auto next_parsed = parsed_.begin();
    size_t head = 0;
    bool has_parameters = false;
    for (size_t i = 0; i < tokens.size();) {
      if (next_parsed != parsed_.end() && next_parsed->begin <= i) {
        i = std::max(i, next_parsed++->end);
        has_parameters = i > 0 && tokens[i - 1].kind == tok::r_paren;
        continue;
      }
      const tok::TokenKind kind = tokens[i].kind;
      has_parameters |= kind == tok::r_paren;
      size_t end = i + 1;
      if (kind == tok::l_brace && has_parameters) {
        for (int depth = 1; depth > 0 && end < tokens.size(); ++end) {
          depth += (tokens[end].kind == tok::l_brace) - (tokens[end].kind == tok::r_brace);
        }
        add_dropped_function(head, {i, end});
      }
      if (kind == tok::l_brace || kind == tok::r_brace || kind == tok::semi ||
          kind == tok::kw_class || kind == tok::kw_namespace) {
        has_parameters = false;
        head = end;
      }
      i = end;
    }
  }

  void add_dropped_function(size_t head, Sources::Span body) {
    const CXXRecordDecl* record = class_around(head, body.begin);
    ir::Function function{.kind = record ? ir::Function::Kind::Method : ir::Function::Kind::Free,
                          .key = symbols_.private_key("<dropped>"),
                          .name = "<dropped>",
                          .at = sources_.locate(sources_.tokens()[body.begin].at),
                          .record = record ? symbols_.key(record) : "",
                          .result = symbols_.unknown_type()};
    function.body = Body(symbols_, record, function.at).lost_function(body);
    unit_.functions.push_back(std::move(function));
  }

  /// The class that a dropped function's head names before `::`, or else the one that it lies in.
  const CXXRecordDecl* class_around(size_t head, size_t body) {
    const std::vector<Sources::Token>& tokens = sources_.tokens();
    const CXXRecordDecl* found = nullptr;
    for (size_t i = head; i < body && tokens[i].kind != tok::l_paren; ++i) {
      if (!tokens[i].name || tokens[i + 1].kind != tok::coloncolon) continue;
      for (const NamedDecl* decl : symbols_.by_name.lookup(tokens[i].name)) {
        const auto* record = dyn_cast<CXXRecordDecl>(decl);
        if (record && record->hasDefinition()) found = record->getDefinition();
      }
    }
    if (found) return found;
    size_t innermost = 0;
    for (const Decl* decl : found_) {
      const auto* record = dyn_cast<CXXRecordDecl>(decl);
      if (!record || !record->isCompleteDefinition() || record->isTemplated()) continue;
      const Sources::Span braces = sources_.span(record->getBraceRange());
      if (braces.begin < innermost || braces.begin > body || braces.end <= body) continue;
      innermost = braces.begin;
      found = record;
    }
    return found;
  }

  Location place_of(const NamedDecl* decl) {
    const Location place = sources_.locate(decl->getLocation());
    return place ? place : Location::in(unit_.source, 1, 1);
  }

  Symbols symbols_;
  Sources& sources_;
  ir::Unit& unit_;
  llvm::SetVector<const Decl*> found_;
  /// The tokens of the functions, variables and fields that Clang kept.
  std::vector<Sources::Span> parsed_;
};

}  // namespace

void lower(Sema& sema, Sources& sources, std::span<const Decl* const> definitions, ir::Unit& unit) {
  UnitLowering(sema, sources, unit).run(definitions);
}

}  // namespace graphlint::frontend
