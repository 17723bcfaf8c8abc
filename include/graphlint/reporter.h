// How a rule words a finding and traces the values that disagree.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graphlint/finding.h"
#include "graphlint/format.h"
#include "graphlint/tensor.h"

namespace graphlint {

/// A finding being written. It is valid until the next one is added to the same list.
class Draft {
 public:
  explicit Draft(Finding& finding) : finding_(&finding) {}

  /// Adds one side of the conflict, with notes that lead to where it was written.
  Draft& trace(std::string_view value, const Origin& origin);
  Draft& trace(const Integer& value);
  Draft& trace(const ElementType& dtype);
  Draft& trace(const Text& text);
  Draft& trace(const Shape& shape);
  /// One size of a shape, and the ops that put it there.
  Draft& trace(const Shape& shape, int64_t axis);
  /// Both sides of two shapes: the sizes that conflict, else their ranks.
  Draft& trace(const Shape& a, const Shape& b);

  template <typename... Args>
  Draft& note(const Location& at, Format<Args...> pattern, const Args&... args) {
    return add_note({at, graphlint::format(pattern, args...)});
  }
  /// A note with no place, or one that is there already, is left out.
  Draft& add_note(Note note);
  /// Offers to rewrite the string literal that `text` is, if it is exactly one.
  Draft& fix(const Text& text, std::string_view replacement);
  Draft& stage(Stage stage);
  Draft& group(std::string group);

  Finding& finding() const { return *finding_; }

 private:
  Finding* finding_;
};

/// Adds one rule's findings to a list.
class Reporter {
 public:
  Reporter(std::string_view rule, std::vector<Finding>& findings)
      : rule_(rule), findings_(&findings) {}

  template <typename... Args>
  Draft error(const Location& at, Format<Args...> pattern, const Args&... args) {
    return add(Severity::Error, at, graphlint::format(pattern, args...));
  }
  template <typename... Args>
  Draft warning(const Location& at, Format<Args...> pattern, const Args&... args) {
    return add(Severity::Warning, at, graphlint::format(pattern, args...));
  }
  Draft add(Severity severity, const Location& at, std::string message);

 private:
  std::string_view rule_;
  std::vector<Finding>* findings_;
};

}  // namespace graphlint
