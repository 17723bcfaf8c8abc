// The value of every object on one path. A copy takes constant time, and comparing two copies
// takes time in proportion to how much they differ, which is what makes branches cheap.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <memory>

#include "interp/value.h"

namespace graphlint::interp {

class Memory {
 public:
  /// Null for an object that has no value here.
  const Value* find(Address address) const;
  /// Valid until this memory is next copied or edited.
  Value& edit(Address address);

  using Visitor = llvm::function_ref<void(Address, const Value& mine, const Value& theirs)>;
  /// Visits the objects that both hold, and that may differ.
  void compare(const Memory& other, Visitor visit) const;
  /// Takes over the objects that only `other` holds.
  void adopt(const Memory& other);
  void for_each(llvm::function_ref<void(Address, const Value&)> visit) const;

 private:
  struct Node;
  struct Walk;
  std::shared_ptr<Node> root_;
};

}  // namespace graphlint::interp
