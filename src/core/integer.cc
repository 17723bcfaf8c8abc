#include "graphlint/integer.h"

#include <algorithm>
#include <iterator>
#include <limits>

namespace graphlint {
namespace {

// Sizes in real programs are sums of a few products. Larger polynomials prove nothing of use.
constexpr size_t kMaxTerms = 8;
constexpr size_t kMaxFactors = 6;

/// The terms, with the constant part as one that has no factors.
std::vector<Integer::Term> all_terms(const Integer& value) {
  std::vector<Integer::Term> terms = value.terms();
  if (value.offset() != 0) terms.push_back({{}, value.offset()});
  return terms;
}

std::optional<int64_t> floor_quotient(int64_t a, int64_t b) {
  if (b == 0 || (b == -1 && a == std::numeric_limits<int64_t>::min())) return std::nullopt;
  return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

/// a - b, where that is one number whatever the symbols stand for.
std::optional<std::strong_ordering> compare(const Integer& a, const Integer& b) {
  if (!a.known() || !b.known() || a.terms() != b.terms()) return std::nullopt;
  return a.offset() <=> b.offset();
}

}  // namespace

Integer Integer::unknown(Origin origin) { return Integer().with_origin(std::move(origin)); }

Integer Integer::symbol(std::string name, uint64_t serial, Origin origin) {
  return sum_of(0, {Term{{Symbol{serial, std::move(name)}}}}, std::move(origin));
}

const std::vector<Integer::Term>& Integer::terms() const {
  static const std::vector<Term> kNone;
  return terms_ ? *terms_ : kNone;
}

Integer Integer::with_origin(Origin origin) const {
  Integer result = *this;
  result.origin_ = std::move(origin);
  return result;
}

Integer Integer::sum_of(int64_t offset, std::vector<Term> terms, Origin origin) {
  std::sort(terms.begin(), terms.end());
  std::vector<Term> sum;
  for (Term& term : terms) {
    if (term.factors.size() > kMaxFactors) return unknown(origin);
    if (!term.factors.empty() && (sum.empty() || sum.back().factors != term.factors)) {
      sum.push_back(std::move(term));
      continue;
    }
    int64_t& total = term.factors.empty() ? offset : sum.back().coefficient;
    if (__builtin_add_overflow(total, term.coefficient, &total)) return unknown(origin);
  }
  std::erase_if(sum, [](const Term& term) { return term.coefficient == 0; });
  if (sum.size() > kMaxTerms) return unknown(origin);
  Integer result(offset, std::move(origin));
  if (!sum.empty()) result.terms_ = std::make_shared<const std::vector<Term>>(std::move(sum));
  return result;
}

Integer operator+(const Integer& a, const Integer& b) {
  Origin origin = a.origin_ | b.origin_;
  int64_t offset = 0;
  if (!a.known_ || !b.known_ || __builtin_add_overflow(a.offset_, b.offset_, &offset)) {
    return Integer::unknown(std::move(origin));
  }
  if (!a.terms_ && !b.terms_) return {offset, std::move(origin)};
  std::vector<Integer::Term> terms = a.terms();
  terms.insert(terms.end(), b.terms().begin(), b.terms().end());
  return Integer::sum_of(offset, std::move(terms), std::move(origin));
}

Integer operator-(const Integer& a, const Integer& b) { return a + b * Integer(-1); }

Integer operator*(const Integer& a, const Integer& b) {
  Origin origin = a.origin_ | b.origin_;
  if (a.is(0) || b.is(0)) return {0, std::move(origin)};
  int64_t offset = 0;
  if (!a.known_ || !b.known_ || __builtin_mul_overflow(a.offset_, b.offset_, &offset)) {
    return Integer::unknown(std::move(origin));
  }
  if (!a.terms_ && !b.terms_) return {offset, std::move(origin)};
  std::vector<Integer::Term> terms;
  for (const Integer::Term& x : all_terms(a)) {
    for (const Integer::Term& y : all_terms(b)) {
      Integer::Term& product = terms.emplace_back();
      if (__builtin_mul_overflow(x.coefficient, y.coefficient, &product.coefficient)) {
        return Integer::unknown(std::move(origin));
      }
      std::merge(x.factors.begin(), x.factors.end(), y.factors.begin(), y.factors.end(),
                 std::back_inserter(product.factors));
    }
  }
  return Integer::sum_of(0, std::move(terms), std::move(origin));
}

Integer floor_divide(const Integer& a, const Integer& b) {
  Origin origin = a.origin_ | b.origin_;
  if (!a.known_ || !b.known_) return Integer::unknown(origin);
  const std::vector<Integer::Term> divisors = all_terms(b);
  if (divisors.size() != 1) return Integer::unknown(origin);
  const Integer::Term& divisor = divisors.front();

  std::vector<Integer::Term> terms;
  for (const Integer::Term& term : all_terms(a)) {
    const std::optional<int64_t> quotient = floor_quotient(term.coefficient, divisor.coefficient);
    if (!quotient) return Integer::unknown(origin);
    Integer::Term& result = terms.emplace_back(Integer::Term{{}, *quotient});
    std::set_difference(term.factors.begin(), term.factors.end(), divisor.factors.begin(),
                        divisor.factors.end(), std::back_inserter(result.factors));
    const bool cancels = result.factors.size() + divisor.factors.size() == term.factors.size();
    const bool whole = term.factors.empty() || term.coefficient % divisor.coefficient == 0;
    if (!cancels || !whole) return Integer::unknown(origin);
  }
  return Integer::sum_of(0, std::move(terms), std::move(origin));
}

bool same(const Integer& a, const Integer& b) {
  return compare(a, b) == std::strong_ordering::equal;
}

bool conflict(const Integer& a, const Integer& b) { return below(a, b) || below(b, a); }

bool below(const Integer& a, const Integer& b) {
  return compare(a, b) == std::strong_ordering::less;
}

Integer join(const Integer& a, const Integer& b) {
  return same(a, b) ? a : Integer::unknown(a.origin() | b.origin());
}

std::string to_string(const Integer& value) {
  if (!value.known()) return "?";
  if (value.terms().empty()) return std::to_string(value.offset());
  std::string text;
  for (const Integer::Term& term : all_terms(value)) {
    const bool negative = term.coefficient < 0;
    if (!text.empty()) text += negative ? " - " : " + ";
    if (text.empty() && negative) text += '-';
    std::string product = std::to_string(term.coefficient).substr(negative ? 1 : 0);
    if (product == "1" && !term.factors.empty()) product.clear();
    for (const Integer::Symbol& factor : term.factors) {
      product += (product.empty() ? "" : "*") + (factor.name.empty() ? "?" : factor.name);
    }
    text += product;
  }
  return text;
}

}  // namespace graphlint
