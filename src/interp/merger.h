// How two values become one where paths meet.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

#include "interp/logic.h"
#include "interp/value.h"

namespace graphlint::interp {

class Merger {
 public:
  explicit Merger(Logic& logic) : logic_(logic) {}

  /// `yes` where the fork's test holds, else `no`. Nothing is lost, unless the choice grows large.
  Value choose(const Fork& fork, const Value& yes, const Value& no);
  /// Applies `function` to each alternative of a choice, or to a plain value.
  Value map(const Value& value, llvm::function_ref<Value(const Value&)> function);
  /// Drops the alternatives that `path` rules out.
  Value resolve(Value value, Condition path);

  struct Blur {
    Origin why;
    bool in_loop = false;
    /// If set, integers that differ by a constant are taken to go on doing so: a + counter * (b -
    /// a).
    const Integer* counter = nullptr;
  };
  /// What is true of both, with no record of which is which.
  Value blur(const Value& a, const Value& b, const Blur& how);
  /// What is true of all alternatives, at any depth.
  Value flatten(const Value& value, const Origin& why);
  /// What is true of every element.
  Value any_element(const List& list, const Origin& why);

  /// Notes that we no longer know where `value` is held, though the program may still use it.
  void lose(const Value& value, const Origin& why);
  /// The objects that a pointer which we have lost track of may point to.
  const std::set<Address>& lost_objects() const { return lost_objects_; }

 private:
  Value blur_integers(const Integer& a, const Integer& b, const Blur& how);
  Value blur_lists(const Value& a, const Value& b, const Blur& how);
  std::optional<Pointer> blur_pointers(const Pointer& a, const Pointer& b, const Blur& how);

  Logic& logic_;
  std::set<Address> lost_objects_;
};

/// The value with `function` applied to each element, field or alternative that it directly holds.
Value map_parts(const Value& value, llvm::function_ref<Value(const Value&)> function);
/// Visits each element, field or alternative that the value directly holds.
void for_each_part(const Value& value, llvm::function_ref<void(const Value&)> visit);

}  // namespace graphlint::interp
