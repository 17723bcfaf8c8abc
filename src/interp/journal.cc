#include "interp/journal.h"

#include <algorithm>

namespace graphlint::interp {

void Journal::add(Finding finding, const Attempt& attempt) {
  entries_.push_back({std::move(finding), attempt, last_attempt_});
}

void Journal::keep_common(Mark first, Mark second) {
  const auto lacks_twin = [&](const Entry& entry) {
    return std::none_of(entries_.begin() + second, entries_.end(), [&](const Entry& other) {
      return other.finding.rule == entry.finding.rule && other.finding.at == entry.finding.at;
    });
  };
  const auto end = std::remove_if(entries_.begin() + first, entries_.begin() + second, lacks_twin);
  entries_.erase(end, entries_.end());
}

bool Journal::has_failed(const Entry& entry, Condition path) {
  return logic_.decide(entry.attempt.succeeded, path) == false;
}

void Journal::note_attempt(std::string_view job, const Location& at, bool fails, Condition path) {
  last_attempt_ = at;
  for (Entry& entry : entries_) {
    const bool is_another_way = entry.attempted_at != at || !fails;
    if (entry.attempt.job == job && is_another_way && has_failed(entry, path)) {
      entry.is_expected = true;
    }
  }
}

void Journal::note_success(Condition path) {
  if (!logic_.feasible(path)) return;
  for (Entry& entry : entries_) entry.is_expected |= has_failed(entry, path);
}

std::vector<Finding> Journal::take_findings() {
  std::vector<Finding> findings;
  for (Entry& entry : entries_) {
    if (!entry.is_expected) findings.push_back(std::move(entry.finding));
  }
  entries_.clear();
  return findings;
}

}  // namespace graphlint::interp
