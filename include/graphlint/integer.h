// An integer that is a constant, a polynomial in symbols (`2 * width + 1`), or unknown.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graphlint/origin.h"

namespace graphlint {

/// Arithmetic merges origins, and a result that does not fit 64 bits is unknown: it never wraps.
class Integer {
 public:
  /// One fixed number that we do not know. Symbols are the same when name and serial both are.
  struct Symbol {
    uint64_t serial = 0;
    std::string name;
    friend auto operator<=>(const Symbol&, const Symbol&) = default;
  };
  struct Term {
    std::vector<Symbol> factors;
    int64_t coefficient = 1;
    friend auto operator<=>(const Term&, const Term&) = default;
  };

  Integer() = default;
  Integer(int64_t value, Origin origin = {})
      : known_(true), offset_(value), origin_(std::move(origin)) {}
  static Integer unknown(Origin origin);
  static Integer symbol(std::string name, uint64_t serial = 0, Origin origin = {});

  /// Constant or symbolic.
  bool known() const { return known_; }
  std::optional<int64_t> constant() const {
    return known_ && !terms_ ? std::optional(offset_) : std::nullopt;
  }
  bool is(int64_t value) const { return constant() == value; }
  /// The constant part, and the rest in a fixed order. Meaningful only when known().
  int64_t offset() const { return offset_; }
  const std::vector<Term>& terms() const;

  const Origin& origin() const { return origin_; }
  Integer with_origin(Origin origin) const;

  friend Integer operator+(const Integer& a, const Integer& b);
  friend Integer operator-(const Integer& a, const Integer& b);
  friend Integer operator*(const Integer& a, const Integer& b);
  friend Integer operator-(const Integer& a) { return Integer(0) - a; }
  /// Rounds down. Symbolic where no symbol stays under the bar: (4n + 3) / 2, or 6nm / 3n.
  friend Integer floor_divide(const Integer& a, const Integer& b);

 private:
  static Integer sum_of(int64_t offset, std::vector<Term> terms, Origin origin);

  bool known_ = false;
  int64_t offset_ = 0;
  std::shared_ptr<const std::vector<Term>> terms_;
  Origin origin_;
};

Integer floor_divide(const Integer& a, const Integer& b);
/// Proved equal, and proved unequal, whatever the symbols stand for. Both are false when unsure.
bool same(const Integer& a, const Integer& b);
bool conflict(const Integer& a, const Integer& b);
/// Proved less, whatever the symbols stand for.
bool below(const Integer& a, const Integer& b);
/// What is true of both.
Integer join(const Integer& a, const Integer& b);
/// "12", "2*width + 1" or "?".
std::string to_string(const Integer& value);

}  // namespace graphlint
