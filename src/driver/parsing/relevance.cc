#include "driver/parsing/relevance.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <array>

namespace graphlint::parsing {
namespace {

using frontend::Name;
using frontend::name_of;
using llvm::StringRef;

constexpr std::array<StringRef, 5> kGraphApiPrefixes = {"tensorflow::", "TF_", "cppflow::", "Ort",
                                                        "TFE_"};

/// A function, global or field of the project.
struct Symbol {
  /// What a file that uses or defines it must spell, and the class that such a file must see.
  StringRef identifier;
  StringRef owner;
  bool defined = false;
  /// A function whose callers may take a value from it.
  bool yields = false;
  bool is_constant = false;
  /// No file but the one that defines it can name it.
  bool is_private = false;
  /// It works on a graph, or leads to code that does, or is or changes data that such code reads.
  bool matters = false;
  /// A function whose results such code may use.
  bool feeds = false;
  std::vector<Symbol*> callees;
  std::vector<Symbol*> data;
  /// A function's callers; the functions that may write a global or field.
  std::vector<Symbol*> dependents;
};

StringRef leading_identifier(StringRef text) {
  return text.ltrim('~').take_while(
      [](char each) { return llvm::isAlnum(each) || each == '_' || !llvm::isASCII(each); });
}

/// The last two parts of a qualified name.
std::pair<StringRef, StringRef> owner_and_identifier(StringRef name) {
  name = name.substr(0, name.find("operator ") + (name.contains("operator ") ? 8 : 0));
  const size_t last = name.rfind("::");
  if (last == StringRef::npos) return {"", leading_identifier(name)};
  const StringRef scope = name.take_front(last);
  return {leading_identifier(scope.contains("::") ? scope.rsplit("::").second : scope),
          leading_identifier(name.drop_front(last + 2))};
}

bool is_mutable_reference(const ir::Type* type) {
  return (type->kind == ir::Type::Kind::Pointer || type->is_reference()) &&
         !type->arguments.front()->is_const;
}

/// A library's global, such as `std::cout`, goes by its plain name.
bool is_project_key(StringRef key) { return key.starts_with("c:") || key.contains('@'); }

/// The key of a name with internal linkage ends in its unit's source.
bool is_private(StringRef key, const Location& at, const ir::Unit& unit) {
  return key.ends_with(unit.source) && at.path() == unit.source;
}

/// Who calls, reads and writes what, over all the units.
class Symbols {
 public:
  explicit Symbols(std::span<const ir::Unit> units) {
    for (const ir::Unit& unit : units) {
      for (const ir::Record& record : unit.records) records_[record.key] = &record;
    }
    for (const ir::Unit& unit : units) add(unit);
    while (!queue_.empty()) {
      Symbol* symbol = queue_.back();
      queue_.pop_back();
      spread(*symbol);
    }
  }

  const llvm::StringMap<Symbol>& all() const { return symbols_; }

 private:
  void add(const ir::Unit& unit) {
    for (const ir::Function& function : unit.functions) {
      Symbol& symbol = named(function.key, function.name, !function.record.empty());
      symbol.defined = true;
      symbol.is_private = is_private(function.key, function.at, unit);
      visit(function.body, symbol, /*loaded=*/false);
    }
    for (const ir::Global& global : unit.globals) {
      Symbol& symbol = named(global.key, global.name, /*is_member=*/false);
      symbol.defined = true;
      symbol.is_private = is_private(global.key, global.at, unit);
      symbol.is_constant = global.type->is_const;
      for (const ir::Node& value : global.initializer) visit(value, symbol, /*loaded=*/false);
    }
    // A virtual call can reach an overrider that nothing names.
    for (const ir::Record& record : unit.records) {
      for (const auto& [method, overrider] : record.overriders) {
        if (method == overrider) continue;
        Symbol& actual = symbols_[overrider];
        if (actual.identifier.empty()) actual.identifier = owner_and_identifier(record.name).second;
        actual.yields = true;
        link(symbols_[method], actual);
      }
    }
  }

  Symbol& named(StringRef key, StringRef name, bool is_member) {
    Symbol& symbol = symbols_[key];
    const auto [owner, identifier] = owner_and_identifier(name);
    symbol.owner = is_member ? owner : "";
    // An operator is used without being spelled.
    symbol.identifier = identifier == "operator" && is_member ? owner : identifier;
    return symbol;
  }

  void visit(const ir::Node& node, Symbol& user, bool loaded) {
    if (node.callee) call(*node.callee, user, node.op == ir::Op::Construct);
    if (node.op == ir::Op::Global && is_project_key(node.text)) {
      Symbol& global = symbols_[node.text];
      if (global.identifier.empty()) global.identifier = name_in_key(node.text);
      access(global, user, loaded || node.type->is_const);
    } else if (node.op == ir::Op::Field) {
      if (const ir::Record* record = records_.lookup(node.operands.front().type->name)) {
        access(field(*record, node.text), user, loaded || node.type->is_const);
      }
    }
    const bool loads = node.op == ir::Op::Load || (loaded && node.op == ir::Op::Field);
    for (const ir::Node& operand : node.operands) visit(operand, user, loads);
  }

