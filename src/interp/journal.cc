#include "interp/journal.h"

#include <algorithm>

namespace graphlint::interp {

void Journal::add(Finding finding, const Attempt& attempt) {
  entries_.push_back({std::move(finding), attempt, last_attempt_});
}

void Journal::keep_common(Mark first, Mark second) {
  std::vector<Entry> unpaired(entries_.begin() + second, entries_.end());
  entries_.resize(second);
  // One Run may have several faults, and each on one side vouches for just one on the other.
  std::vector<bool> is_paired(second - first);
  for (const bool needs_same_words : {true, false}) {
    for (Mark i = first; i < second; ++i) {
      Finding& finding = entries_[i].finding;
      const auto twin = std::ranges::find_if(unpaired, [&](const Entry& other) {
        return other.finding.rule == finding.rule && other.finding.at == finding.at &&
               (!needs_same_words || other.finding.message == finding.message);
      });
      if (is_paired[i - first] || twin == unpaired.end()) continue;
      is_paired[i - first] = true;
      if (!needs_same_words) {
        finding.notes.push_back({finding.at, "on another path, " + twin->finding.message});
      }
      unpaired.erase(twin);
    }
  }
  for (Mark i = second; i-- > first;) {
    if (!is_paired[i - first]) entries_.erase(entries_.begin() + i);
  }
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
