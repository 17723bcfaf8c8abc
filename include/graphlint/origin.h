// Where a value came from: a shared, immutable graph of steps that notes are written from.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graphlint/location.h"

namespace graphlint {

class Origin {
 public:
  enum class Kind : uint8_t {
    Written,      ///< A literal.
    Named,        ///< Stored in the variable `subject`.
    Passed,       ///< Passed as the parameter `subject`.
    Described,    ///< `subject` is the whole note: "'h' is made by MatMul here".
    Model,        ///< Read from a file; `subject` is the whole note. One file is one root.
    FlagDefault,  ///< The default of the command-line flag `subject`.
    Doubt,        ///< We lost track here; `subject` says why, and what the user can do.
    Merged,       ///< Computed from both parents. It has no place, and makes no note.
  };
  struct Step;

  Origin() = default;
  /// `value` is what a Named or Passed variable then held, if that is short to say.
  Origin(Kind kind, Location at, std::string subject = {}, Origin parent = {},
         std::string value = {});

  static Origin doubt(Location at, std::string reason);
  /// The origin of a value computed from both.
  friend Origin operator|(const Origin& a, const Origin& b);
  Origin& operator|=(const Origin& other) { return *this = *this | other; }

  explicit operator bool() const { return step_ != nullptr; }
  const Step* operator->() const { return step_.get(); }
  const Step* get() const { return step_.get(); }

  /// The first Doubt step that this rests on, if any. Takes constant time.
  Origin first_doubt() const;
  /// Every step but the Merged ones, each once, nearest first.
  std::vector<const Step*> steps() const;

 private:
  explicit Origin(Step step);
  Origin shortened() const;

  std::shared_ptr<const Step> step_;
};

struct Origin::Step {
  Kind kind = Kind::Merged;
  Location at;
  std::string subject;
  std::string value;
  Origin parent;
  Origin other_parent;
  /// The nearest ancestor that a shortened chain must keep: a doubt, else a flag, else a root.
  Origin anchor;
  uint32_t depth = 0;
};

}  // namespace graphlint
