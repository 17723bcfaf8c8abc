// The checks of shape functions, and their wording.
#include <algorithm>

#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint {
namespace {

/// The better known of two sizes that must be equal.
const Size& sharper(const Size& a, const Size& b) {
  return a.constant() || (a.known() && !b.constant()) || !b.known() ? a : b;
}

/// Of two sizes that are not proved to conflict.
Size broadcast_size(const Size& a, const Size& b) {
  if (a.is(1)) return b;
  if (b.is(1) || a.constant() || same(a, b)) return a;
  return b.constant() ? b : Size(join(a, b));
}

/// A part of a shape is named by its tensor where it has one.
Sizes whole(const Sizes& part, const Size& item) {
  const Source& source = item.source();
  if (part.source().tensor || !part.source().word.empty() || source.kind != Source::Kind::Axes) {
    return part;
  }
  return Operand(*source.tensor, source.role);
}

}  // namespace

template <typename Site>
void Inference::apply_rules(const Site& site) {
  if (stopped_) return;
  const size_t first = findings_.size();
  rules_.check(site, findings_);
  for (size_t i = first; i < findings_.size(); ++i) {
    findings_[i].stage = std::max(findings_[i].stage, stage_);
    stop();
  }
}

void Inference::fail(std::string_view pattern, std::initializer_list<Mention> mentions) {
  apply_rules(sites::Misfit{node(), pattern, mentions, severity_});
  stop();
}

void Inference::check(const sites::Indices& site) { apply_rules(site); }
void Inference::check(const sites::GatherAxis& site) { apply_rules(site); }

Operand Inference::with_rank(InputRef input, int64_t rank) {
  Operand operand = this->input(input);
  if (!operand.ranked()) return operand.assuming_rank(rank);
  fail_if(operand.rank() != rank && rank == 0, "needs {} to be a scalar", operand);
  fail_if(operand.rank() != rank, "needs {} to have rank {}", operand, rank);
  return operand;
}

Operand Inference::with_rank(InputRef input, int64_t lowest, int64_t highest) {
  if (lowest == highest) return with_rank(input, lowest);
  Operand operand = this->input(input);
  fail_if(
      operand.ranked() && (operand.rank() < lowest || operand.rank() > highest),
      highest - 1 == lowest ? "needs {} to have rank {} or {}" : "needs {} to have rank {} to {}",
      operand, lowest, highest);
  return operand;
}

Operand Inference::with_min_rank(InputRef input, int64_t lowest) {
  Operand operand = this->input(input);
  fail_if(operand.ranked() && operand.rank() < lowest, "needs {} to have rank {} or more", operand,
          lowest);
  return operand;
}

Size Inference::scalar(InputRef input) { return with_rank(input, 0).value(); }

Size Inference::lone_value(InputRef input) {
  if (building()) return scalar(input);
  const Operand operand = this->input(input);
  fail_if(conflict(operand.product(), 1), "needs {} to be a scalar", operand);
  return operand.value();
}

Sizes Inference::vector(InputRef input) { return with_rank(input, 1).values(); }

Sizes Inference::as_shape(InputRef input) {
  Sizes sizes = vector(input);
  // The builder reads -1 as a size that is not yet known; the kernel takes none.
  for (const Size& size : sizes) fail_if(below(size, -1), "needs {} not to be negative", size);
  const Stage stage = std::exchange(stage_, Stage::Kernel);
  for (const Size& size : sizes) at_least(size, 0);
  stage_ = stage;
  return sizes;
}

std::pair<Size, Size> Inference::matrix(InputRef input, bool transposed) {
  const Operand operand = with_rank(input, 2);
  std::pair sizes(operand[0].called("rows"), operand[1].called("columns"));
  if (transposed) std::swap(sizes.first, sizes.second);
  return sizes;
}

Sizes Inference::with_length(const Sizes& list, const Integer& length) {
  if (!list.known()) return Sizes::repeat(length);
  fail_if(conflict(list.length(), length),
          length.is(1) ? "needs {} to hold {} value" : "needs {} to hold {} values", list, length);
  return list;
}

Size Inference::merge(const Size& a, const Size& b) {
  const bool is_bare = b.source().kind == Source::Kind::Computed && b.source().word.empty();
  fail_if(conflict(a, b), is_bare ? "needs {} to be {}" : "needs {} to equal {}", a, b);
  return sharper(a, b);
}

