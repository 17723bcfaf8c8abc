#include "graphlint/finding.h"

#include <algorithm>
#include <map>
#include <set>

namespace graphlint {
namespace {

// A fault in a shared layer can spoil hundreds of places. A few show the pattern.
constexpr size_t kMaxMergedNotes = 4;

bool share_a_root(const Side& a, const Side& b) {
  return std::find_first_of(a.roots.begin(), a.roots.end(), b.roots.begin(), b.roots.end()) !=
         a.roots.end();
}

bool is_in_source(const Side& side) {
  return std::any_of(side.roots.begin(), side.roots.end(),
                     [](const Location& root) { return root.line != 0; });
}

/// Without the roots that every side has: `n + 1` against `n` is no fault of `n`.
std::vector<Side> distinctive(std::vector<Side> sides) {
  if (sides.size() < 2) return sides;
  std::vector<Location> common = sides.front().roots;
  for (const Side& side : sides) {
    std::erase_if(common, [&](const Location& root) {
      return !std::count(side.roots.begin(), side.roots.end(), root);
    });
  }
  for (Side& side : sides) {
    std::erase_if(side.roots, [&](const Location& root) {
      return std::count(common.begin(), common.end(), root) > 0;
    });
  }
  return sides;
}

bool same_cause(const Finding& a, const Finding& b) {
  if (!a.group.empty() && a.group == b.group) return true;
  const bool same_place =
      a.at == b.at && a.rule == b.rule && (a.at.line != 0 || a.owner == b.owner);
  if (same_place && (a.message == b.message || a.sides.empty())) return true;

  size_t shared = 0;
  size_t equal = 0;
  bool shared_in_source = false;
  for (const Side& side : same_place ? a.sides : distinctive(a.sides)) {
    const auto shares = [&](const Side& other) { return share_a_root(side, other); };
    const auto equals = [&](const Side& other) { return side.value == other.value; };
    const bool is_shared = std::any_of(b.sides.begin(), b.sides.end(), shares);
    shared += is_shared ? 1 : 0;
    equal += std::any_of(b.sides.begin(), b.sides.end(), equals) ? 1 : 0;
    shared_in_source |= is_shared && is_in_source(side);
  }
  // Sharing one side is not enough: two faults may both contradict the same right value.
  return shared_in_source && a.sides.size() == b.sides.size() &&
         (same_place || shared == a.sides.size() || equal == a.sides.size());
}

/// Findings can have one cause only if they have one of these in common.
std::vector<std::pair<Location, std::string>> keys_of(const Finding& finding) {
  std::vector<std::pair<Location, std::string>> keys = {{finding.at, finding.owner}};
  if (!finding.group.empty()) keys.emplace_back(Location(), finding.group);
  for (const Side& side : finding.sides) {
    for (const Location& root : side.roots) {
      if (root.line != 0) keys.emplace_back(root, "");
    }
  }
  return keys;
}

}  // namespace

std::vector<Finding> merge_by_cause(std::vector<Finding> findings) {
  std::vector<Finding> kept;
  std::vector<std::set<Location>> merged_places;
  std::map<std::pair<Location, std::string>, std::set<size_t>> index;
  for (Finding& finding : findings) {
    const auto keys = keys_of(finding);
    std::set<size_t> candidates;
    for (const auto& key : keys) candidates.insert(index[key].begin(), index[key].end());
    const auto match = std::find_if(candidates.begin(), candidates.end(),
                                    [&](size_t i) { return same_cause(kept[i], finding); });
    if (match == candidates.end()) {
      for (const auto& key : keys) index[key].insert(kept.size());
      merged_places.push_back({finding.at});
      kept.push_back(std::move(finding));
      continue;
    }
    Finding& first = kept[*match];
    std::set<Location>& places = merged_places[*match];
    const bool is_new_place = places.insert(finding.at).second;
    if (finding.severity > first.severity) std::swap(first, finding);
    if (is_new_place && places.size() <= kMaxMergedNotes + 1) {
      first.notes.push_back({finding.at, "for the same reason, " + finding.message});
    }
  }
  return kept;
}

}  // namespace graphlint
