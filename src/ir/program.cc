#include "ir/program.h"

#include <algorithm>
#include <utility>

namespace graphlint::ir {
namespace {

/// How many leading folders two paths share.
size_t shared_folders(std::string_view a, std::string_view b) {
  const auto end = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first;
  return std::count(a.begin(), end, '/');
}

/// Copies of one inline definition are no ambiguity.
bool is_copy(const Function& a, const Function& b) { return a.at == b.at; }
bool is_copy(const Global& a, const Global& b) { return a.at == b.at; }
bool is_copy(const Record& a, const Record& b) {
  return a.overriders == b.overriders &&
         std::equal(a.fields.begin(), a.fields.end(), b.fields.begin(), b.fields.end(),
                    [](const Field& x, const Field& y) { return x.name == y.name; });
}

/// The definitions that the entry's program is the likeliest to be linked with, one copy of each.
template <typename T>
std::vector<Linked<T>> nearest(const std::vector<Linked<T>>& candidates, const Unit& entry) {
  std::vector<Linked<T>> best;
  std::tuple<bool, bool, size_t> to_beat;
  for (const Linked<T>& candidate : candidates) {
    const Unit& unit = *candidate.unit;
    const std::tuple nearness(!entry.target.empty() && unit.target == entry.target,
                              !unit.has_main(), shared_folders(unit.source, entry.source));
    if (nearness < to_beat) continue;
    if (std::exchange(to_beat, nearness) != nearness) best.clear();
    const auto is_its_copy = [&](const Linked<T>& other) { return is_copy(*other, *candidate); };
    if (std::ranges::none_of(best, is_its_copy)) best.push_back(candidate);
  }
  return best;
}

template <typename T>
Linked<T> defined_in(const Unit* unit, const std::vector<Linked<T>>& candidates) {
  const auto found = std::ranges::find(candidates, unit, &Linked<T>::unit);
  return found == candidates.end() ? Linked<T>() : *found;
}

template <typename T>
Linked<T> resolve(const std::vector<Linked<T>>& candidates, const Viewpoint& from) {
  if (candidates.size() <= 1) return candidates.empty() ? Linked<T>() : candidates.front();
  for (const Unit* own : {&from.user, &from.entry}) {
    if (const Linked<T> found = defined_in(own, candidates)) return found;
  }
  const std::vector<Linked<T>> best = nearest(candidates, from.entry);
  return best.size() == 1 ? best.front() : defined_in(from.rival, best);
}

template <typename Index>
const Index::mapped_type& candidates_in(const Index& index, std::string_view key) {
  static const typename Index::mapped_type kNone;
  const auto found = index.find(key);
  return found == index.end() ? kNone : found->second;
}

}  // namespace

bool Unit::has_main() const { return std::ranges::count(functions, "main", &Function::name) > 0; }

Program::Program(std::vector<Unit> units) : units_(std::move(units)) {
  for (const Unit& unit : units_) {
    for (const Function& each : unit.functions) functions_[each.key].push_back({&each, &unit});
    for (const Global& each : unit.globals) globals_[each.key].push_back({&each, &unit});
    for (const Record& each : unit.records) records_[each.key].push_back({&each, &unit});
  }
}

Linked<Function> Program::function(std::string_view key, const Viewpoint& from) const {
  const std::vector<Linked<Function>>& all = candidates_in(functions_, key);
  if (const Linked<Function> found = resolve(all, from); found || all.empty()) return found;
  // Of two versions of a class, a method can only belong to the one that its caller sees.
  std::vector<Linked<Function>> fitting;
  std::copy_if(all.begin(), all.end(), std::back_inserter(fitting), [&](const auto& method) {
    const Linked<Record> seen = record(method->record, from);
    const Linked<Record> own = record(method->record, {*method.unit, from.entry});
    return !seen || !own || is_copy(*seen, *own);
  });
  return resolve(fitting, from);
}

Linked<Global> Program::global(std::string_view key, const Viewpoint& from) const {
  return resolve(candidates_in(globals_, key), from);
}

Linked<Record> Program::record(std::string_view key, const Viewpoint& from) const {
  return resolve(candidates_in(records_, key), from);
}

std::vector<const Unit*> Program::rivals(std::string_view key, const Unit& entry) const {
  std::vector<const Unit*> units;
  for (const Linked<Function>& each : nearest(candidates_in(functions_, key), entry)) {
    units.push_back(each.unit);
  }
  return units;
}

}  // namespace graphlint::ir
