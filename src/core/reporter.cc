#include "graphlint/reporter.h"

#include <algorithm>

namespace graphlint {
namespace {

using Kind = Origin::Kind;

// Enough for a constant, the arithmetic on it and two calls, and still one screen for both sides.
constexpr size_t kMaxNotesPerSide = 6;

/// Steps that a user can edit to change the value come before those that only hand it on.
int precedence(const Origin::Step& step) {
  if (step.kind == Kind::FlagDefault) return 0;
  const bool names_a_literal =
      step.kind == Kind::Named && step.parent && step.parent->kind == Kind::Written;
  if (names_a_literal || step.kind == Kind::Model) return 1;
  return step.kind == Kind::Written ? 2 : 3;
}

std::string wording(const Origin::Step& step, std::string_view value, bool is_computed) {
  const bool is_part = !step.value.empty() && step.value != value;
  switch (step.kind) {
    case Kind::Written:
      return is_computed ? graphlint::format("{} depends on this", value)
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

  // The nearest steps say how the value got here, so half of the notes are kept for them.
  std::vector<const Origin::Step*> ranked = steps;
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto* a, const auto* b) { return precedence(*a) < precedence(*b); });
  std::vector<const Origin::Step*> chosen;
  const auto choose = [&](const std::vector<const Origin::Step*>& candidates, size_t limit) {
    for (const Origin::Step* step : candidates) {
      if (chosen.size() >= limit) return;
      const bool is_flag = step->kind == Kind::FlagDefault;
      const auto repeats = [&](const Origin::Step* other) {
        return other == step ||
               (!is_flag && other->kind != Kind::FlagDefault && other->at.same_line(step->at));
      };
      const bool in_plain_sight = step->at.line != 0 && finding_->at.contains(step->at);
      if (step->at && !in_plain_sight && std::none_of(chosen.begin(), chosen.end(), repeats)) {
        chosen.push_back(step);
      }
    }
  };
  choose(ranked, kMaxNotesPerSide / 2);
  choose(steps, kMaxNotesPerSide);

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
  const Origin& maker = shape.origin();
  if (maker && maker->kind == Kind::Described) add_note({maker->at, maker->subject});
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
