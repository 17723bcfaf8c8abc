#include "graph/fingerprint.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>

#include <bit>
#include <set>

namespace graphlint::graph {
namespace {

class Hasher {
 public:
  size_t finish() {
    for (const Location& place : places_) add(place);
    return hash_;
  }

  template <typename T>
  void add(const std::vector<T>& items) {
    mix(items.size());
    for (const T& item : items) add(item);
  }

  template <typename T>
  void add(const std::optional<T>& item) {
    mix(item.has_value());
    if (item) add(*item);
  }

  void add(double real) { mix(std::bit_cast<uint64_t>(real)); }
  void add(const std::string& text) { mix(text); }
  void add(const Location& at) { mix(llvm::StringRef(at.path()), at.line, at.column); }

  /// A loop lengthens a chain of origins at each turn, but brings no new place to it.
  void add(const Origin& origin) {
    if (!origin || origin.get() == last_origin_) return;
    last_origin_ = origin.get();
    for (const Origin::Step* step : origin.steps()) places_.insert(step->at);
  }

  void add(const Integer& integer) {
    mix(integer.known(), integer.offset());
    for (const Integer::Term& term : integer.terms()) {
      mix(term.coefficient);
      for (const Integer::Symbol& factor : term.factors) mix(factor.serial, factor.name);
    }
    add(integer.origin());
  }

  void add(const Text& text) {
    add(text.value);
    add(text.origin);
  }

  void add(const Shape& shape) {
    mix(shape.ranked());
    add(shape.dims());
    add(shape.origin());
  }

  void add(const Tensor& tensor) {
    mix(tensor.dtype.value, tensor.state, tensor.name, tensor.elements != nullptr);
    add(tensor.dtype.origin);
    add(tensor.shape);
    add(tensor.doubt);
    if (!tensor.elements) return;
    add(tensor.elements->integers);
    add(tensor.elements->reals);
    add(tensor.elements->strings);
  }

  void add(const Reference& reference) {
    mix(reference.kind, reference.endpoint.node, reference.endpoint.index, reference.name);
    add(reference.origin);
  }

  void add(const Feed& feed) {
    add(feed.target);
    add(feed.value);
    add(feed.rows);
  }

  void add(const Fetch& fetch) {
    add(fetch.source);
    add(fetch.buffer);
  }

  void add(const Run& run) {
    mix(run.order_unknown);
    add(run.at);
    add(run.feeds);
    add(run.fetches);
    add(run.targets);
  }

 private:
  template <typename... Values>
  void mix(const Values&... values) {
    hash_ = llvm::hash_combine(hash_, values...);
  }

  llvm::hash_code hash_ = 0;
  std::set<Location> places_;
  const Origin::Step* last_origin_ = nullptr;
};

}  // namespace

size_t fingerprint(const Run& run) {
  Hasher hasher;
  hasher.add(run);
  return hasher.finish();
}

}  // namespace graphlint::graph
