#include "graphlint/reporter.h"

#include <algorithm>

namespace graphlint {
namespace {

using Kind = Origin::Kind;

// Enough for a few constants and how they got here, and still one screen for both sides.
constexpr size_t kMaxNotesPerSide = 7;
constexpr size_t kMaxConstants = 5;
// The ops that carried a size here. The edit that was meant is seldom further up.
constexpr size_t kMaxMakers = 3;

/// A step that a user would edit to change the value, rather than one that only hands it on.
bool is_source(const Origin::Step& step) {
  const bool names_a_literal =
      step.kind == Kind::Named && step.parent && step.parent->kind == Kind::Written;
  return names_a_literal || step.kind == Kind::Model;
}

std::string wording(const Origin::Step& step, std::string_view value, bool is_computed) {
  const bool is_part = !step.value.empty() && step.value != value;
  switch (step.kind) {
    case Kind::Written:
      if (is_part) return graphlint::format("{} depends on this {}", value, step.value);
      return is_computed && step.value.empty() ? graphlint::format("{} depends on this", value)
                                               : graphlint::format("{} comes from here", value);
    case Kind::Named:
      return is_part ? graphlint::format("{} depends on '{}', which is {}", value, step.subject,
                                         step.value)
                     : graphlint::format("{} comes from '{}'", value, step.subject);
    case Kind::Passed:
      return graphlint::format("{} is passed as '{}' here", is_part ? step.value : value,
                               step.subject);
    case Kind::FlagDefault:
      return graphlint::format("this holds when the flag --{} keeps its default", step.subject);
    default:
      return step.subject;
  }
}

std::vector<Location> roots_of(const std::vector<const Origin::Step*>& steps) {
  std::vector<Location> roots;
  for (const Origin::Step* step : steps) {
    if (step->kind == Kind::Model) roots.push_back({step->at.file});
    if (step->kind != Kind::Model && !step->parent && step->at) roots.push_back(step->at);
  }
  return roots;
}

}  // namespace

Draft& Draft::trace(std::string_view value, const Origin& origin) {
  std::vector<const Origin::Step*> steps = origin.steps();
  std::erase_if(steps, [](const Origin::Step* step) { return step->kind == Kind::Doubt; });
  const Side& side = finding_->sides.emplace_back(Side{std::string(value), roots_of(steps)});

  std::vector<const Origin::Step*> chosen;
  const auto choose = [&](size_t limit, auto is_wanted) {
    for (const Origin::Step* step : steps) {
      const auto shares_line = [&](const Origin::Step* other) {
        return other == step || (other->kind != Kind::FlagDefault && other->at.same_line(step->at));
      };
      const bool in_plain_sight = step->kind != Kind::FlagDefault && step->at.line != 0 &&
                                  finding_->at.same_line(step->at) &&
                                  finding_->at.contains(step->at);
      if (chosen.size() < limit && is_wanted(*step) && step->at && !in_plain_sight &&
          std::none_of(chosen.begin(), chosen.end(), shares_line)) {
        chosen.push_back(step);
      }
    }
  };
  choose(kMaxConstants, [](const Origin::Step& step) { return step.kind == Kind::FlagDefault; });
  choose(kMaxConstants, is_source);
  choose(kMaxConstants, [](const Origin::Step& step) { return step.kind == Kind::Written; });
  choose(kMaxNotesPerSide, [](const Origin::Step&) { return true; });

  for (const Origin::Step* step : steps) {
    if (std::find(chosen.begin(), chosen.end(), step) == chosen.end()) continue;
    add_note({step->at, wording(*step, value, side.roots.size() > 1)});
  }
  return *this;
}

Draft& Draft::trace(const Integer& value) { return trace(to_string(value), value.origin()); }

Draft& Draft::trace(const ElementType& dtype) { return trace(to_string(dtype), dtype.origin); }

Draft& Draft::trace(const Text& text) {
  return trace("'" + text.value.value_or("?") + "'", text.origin);
}

Draft& Draft::trace(const Shape& shape) {
  Origin origin = shape.origin();
  for (const Dim& dim : shape.dims()) origin |= dim.origin();
  return trace(to_string(shape), origin);
}

Draft& Draft::trace(const Shape& shape, int64_t axis) {
  const Dim dim = shape[axis];
  if (!dim.origin()) return trace(to_string(dim), shape.origin());
  trace(dim);
  size_t makers = 0;
  for (const Origin::Step* step : shape.origin().steps()) {
    const auto shares_line = [&](const Note& note) { return note.at.same_line(step->at); };
    const bool is_list = step->kind == Kind::Written && step->value.empty();
    if ((step->kind != Kind::Described && !is_list) || ++makers > kMaxMakers) continue;
    if (finding_->at.same_line(step->at) ||
        std::any_of(finding_->notes.begin(), finding_->notes.end(), shares_line)) {
      continue;
    }
    add_note({step->at, is_list ? "it comes from this list" : step->subject});
  }
  return *this;
}

Draft& Draft::trace(const Shape& a, const Shape& b) {
  if (const std::optional<int64_t> axis = conflicting_axis(a, b)) {
    return trace(a, *axis).trace(b, *axis);
  }
  return trace(to_string(a), a.origin()).trace(to_string(b), b.origin());
}

Draft& Draft::add_note(Note note) {
  const auto repeats = [&](const Note& other) {
    return other.at == note.at && other.message == note.message;
  };
  if (note.at && std::none_of(finding_->notes.begin(), finding_->notes.end(), repeats)) {
    finding_->notes.push_back(std::move(note));
  }
  return *this;
}

Draft& Draft::fix(const Text& text, std::string_view replacement) {
  const std::vector<Location> roots = roots_of(text.origin.steps());
  const bool needs_escapes = replacement.find_first_of("\"\\\n\r") != std::string_view::npos;
  if (text.value && roots.size() == 1 && roots.front().line != 0 && !needs_escapes) {
    finding_->fixes.push_back({roots.front(), graphlint::format("\"{}\"", *text.value),
                               graphlint::format("\"{}\"", replacement)});
  }
  return *this;
}

Draft& Draft::stage(Stage stage) {
  finding_->stage = stage;
  return *this;
}

Draft& Draft::group(std::string group) {
  finding_->group = std::move(group);
  return *this;
}

Draft Reporter::add(Severity severity, const Location& at, std::string message) {
  return Draft(findings_->emplace_back(Finding{
      .rule = std::string(rule_), .severity = severity, .at = at, .message = std::move(message)}));
}

}  // namespace graphlint
