#include "ir/program.h"

#include <algorithm>

namespace graphlint::ir {
namespace {

bool has_main(const Unit& unit) {
  return std::any_of(unit.functions.begin(), unit.functions.end(),
                     [](const Function& function) { return function.name == "main"; });
}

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

template <typename T>
Linked<T> resolve(const std::vector<Linked<T>>& candidates, const Unit& user, const Unit& entry) {
  if (candidates.size() <= 1) return candidates.empty() ? Linked<T>() : candidates.front();
  for (const Unit* own : {&user, &entry}) {
    for (const Linked<T>& candidate : candidates) {
      if (candidate.unit == own) return candidate;
    }
  }
  const auto nearness = [&](const Linked<T>& candidate) {
    const Unit& unit = *candidate.unit;
    return std::tuple(!entry.target.empty() && unit.target == entry.target, !has_main(unit),
                      shared_folders(unit.source, entry.source));
  };
  const Linked<T>& best =
      *std::max_element(candidates.begin(), candidates.end(),
                        [&](const auto& a, const auto& b) { return nearness(a) < nearness(b); });
  const auto rivals = [&](const Linked<T>& other) {
    return !is_copy(*other, *best) && nearness(other) == nearness(best);
  };
  return std::any_of(candidates.begin(), candidates.end(), rivals) ? Linked<T>() : best;
}

template <typename Index>
const Index::mapped_type& candidates_in(const Index& index, std::string_view key) {
  static const typename Index::mapped_type kNone;
  const auto found = index.find(key);
  return found == index.end() ? kNone : found->second;
}

}  // namespace

Program::Program(std::vector<Unit> units) : units_(std::move(units)) {
  for (const Unit& unit : units_) {
    for (const Function& each : unit.functions) functions_[each.key].push_back({&each, &unit});
    for (const Global& each : unit.globals) globals_[each.key].push_back({&each, &unit});
    for (const Record& each : unit.records) records_[each.key].push_back({&each, &unit});
  }
}

Linked<Function> Program::function(std::string_view key, const Unit& user,
                                   const Unit& entry) const {
  const std::vector<Linked<Function>>& all = candidates_in(functions_, key);
  if (const Linked<Function> found = resolve(all, user, entry); found || all.empty()) return found;
  // Of two versions of a class, a method can only belong to the one that its caller sees.
  std::vector<Linked<Function>> fitting;
  std::copy_if(all.begin(), all.end(), std::back_inserter(fitting), [&](const auto& method) {
    const Linked<Record> seen = record(method->record, user, entry);
    const Linked<Record> own = record(method->record, *method.unit, entry);
    return !seen || !own || is_copy(*seen, *own);
  });
  return resolve(fitting, user, entry);
}

Linked<Global> Program::global(std::string_view key, const Unit& user, const Unit& entry) const {
  return resolve(candidates_in(globals_, key), user, entry);
}

Linked<Record> Program::record(std::string_view key, const Unit& user, const Unit& entry) const {
  return resolve(candidates_in(records_, key), user, entry);
}

}  // namespace graphlint::ir