  /// A variable's key is its USR, which ends in its name, and perhaps a path after that.
  static StringRef name_in_key(StringRef key) {
    key = key.split("@/").first;
    return leading_identifier(key.substr(key.find_last_of("@:") + 1));
  }

  Symbol& field(const ir::Record& record, StringRef name) {
    Symbol& symbol = symbols_[record.key + "." + name.str()];
    symbol.identifier = owner_and_identifier(name).second;
    symbol.owner = owner_and_identifier(record.name).second;
    symbol.defined = true;
    return symbol;
  }

  void call(const ir::Callee& callee, Symbol& caller, bool constructs) {
    for (const ir::Callee* forwarded : callee.forwards) call(*forwarded, caller, true);
    if (callee.key.empty()) {
      const StringRef name = callee.name;
      if (llvm::any_of(kGraphApiPrefixes, [&](StringRef each) { return name.starts_with(each); })) {
        mark(caller, &Symbol::matters);
      }
      return;
    }
    Symbol& symbol = named(callee.key, callee.name, callee.is_method || constructs);
    symbol.yields |= constructs || callee.result->kind != ir::Type::Kind::Void ||
                     llvm::any_of(callee.parameters, is_mutable_reference);
    link(caller, symbol);
  }

  static void link(Symbol& caller, Symbol& callee) {
    caller.callees.push_back(&callee);
    callee.dependents.push_back(&caller);
  }

  static void access(Symbol& data, Symbol& user, bool only_reads) {
    user.data.push_back(&data);
    if (!only_reads) data.dependents.push_back(&user);
  }

  void mark(Symbol& symbol, bool Symbol::* property) {
    if (!std::exchange(symbol.*property, true)) queue_.push_back(&symbol);
  }

  void spread(Symbol& symbol) {
    if (symbol.matters) {
      for (Symbol* dependent : symbol.dependents) mark(*dependent, &Symbol::matters);
    }
    for (Symbol* callee : symbol.callees) {
      if (callee->yields) mark(*callee, &Symbol::feeds);
    }
    for (Symbol* data : symbol.data) {
      mark(*data, data->is_constant ? &Symbol::feeds : &Symbol::matters);
    }
  }

  llvm::StringMap<Symbol> symbols_;
  llvm::StringMap<const ir::Record*> records_;
  std::vector<Symbol*> queue_;
};

/// Identifiers to look for, each with the classes of which a file must see one for it to count.
class Search {
 public:
  void add(StringRef identifier, StringRef owner) {
    if (identifier.empty() || identifier == "main") return;
    owners_[name_of(identifier)].insert(name_of(owner.empty() ? identifier : owner));
    // DEFINE_int32(size, ...) and ABSL_FLAG(int, size, ...) define FLAGS_size.
    if (identifier.consume_front("FLAGS_")) add(identifier, "");
  }

  void match(const std::vector<Name>& names, llvm::DenseSet<Name>& owners) const {
    for (const Name name : names) {
      if (const auto found = owners_.find(name); found != owners_.end()) {
        owners.insert_range(found->second);
      }
    }
  }

 private:
  llvm::DenseMap<Name, llvm::SmallDenseSet<Name, 2>> owners_;
};

bool names_any(const ProjectFile& file, const llvm::DenseSet<Name>& names) {
  const auto is_sought = [&](Name name) { return names.contains(name); };
  return llvm::any_of(file.outline.declared, is_sought) ||
         llvm::any_of(file.outline.used, is_sought);
}

}  // namespace

std::vector<const Source*> needed_by(std::span<const ir::Unit> units,
                                     std::span<const Source* const> candidates) {
  if (units.empty() || candidates.empty()) return {};
  const Symbols symbols(units);
  Search definitions;
  Search users;
  for (const auto& entry : symbols.all()) {
    const Symbol& symbol = entry.second;
    if (!symbol.defined) definitions.add(symbol.identifier, symbol.owner);
    if (symbol.matters && !symbol.is_private) users.add(symbol.identifier, symbol.owner);
  }

  // A header's declarations are seen by every file that includes it, so only its code counts.
  llvm::DenseMap<const ProjectFile*, llvm::DenseSet<Name>> owners_of_header;
  std::vector<const Source*> needed;
  for (const Source* source : candidates) {
    const frontend::Outline& outline = source->file->outline;
    llvm::DenseSet<Name> owners;
    definitions.match(outline.declared, owners);
    users.match(outline.declared, owners);
    users.match(outline.used, owners);
    for (const ProjectFile* header : source->headers) {
      const auto [known, is_new] = owners_of_header.try_emplace(header);
      if (is_new) users.match(header->outline.used, known->second);
      owners.insert_range(known->second);
    }
    const auto sees_owner = [&](const ProjectFile* file) { return names_any(*file, owners); };
    if (!owners.empty() &&
        (sees_owner(source->file) || llvm::any_of(source->headers, sees_owner))) {
      needed.push_back(source);
    }
  }
  return needed;
}

}  // namespace graphlint::parsing
