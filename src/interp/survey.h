// What can be told of a whole program without running it: who calls whom, and what is written.
#pragma once

#include <functional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "ir/program.h"

namespace graphlint::interp {

/// Functions are told apart by key alone, so where two programs share a name, it speaks for both.
class Survey {
 public:
  using Keys = std::set<std::string_view>;

  /// `matters` picks, by name, the library's functions and classes that the analysis is for.
  Survey(const ir::Program& program, std::function<bool(std::string_view)> matters);

  bool matters(const ir::Type& type) const {
    return type.kind == ir::Type::Kind::Library && matters_(type.name);
  }

  /// Whether running it may reach a call that matters.
  bool is_relevant(const ir::Function& function) const { return relevant_.contains(function.key); }
  /// The relevant functions, one copy of each: `main`s first, then callers before what they call.
  const std::vector<ir::Linked<ir::Function>>& entries() const { return entries_; }
  /// Those that `key` may run, itself included.
  Keys reachable_from(std::string_view key) const;

  /// The functions that may change a global, or a field of the class. A constructor's writes to its
  /// own members are not counted.
  const Keys& writers_of_global(std::string_view key) const;
  Keys writers_of_field(const ir::Record& record, std::string_view name) const;
  const Keys& callers_of(std::string_view key) const;
  /// Whether any code calls it or takes its address, or may do so and does not compile.
  bool may_be_called(const ir::Function& function) const;
  /// Whether some code changes whole objects of this class, or hands them to code we cannot see.
  bool is_exposed(std::string_view record) const { return exposed_.contains(record); }
  bool has_subclass(std::string_view record) const { return extended_.contains(record); }
  /// The bodies that a virtual call of `key` may run.
  const Keys& overriders_of(std::string_view key) const;
  const Keys& constructors_of(std::string_view record) const;
  /// The globals that are not const.
  const Keys& mutable_globals() const { return mutable_globals_; }

 private:
  class Walker;
  using Relation = std::unordered_map<std::string_view, Keys>;

  void order_entries(const ir::Program& program);

  std::function<bool(std::string_view)> matters_;
  Relation callees_;
  Relation callers_;
  Relation global_writers_;
  /// By a field's name, then by the class that it is reached through; "" where that is not known.
  std::unordered_map<std::string_view, Relation> field_writers_;
  Relation overriders_;
  Relation constructors_;
  std::unordered_map<std::string_view, const ir::Record*> records_;
  Keys relevant_;
  /// The last parts of the names that code which does not compile calls.
  Keys lost_calls_;
  Keys exposed_;
  Keys extended_;
  Keys mutable_globals_;
  std::vector<ir::Linked<ir::Function>> entries_;
};

}  // namespace graphlint::interp
