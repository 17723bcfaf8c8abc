#include "interp/memory.h"

#include <array>

namespace graphlint::interp {
namespace {

// A trie on the address, which is copied along one path when a shared part is written. Objects are
// numbered as they are made, and the step budget keeps the numbers far below 2^28.
constexpr int kBits = 4;
constexpr size_t kWidth = 1 << kBits;
constexpr int kTopShift = 6 * kBits;

size_t slot(Address address, int shift) { return (address >> shift) % kWidth; }

}  // namespace

struct Memory::Node {
  std::array<std::shared_ptr<Node>, kWidth> children;
  /// In a leaf, in place of the children.
  std::vector<Value> values;
};

struct Memory::Walk {
  static Node& own(std::shared_ptr<Node>& node) {
    if (!node) node = std::make_shared<Node>();
    if (node.use_count() > 1) node = std::make_shared<Node>(*node);
    return *node;
  }

  static void compare(const Node* a, const Node* b, Address base, int shift, bool every,
                      Visitor visit) {
    if (!a || !b || (a == b && !every)) return;
    for (size_t i = 0; i < kWidth; ++i) {
      const Address address = base | (i << shift);
      if (shift > 0) {
        compare(a->children[i].get(), b->children[i].get(), address, shift - kBits, every, visit);
      } else if (!a->values[i].is_nothing() && !b->values[i].is_nothing()) {
        visit(address, a->values[i], b->values[i]);
      }
    }
  }

  static void adopt(std::shared_ptr<Node>& a, const std::shared_ptr<Node>& b, int shift) {
    if (!a) a = b;
    if (!b || a == b) return;
    Node& node = own(a);
    for (size_t i = 0; i < kWidth; ++i) {
      if (shift > 0) {
        adopt(node.children[i], b->children[i], shift - kBits);
      } else if (node.values[i].is_nothing()) {
        node.values[i] = b->values[i];
      }
    }
  }
};

const Value* Memory::find(Address address) const {
  const Node* node = root_.get();
  for (int shift = kTopShift; node && shift > 0; shift -= kBits) {
    node = node->children[slot(address, shift)].get();
  }
  const Value* value = node ? &node->values[slot(address, 0)] : nullptr;
  return value && !value->is_nothing() ? value : nullptr;
}

Value& Memory::edit(Address address) {
  Node* node = &Walk::own(root_);
  for (int shift = kTopShift; shift > 0; shift -= kBits) {
    node = &Walk::own(node->children[slot(address, shift)]);
  }
  node->values.resize(kWidth);
  return node->values[slot(address, 0)];
}

void Memory::compare(const Memory& other, Visitor visit) const {
  Walk::compare(root_.get(), other.root_.get(), 0, kTopShift, false, visit);
}

void Memory::adopt(const Memory& other) { Walk::adopt(root_, other.root_, kTopShift); }

void Memory::for_each(llvm::function_ref<void(Address, const Value&)> visit) const {
  Walk::compare(root_.get(), root_.get(), 0, kTopShift, true,
                [&](Address address, const Value& value, const Value&) { visit(address, value); });
}

}  // namespace graphlint::interp