Sizes Inference::merge(const Sizes& a, const Sizes& b) {
  if (!a.known()) return b;
  if (!b.known()) return a;
  constexpr std::string_view kPattern = "needs {} and {} to have the same shape";
  fail_if(a.size() != b.size(), kPattern, a, b);
  Sizes merged = a;
  for (int64_t i = 0; i < a.size() && !stopped_; ++i) {
    const Size x = a[i];
    const Size y = b[i];
    if (conflict(x, y) &&
        (a.source().kind == Source::Kind::Computed || b.source().kind == Source::Kind::Computed) &&
        a.source().word.empty() && b.source().word.empty()) {
      merge(x, y);
    }
    fail_if(conflict(x, y), kPattern, a, b, x, y);
    if (&sharper(x, y) == &y) merged.set(i, y);
  }
  return merged;
}

void Inference::merge(const ElementType& a, const ElementType& b) {
  fail_if(conflict(a, b), "needs one dtype but gets {} and {}", a, b);
}

Sizes Inference::broadcast(const Sizes& a, const Sizes& b) {
  if (!a.known() || !b.known()) return Sizes::unknown(a.origin() | b.origin());
  Sizes result = (a.size() >= b.size() ? a : b).slice(0);
  for (int64_t i = -1; i >= -std::min(a.size(), b.size()); --i) {
    const Size x = a[i];
    const Size y = b[i];
    // A symbol may stand for 1, so only two numbers prove a conflict.
    if (x.constant() && y.constant() && !x.is(1) && !y.is(1) && conflict(x, y)) {
      fail("cannot broadcast {} with {}: {} is not {}",
           {whole(a, x), whole(b, y), *x.constant(), *y.constant(), x, y});
    }
    result.set(i, broadcast_size(x, y));
  }
  return result;
}

Size Inference::at_least(const Size& value, const Size& lowest) {
  const bool is_sign = lowest.is(0) && lowest.source().kind == Source::Kind::Computed;
  fail_if(below(value, lowest),
          is_sign ? "needs {} not to be negative" : "needs {} to be at least {}", value, lowest);
  return value;
}

Size Inference::at_most(const Size& value, const Size& highest) {
  fail_if(above(value, highest), "needs {} to be at most {}", value, highest);
  return value;
}

Size Inference::divide(const Size& value, const Size& divisor) {
  fail_if(indivisible(value, divisor), "needs {} to be a multiple of {}", value, divisor);
  return floor_divide(value, divisor);
}

std::optional<int64_t> Inference::axis(const Size& value, const Sizes& of, int64_t extra) {
  const std::optional<int64_t> axis = value.constant();
  if (!axis || !of.known()) return std::nullopt;
  const int64_t rank = of.size() + extra;
  if (fail_if(
          *axis < -rank || *axis >= rank,
          extra == 0 ? "needs {} to be an axis of {}" : "needs {} to be a place for an axis in {}",
          value, of)) {
    return std::nullopt;
  }
  return *axis < 0 ? *axis + rank : *axis;
}

Size Inference::window(const Size& input, const Window& window) {
  at_least(window.stride, 1);
  at_least(window.dilation, 1);
  if (window.padding == Window::Padding::Same) {
    const Integer count = ceil_divide(input, window.stride);
    return count.with_origin(count.origin() | window.padded.origin());
  }
  const Integer reach =
      window.dilation.is(1) ? window.size.number() : (window.size - 1) * window.dilation + 1;
  const Integer slack = input + window.padded - reach;
  // The builder refuses a window that does not fit. The kernel divides towards zero, and gives an
  // empty result unless the window is too large by two strides.
  const bool fails = building() ? below(slack, 0) : below(slack + window.stride * 2, 1);
  if (fails && same(reach, window.size)) {
    fail("needs its window, {}, to fit in {}", {window.size, input});
  }
  fail_if(fails, "needs its window, {} dilated to {}, to fit in {}", window.size,
          reach.constant().value_or(0), input, window.dilation);
  return below(slack, 0) ? Integer(0, slack.origin()) : floor_divide(slack, window.stride) + 1;
}

}  // namespace graphlint
