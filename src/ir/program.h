// The units of a tree, linked by key. A tree may hold many programs, which may reuse a name.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "ir/ir.h"

namespace graphlint::ir {

/// A definition, with the unit that it is in. Null where there is none that alone can be meant.
template <typename T>
struct Linked {
  const T* definition = nullptr;
  const Unit* unit = nullptr;

  explicit operator bool() const { return definition != nullptr; }
  const T* operator->() const { return definition; }
  const T& operator*() const { return *definition; }
};

class Program {
 public:
  explicit Program(std::vector<Unit> units);

  const std::vector<Unit>& units() const { return units_; }

  /// What `key` means to code in `user`, within the program that starts in `entry`.
  Linked<Function> function(std::string_view key, const Unit& user, const Unit& entry) const;
  Linked<Global> global(std::string_view key, const Unit& user, const Unit& entry) const;
  Linked<Record> record(std::string_view key, const Unit& user, const Unit& entry) const;

 private:
  template <typename T>
  using Index = std::unordered_map<std::string_view, std::vector<Linked<T>>>;

  std::vector<Unit> units_;
  Index<Function> functions_;
  Index<Global> globals_;
  Index<Record> records_;
};

}  // namespace graphlint::ir
