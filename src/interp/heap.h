// Reading and writing objects on the current path, and spoiling those that unseen code may change.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>
#include <span>

#include "interp/memory.h"
#include "interp/merger.h"

namespace graphlint::interp {

class Heap {
 public:
  /// All that differs between paths.
  struct Snapshot {
    Memory objects;
    /// The static objects that have changed since they were initialised.
    Memory statics;
  };

  explicit Heap(Merger& merger) : merger_(merger) {}

  Pointer allocate(Value value);
  Value load(const Value& address);
  /// Where the address is not known exactly, each object that it may be is changed weakly.
  void update(const Value& address, llvm::function_ref<void(Value&)> change);
  void store(const Value& address, Value value);
  /// Whether this names one place, so that a second read gives what the first did.
  static bool is_exact(const Value& address);

  /// Forgets the object at `address`, and all that can be changed through it.
  void spoil(const Value& address, const Origin& why);
  /// Forgets all that can be changed through a copy of `value`.
  void spoil_through(const Value& value, const Origin& why);
  /// Forgets only the object itself, as a move does.
  void forget(const Value& address, const Origin& why);
  /// Nothing can change this object.
  void freeze(const Pointer& pointer) { frozen_.insert(pointer.object); }

  /// Runs `initialize` as if before `main`: every path sees the objects that it makes.
  void before_main(llvm::function_ref<void()> initialize);

  const Snapshot& snapshot() const { return current_; }
  void restore(Snapshot snapshot) { current_ = std::move(snapshot); }
  using Combine = llvm::function_ref<Value(const Value&, const Value&)>;
  /// Each object that differs between the two is combined; one that only either has is kept.
  Snapshot combine(const Snapshot& a, const Snapshot& b, Combine combine) const;

 private:
  using Steps = std::span<const Pointer::Step* const>;

  const Value* find(Address address) const;
  Value project(const Value& whole, Steps steps);
  void update(Value& whole, Steps steps, llvm::function_ref<void(Value&)> change);
  void spoil(const Value& address, const Origin& why, std::set<Address>& seen);
  void spoil_through(const Value& value, const Origin& why, std::set<Address>& seen);
  void spoil_lost_objects(const Origin& why);

  Merger& merger_;
  Snapshot current_;
  Memory initial_statics_;
  std::set<Address> frozen_;
  Address objects_ = 0;
  Address statics_ = 0;
  bool is_before_main_ = false;
};

}  // namespace graphlint::interp
