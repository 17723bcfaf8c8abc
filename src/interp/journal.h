// The findings of one run of the interpreter. They stay provisional to the end: a pass over a loop
// may be redone, a case may prove to be speculative, and the program may expect the failure.
#pragma once

#include <string_view>
#include <vector>

#include "graphlint/finding.h"
#include "interp/logic.h"

namespace graphlint::interp {

class Journal {
 public:
  using Mark = size_t;

  /// A library call that reports its failure to the program.
  struct Attempt {
    /// What kind of job it is. A failure is expected if another of the kind is tried in its stead.
    std::string_view job;
    /// Stands for its success, so that we can see what the program does about either outcome.
    Condition succeeded = kAlways;
  };

  explicit Journal(Logic& logic) : logic_(logic) {}

  void add(Finding finding, const Attempt& attempt);
  Mark mark() const { return entries_.size(); }
  void roll_back(Mark mark) { entries_.resize(mark); }
  /// Of the findings of two cases, [first, second) and [second, end), keeps those that both have.
  void keep_common(Mark first, Mark second);

  /// Another attempt is made at `at`, on `path`.
  void note_attempt(std::string_view job, const Location& at, bool fails, Condition path);
  /// The program does well on `path`, and only there.
  void note_success(Condition path);

  std::vector<Finding> take_findings();

 private:
  struct Entry {
    Finding finding;
    Attempt attempt;
    Location attempted_at;
    bool is_expected = false;
  };

  bool has_failed(const Entry& entry, Condition path);

  Logic& logic_;
  std::vector<Entry> entries_;
  Location last_attempt_;
};

}  // namespace graphlint::interp
