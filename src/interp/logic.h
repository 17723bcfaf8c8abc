// Conditions on unknown values, as binary decision diagrams. One form serves for the path that
// execution is on, for a bool, and for the guard of a choice, so each can decide the others.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "graphlint/integer.h"

namespace graphlint::interp {

/// Meaningful only to the Logic that made it. Equal ids are equal conditions.
struct Condition {
  uint32_t id = 0;
  friend bool operator==(Condition, Condition) = default;
};
inline constexpr Condition kNever{0};
inline constexpr Condition kAlways{1};

class Logic {
 public:
  Logic();

  /// An unknown number, which may depend on other unknowns in ways that we do not see.
  Integer symbol(std::string name, Origin origin);
  /// A number that the program's user chooses freely, so that each of its values really occurs.
  Integer input(std::string name, Origin origin);
  /// The same symbol whenever the same pure function meets the same known arguments.
  Integer derived(std::string_view function, const Integer& a, const Integer& b, std::string name,
                  bool keeps_freedom = false);
  /// A number that stands for this text, so that strings can be compared with symbols.
  int64_t code_of(std::string_view text);

  /// A condition that we know nothing of.
  Condition unknown();
  Condition less(const Integer& a, const Integer& b);
  Condition equal(const Integer& a, const Integer& b);

  Condition select(Condition test, Condition yes, Condition no);
  Condition both(Condition a, Condition b) { return select(a, b, kNever); }
  Condition either(Condition a, Condition b) { return select(a, kAlways, b); }
  Condition negate(Condition a) { return select(a, kNever, kAlways); }
  /// A condition, often far smaller, that agrees with `condition` wherever `context` holds.
  Condition simplify(Condition condition, Condition context);

  bool feasible(Condition condition);
  /// Whether `condition` holds, if `context` settles it.
  std::optional<bool> decide(Condition condition, Condition context);
  /// Whether both outcomes of `test` are sure to occur in some real run that takes `path`.
  bool is_free(Condition test, Condition path) const;
  /// For a condition of the form `counter < n`: n.
  std::optional<Integer> limit_of(Condition condition, const Integer& counter) const;

  /// Once true, answers mean nothing, and the caller must stop.
  bool exhausted() const;

 private:
  struct Decision {
    uint32_t atom;
    Condition yes;
    Condition no;
  };
  /// `form <= bound`, or with no form, an opaque fact.
  struct Atom {
    int form = -1;
    int64_t bound = 0;
    bool is_free = false;
  };
  struct Interval;
  struct Selection {
    Condition test;
    Condition yes;
    Condition no;
    Condition result;
  };

  Condition make(uint32_t atom, Condition yes, Condition no);
  Condition at_most_zero(const Integer& value);
  std::pair<Condition, Condition> split(Condition condition, uint32_t atom) const;
  bool search(Condition condition, std::map<int, Interval>& known, int& budget) const;
  std::vector<uint32_t> atoms_of(Condition condition) const;
  bool is_input(const Integer& value) const;

  using Triple = std::tuple<uint32_t, uint32_t, uint32_t>;
  std::vector<Decision> decisions_;
  std::vector<Atom> atoms_;
  std::vector<Integer> forms_;
  llvm::DenseMap<Triple, uint32_t> unique_;
  /// The latest for each hash. Forgetting one costs only time.
  std::vector<Selection> selected_;
  size_t selections_ = 0;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> simplified_;
  llvm::DenseMap<uint32_t, bool> feasible_;
  std::map<std::vector<Integer::Term>, int> form_ids_;
  std::map<std::pair<int, int64_t>, uint32_t> atom_ids_;
  std::map<std::tuple<std::string, std::vector<Integer::Term>, int64_t, std::vector<Integer::Term>,
                      int64_t>,
           Integer>
      derived_;
  std::map<std::string, int64_t, std::less<>> codes_;
  std::unordered_set<uint64_t> inputs_;
  uint64_t serial_ = 0;
};

}  // namespace graphlint::interp
