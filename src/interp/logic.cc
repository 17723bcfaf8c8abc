#include "interp/logic.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

namespace graphlint::interp {
namespace {

// Real programs need a few thousand. This much is some tens of megabytes.
constexpr size_t kMaxDecisions = 1'000'000;
// A megabyte, which stays in the processor's cache. A table of all of them takes twice the time.
constexpr size_t kRememberedSelections = 1 << 16;
// A search that has not refuted a condition by now gives it the benefit of the doubt.
constexpr int kSearchBudget = 4096;

}  // namespace

struct Logic::Interval {
  int64_t low = std::numeric_limits<int64_t>::min();
  int64_t high = std::numeric_limits<int64_t>::max();
};

// Atom 0 stands below every other, for the two constants. Newer atoms stand above older ones, so
// adding a fresh fact to a long path takes constant time.
Logic::Logic() : decisions_{{0, kNever, kNever}, {0, kAlways, kAlways}}, atoms_(1) {}

Integer Logic::symbol(std::string name, Origin origin) {
  return Integer::symbol(std::move(name), ++serial_, std::move(origin));
}

Integer Logic::input(std::string name, Origin origin) {
  Integer result = symbol(std::move(name), std::move(origin));
  inputs_.insert(serial_);
  return result;
}

bool Logic::is_input(const Integer& value) const {
  const std::vector<Integer::Term>& terms = value.terms();
  return terms.size() == 1 && terms[0].factors.size() == 1 &&
         inputs_.contains(terms[0].factors[0].serial);
}

Integer Logic::derived(std::string_view function, const Integer& a, const Integer& b,
                       std::string name, bool keeps_freedom) {
  Origin origin = a.origin() | b.origin();
  if (!a.known() || !b.known()) return symbol(std::move(name), origin);
  Integer& result = derived_[{std::string(function), a.terms(), a.offset(), b.terms(), b.offset()}];
  if (!result.known()) {
    result =
        keeps_freedom && is_input(a) ? input(std::move(name), {}) : symbol(std::move(name), {});
  }
  return result.with_origin(std::move(origin));
}

int64_t Logic::code_of(std::string_view text) {
  // Spaced apart, so that a string may still be none of those that it was compared with.
  return codes_.try_emplace(std::string(text), 2 * std::ssize(codes_) + 2).first->second;
}

Condition Logic::make(uint32_t atom, Condition yes, Condition no) {
  if (yes == no) return yes;
  const auto [entry, is_new] = unique_.try_emplace({atom, yes.id, no.id}, decisions_.size());
  if (is_new) decisions_.push_back({atom, yes, no});
  return {entry->second};
}

Condition Logic::unknown() {
  atoms_.emplace_back();
  return make(atoms_.size() - 1, kAlways, kNever);
}

Condition Logic::at_most_zero(const Integer& value) {
  if (!value.known()) return unknown();
  if (value.constant()) return value.offset() <= 0 ? kAlways : kNever;
  if (value.terms().front().coefficient < 0) return negate(at_most_zero(Integer(1) - value));

  int64_t divisor = 0;
  for (const Integer::Term& term : value.terms()) {
    if (term.coefficient == std::numeric_limits<int64_t>::min()) return unknown();
    divisor = std::gcd(divisor, term.coefficient);
  }
  const Integer form = floor_divide(value - value.offset(), divisor).with_origin({});
  const std::optional<int64_t> bound = floor_divide(-Integer(value.offset()), divisor).constant();
  if (!form.known() || !bound || *bound == std::numeric_limits<int64_t>::max()) return unknown();

  const auto [form_id, is_new_form] = form_ids_.try_emplace(form.terms(), forms_.size());
  if (is_new_form) forms_.push_back(form);
  const auto [atom, is_new] = atom_ids_.try_emplace({form_id->second, *bound}, atoms_.size());
  if (is_new) atoms_.push_back({form_id->second, *bound, is_input(form)});
  return make(atom->second, kAlways, kNever);
}

Condition Logic::less(const Integer& a, const Integer& b) {
  if (a.constant() && b.constant()) return a.offset() < b.offset() ? kAlways : kNever;
  return at_most_zero(a - b + 1);
}

Condition Logic::equal(const Integer& a, const Integer& b) {
  if (!a.known() || !b.known()) return unknown();
  const Condition at_least = negate(less(a, b));
  return both(at_least, negate(less(b, a)));
}

std::pair<Condition, Condition> Logic::split(Condition condition, uint32_t atom) const {
  const Decision& decision = decisions_[condition.id];
  if (decision.atom != atom) return {condition, condition};
  return {decision.yes, decision.no};
}

Condition Logic::select(Condition test, Condition yes, Condition no) {
  if (yes == test) yes = kAlways;
  if (no == test) no = kNever;
  if (test == kAlways || yes == no) return yes;
  if (test == kNever) return no;
  if (yes == kAlways && no == kNever) return test;
  if (exhausted()) return kNever;
  // "And" and "or" are the same in either order.
  if (no == kNever && yes.id > test.id) std::swap(test, yes);
  if (yes == kAlways && no.id > test.id) std::swap(test, no);
  selected_.resize(kRememberedSelections);
  Selection& known = selected_[llvm::DenseMapInfo<Triple>::getHashValue({test.id, yes.id, no.id}) %
                               kRememberedSelections];
  if (known.test == test && known.yes == yes && known.no == no) return known.result;
  ++selections_;

  const uint32_t atom =
      std::max({decisions_[test.id].atom, decisions_[yes.id].atom, decisions_[no.id].atom});
  const auto [test_1, test_0] = split(test, atom);
  const auto [yes_1, yes_0] = split(yes, atom);
  const auto [no_1, no_0] = split(no, atom);
  const Condition high = select(test_1, yes_1, no_1);
  const Condition result = make(atom, high, select(test_0, yes_0, no_0));
  known = {test, yes, no, result};
  return result;
}

// Coudert and Madre's restrict.
Condition Logic::simplify(Condition condition, Condition context) {
  if (context.id <= kAlways.id || condition.id <= kAlways.id || exhausted()) return condition;
  if (condition == context) return kAlways;
  const std::pair key{condition.id, context.id};
  if (const auto found = simplified_.find(key); found != simplified_.end()) return {found->second};

  const uint32_t atom = std::max(decisions_[condition.id].atom, decisions_[context.id].atom);
  const auto [yes, no] = split(condition, atom);
  const auto [context_yes, context_no] = split(context, atom);
  Condition result;
  if (context_yes == kNever) {
    result = simplify(no, context_no);
  } else if (context_no == kNever) {
    result = simplify(yes, context_yes);
  } else if (yes == no) {
    result = simplify(condition, either(context_yes, context_no));
  } else {
    const Condition high = simplify(yes, context_yes);
    result = make(atom, high, simplify(no, context_no));
  }
  simplified_[key] = result.id;
  return result;
}

// Looks for a way down to "true" on which the bounds of each form leave it some value.
bool Logic::search(Condition condition, std::map<int, Interval>& known, int& budget) const {
  if (condition.id <= kAlways.id) return condition == kAlways;
  if (--budget < 0) return true;
  const Decision& decision = decisions_[condition.id];
  const Atom& atom = atoms_[decision.atom];
  if (atom.form < 0) {
    return search(decision.yes, known, budget) || search(decision.no, known, budget);
  }
  const Interval before = known[atom.form];
  const auto try_within = [&](Interval interval, Condition next) {
    known[atom.form] = interval;
    return interval.low <= interval.high && search(next, known, budget);
  };
  const bool found = try_within({before.low, std::min(before.high, atom.bound)}, decision.yes) ||
                     try_within({std::max(before.low, atom.bound + 1), before.high}, decision.no);
  known[atom.form] = before;
  return found;
}

bool Logic::feasible(Condition condition) {
  if (condition.id <= kAlways.id) return condition == kAlways;
  const auto [entry, is_new] = feasible_.try_emplace(condition.id);
  if (is_new) {
    std::map<int, Interval> known;
    int budget = kSearchBudget;
    entry->second = search(condition, known, budget);
  }
  return entry->second;
}

std::optional<bool> Logic::decide(Condition condition, Condition context) {
  if (condition.id <= kAlways.id) return condition == kAlways;
  if (!feasible(both(context, condition))) return false;
  if (!feasible(both(context, negate(condition)))) return true;
  return std::nullopt;
}

std::vector<uint32_t> Logic::atoms_of(Condition condition) const {
  std::vector<uint32_t> atoms;
  std::vector<Condition> pending = {condition};
  std::unordered_set<uint32_t> seen = {kNever.id, kAlways.id};
  while (!pending.empty()) {
    const Condition next = pending.back();
    pending.pop_back();
    if (!seen.insert(next.id).second) continue;
    const Decision& decision = decisions_[next.id];
    atoms.push_back(decision.atom);
    pending.insert(pending.end(), {decision.yes, decision.no});
  }
  return atoms;
}

// A later test that we could not see into may be the same test again, in other words.
bool Logic::is_free(Condition test, Condition path) const {
  uint32_t oldest = atoms_.size();
  for (const uint32_t atom : atoms_of(test)) {
    if (!atoms_[atom].is_free) return false;
    oldest = std::min(oldest, atom);
  }
  const std::vector<uint32_t> taken = atoms_of(path);
  return std::all_of(taken.begin(), taken.end(),
                     [&](uint32_t atom) { return atom < oldest || atoms_[atom].is_free; });
}

std::optional<Integer> Logic::limit_of(Condition condition, const Integer& counter) const {
  const int form_id = atoms_[decisions_[condition.id].atom].form;
  std::set<int64_t> bounds;
  for (const uint32_t atom : atoms_of(condition)) {
    if (atoms_[atom].form != form_id) return {};
    bounds.insert(atoms_[atom].bound);
  }
  if (form_id < 0 || bounds.size() > 2 || *bounds.rbegin() > *bounds.begin() + 1) return {};
  const auto holds_at = [&](int64_t value) {
    Condition rest = condition;
    while (rest.id > kAlways.id) {
      const Decision& decision = decisions_[rest.id];
      rest = value <= atoms_[decision.atom].bound ? decision.yes : decision.no;
    }
    return rest == kAlways;
  };
  const Integer::Symbol& symbol = counter.terms().front().factors.front();
  const auto is_fixed = [&](const Integer& limit) {
    return limit.known() && std::ranges::none_of(limit.terms(), [&](const Integer::Term& term) {
             return std::ranges::count(term.factors, symbol) > 0;
           });
  };
  // The form moves by one with the counter, up or down, until it meets a value that fails.
  const Integer& form = forms_[form_id];
  const int64_t low = *bounds.begin();
  const int64_t high = *bounds.rbegin();
  const Integer rising = counter - form + low + 1;
  if (holds_at(low) && !holds_at(low + 1) && is_fixed(rising)) return rising;
  const Integer falling = counter + form - high;
  if (holds_at(high + 1) && !holds_at(high) && is_fixed(falling)) return falling;
  return std::nullopt;
}

bool Logic::exhausted() const { return selections_ + decisions_.size() > kMaxDecisions; }

}  // namespace graphlint::interp
