#include "rules/ops/common/settings.h"

#include <algorithm>

#include "graphlint/format.h"

namespace graphlint::rules::ops {
namespace {

/// A floating attribute, or the only element of an input.
struct Real {
  Real(const Inference& op, std::string_view name) : name(name) {
    if (const Attribute* attribute = op.attribute(name)) {
      value = op.real(name);
      cause.origin = attribute->origin;
    } else {
      value = op.input(name).real();
      cause.origin = op.input(name).origin();
    }
    if (value) cause.value = graphlint::format("{:g}", *value);
  }
  std::string label() const { return graphlint::format("'{}' ({:g})", name, *value); }

  std::string_view name;
  std::optional<double> value;
  /// Leads a finding back to where the value was written.
  Text cause;
};

/// "1, 2 or 4".
template <typename T>
std::string alternatives(std::initializer_list<T> items, std::string_view quote) {
  std::string text;
  for (const T& item : items) {
    if (!text.empty()) text += &item == items.end() - 1 ? " or " : ", ";
    text += graphlint::format("{0}{1}{0}", quote, item);
  }
  return text;
}

}  // namespace

void scalars(Inference& op, std::initializer_list<std::string_view> inputs) {
  for (const std::string_view input : inputs) op.scalar(input);
}

void within(Inference& op, const Size& value, const Size& lowest, const Size& highest) {
  op.fail_if(outside(value, lowest, highest), "needs {} to be from {} to {}", value, lowest,
             highest);
}

void one_of(Inference& op, const Size& value, std::initializer_list<int64_t> allowed) {
  if (!value.constant() || std::ranges::count(allowed, *value.constant()) > 0) return;
  op.fail_if(true, "needs {} to be {}", value, alternatives(allowed, ""));
}

void one_of(Inference& op, const Text& value, std::string_view role,
            std::initializer_list<std::string_view> allowed) {
  if (!value.value || std::ranges::count(allowed, *value.value) > 0) return;
  op.fail_if(true, "needs '{}' to be {}, not {}", role, alternatives(allowed, "'"), value);
}

Sizes partial_shape(Inference& op, InputRef input) {
  const Operand given = op.with_rank(input, 0, 1);
  if (given.length().is(0)) op.merge(given.value(), -1);
  if (given.rank() != 1) return Sizes::unknown();
  Sizes shape = given.values();
  for (int64_t i = 0; i < shape.size(); ++i) {
    if (op.at_least(shape[i], -1).is(-1)) shape.set(i, {});
  }
  return shape;
}

void none_empty(Inference& op, const Sizes& sizes) {
  for (const Size& size : sizes) op.at_least(size, 1);
}

void real_within(Inference& op, std::string_view name, double lowest, double highest) {
  const Real real(op, name);
  if (!real.value || !(*real.value < lowest || *real.value > highest)) return;
  const std::string range = highest == kUnbounded ? graphlint::format("at least {:g}", lowest)
                            : lowest == -kUnbounded
                                ? graphlint::format("at most {:g}", highest)
                                : graphlint::format("from {:g} to {:g}", lowest, highest);
  op.fail_if(true, "needs {} to be {}", real.label(), range, real.cause);
}

void real_positive(Inference& op, std::string_view name) {
  const Operand input = op.input(name);
  if (!input.tensor().reals()) return;
  for (const std::optional<double> value : *input.tensor().reals()) {
    if (value && *value <= 0) {
      op.fail_if(true, "needs {} to be positive, but it holds {}", input,
                 graphlint::format("{:g}", *value));
    }
  }
}

void reals_in_order(Inference& op, std::string_view low, Order order, std::string_view high) {
  const Real a(op, low);
  const Real b(op, high);
  if (!a.value || !b.value) return;
  const bool strict = order == Order::Less;
  op.fail_if(strict ? *a.value >= *b.value : *a.value > *b.value, "needs {} to be {} {}", a.label(),
             strict ? "less than" : "at most", b.label(), a.cause, b.cause);
}

}  // namespace graphlint::rules::ops
