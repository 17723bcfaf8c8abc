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

/// Where a name is used.
struct Viewpoint {
  const Unit& user;
  /// The unit in which the program starts.
  const Unit& entry;
  /// Of the units that the program may equally be linked with, the one to take.
  const Unit* rival = nullptr;
};

class Program {
 public:
  explicit Program(std::vector<Unit> units);

  const std::vector<Unit>& units() const { return units_; }

  Linked<Function> function(std::string_view key, const Viewpoint& from) const;
  Linked<Global> global(std::string_view key, const Viewpoint& from) const;
  Linked<Record> record(std::string_view key, const Viewpoint& from) const;
  /// The units whose function `key` the program that starts in `entry` may equally mean.
  std::vector<const Unit*> rivals(std::string_view key, const Unit& entry) const;

 private:
  template <typename T>
  using Index = std::unordered_map<std::string_view, std::vector<Linked<T>>>;

  std::vector<Unit> units_;
  Index<Function> functions_;
  Index<Global> globals_;
  Index<Record> records_;
};

}  // namespace graphlint::ir
