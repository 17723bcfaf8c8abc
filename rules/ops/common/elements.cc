#include "rules/ops/common/elements.h"

#include <algorithm>
#include <cmath>

namespace graphlint::rules::ops {
namespace {

/// Calls `visit` at each place of a shape, in row-major order. False if it is unknown or large.
bool for_each_index(const Shape& shape, llvm::function_ref<void(const Index&)> visit) {
  const int64_t count = shape.element_count().constant().value_or(-1);
  if (count < 0 || count > kMaxFoldedElements) return false;
  Index index(shape.rank(), 0);
  for (int64_t i = 0; i < count; ++i) {
    visit(index);
    for (int64_t axis = shape.rank() - 1; axis >= 0; --axis) {
      if (!shape.dims()[axis].is(++index[axis])) break;
      index[axis] = 0;
    }
  }
  return true;
}

template <typename T>
T element_at(const std::vector<T>* elements, const Shape& shape, const Index& index) {
  if (!elements || !shape.ranked() || std::ssize(index) != shape.rank()) return {};
  size_t offset = 0;
  for (int64_t axis = 0; axis < shape.rank(); ++axis) {
    const int64_t size = shape.dims()[axis].constant().value_or(0);
    if (index[axis] < 0 || index[axis] >= size) return {};
    offset = offset * size + index[axis];
  }
  return offset < elements->size() ? (*elements)[offset] : T();
}

bool holds_integers(DType dtype) { return is_integer(dtype) || dtype == DType::Bool; }

/// Unknown where the runtime would wrap it round. A symbol is taken to fit 32 bits.
Integer fitted(const Integer& value, DType dtype) {
  if (dtype == DType::Int64 || !value.known()) return value;
  const std::optional<int64_t> number = value.constant();
  if (!number) return dtype == DType::Int32 ? value : Integer::unknown(value.origin());
  const bool is_signed = dtype == DType::Int8 || dtype == DType::Int16 || dtype == DType::Int32;
  const int64_t bits = 8 * element_bytes(dtype).value_or(0);
  const bool fits = is_signed ? *number >> (bits - 1) == 0 || *number >> (bits - 1) == -1
                              : *number >= 0 && (bits == 64 || *number >> bits == 0);
  return fits ? value : Integer::unknown(value.origin());
}

void set_elements(Tensor& result, Elements elements) {
  result.elements = std::make_shared<const Elements>(std::move(elements));
}

Integer truth(bool is_true, bool is_false, const Integer& a, const Integer& b) {
  const Origin origin = a.origin() | b.origin();
  return is_true || is_false ? Integer(is_true ? 1 : 0, origin) : Integer::unknown(origin);
}

Integer truncated(const std::optional<double>& real, const Origin& origin) {
  // Beyond this a float32 no longer holds every whole number, so its text may not be its value.
  constexpr double kExact = 1 << 24;
  return real && std::abs(*real) <= kExact ? Integer(static_cast<int64_t>(*real), origin)
                                           : Integer();
}

}  // namespace

void move_elements(Tensor& result, std::span<const Operand> sources, Locate locate) {
  const bool is_text = result.dtype == DType::String;
  const auto has_elements = [&](const Operand& source) {
    return is_text ? source.tensor().strings() != nullptr : source.tensor().integers() != nullptr;
  };
  if (std::none_of(sources.begin(), sources.end(), has_elements)) return;
  Elements moved;
  const bool is_small = for_each_index(result.shape, [&](Index index) {
    const size_t which = locate(index).value_or(sources.size());
    const Tensor& from = which < sources.size() ? sources[which].tensor() : Operand().tensor();
    if (is_text) {
      moved.strings.push_back(element_at(from.strings(), from.shape, index));
    } else {
      moved.integers.push_back(element_at(from.integers(), from.shape, index));
    }
  });
  if (is_small) set_elements(result, std::move(moved));
}

void add_to_origins(Tensor& result, const Origin& choice) {
  if (!result.integers() || !choice) return;
  Elements traced{.integers = *result.integers()};
  for (Integer& value : traced.integers) value = value.with_origin(value.origin() | choice);
  set_elements(result, std::move(traced));
}

Integer broadcast_element(const Operand& source, const Index& index) {
  if (source.rank() > std::ssize(index)) return {};
  Index own(index.end() - source.rank(), index.end());
  for (int64_t axis = 0; axis < source.rank(); ++axis) {
    if (source[axis].is(1)) own[axis] = 0;
  }
  return element_at(source.tensor().integers(), source.tensor().shape, own);
}

void compute_elements(Tensor& result, std::span<const Operand> sources,
                      llvm::function_ref<Integer(const Index&)> compute) {
  const auto has_integers = [](const Operand& source) { return source.tensor().integers(); };
  if (!holds_integers(result.dtype.value) ||
      std::none_of(sources.begin(), sources.end(), has_integers)) {
    return;
  }
  Elements computed;
  bool knows_any = false;
  const bool is_small = for_each_index(result.shape, [&](const Index& index) {
    knows_any |= computed.integers.emplace_back(fitted(compute(index), result.dtype.value)).known();
  });
  if (is_small && (knows_any || computed.integers.empty())) {
    set_elements(result, std::move(computed));
  }
}

Tensor& combine(Inference& op, const Operand& a, const Operand& b, Arithmetic fold) {
  Tensor& result = op.output(op.broadcast(a, b));
  if (fold && (a.tensor().integers() || b.tensor().integers())) {
    compute_elements(result, {{a, b}}, [&](const Index& index) {
      return fold(broadcast_element(a, index), broadcast_element(b, index));
    });
  }
  return result;
}

Tensor& choose(Inference& op, const Operand& condition, const Operand& yes, const Operand& no) {
  Tensor& result = op.output(op.broadcast(condition, op.broadcast(yes, no)));
  compute_elements(result, {{yes, no}}, [&](const Index& index) {
    const Integer test = broadcast_element(condition, index);
    if (test.constant()) return broadcast_element(test.is(0) ? no : yes, index);
    return join(broadcast_element(yes, index), broadcast_element(no, index));
  });
  return result;
}

Tensor& map_elements(Inference& op, const Operand& input, Arithmetic fold) {
  Tensor& result = op.output(input);
  compute_elements(result, {&input, 1}, [&](const Index& index) {
    const Integer value = broadcast_element(input, index);
    return fold(value, value);
  });
  return result;
}

Tensor& convert(Inference& op, const Operand& input, const ElementType& to) {
  Tensor& result = op.output(input);
  result.dtype = to;
  const Tensor& from = input.tensor();
  const bool is_lossless =
      from.dtype == to.value || (from.dtype == DType::Int32 && to == DType::Int64);
  if (is_lossless) result.elements = from.elements;
  if (is_lossless || !holds_integers(to.value) || (!from.integers() && !from.reals()))
    return result;

  Elements converted;
  if (from.integers()) {
    for (const Integer& value : *from.integers()) {
      converted.integers.push_back(to == DType::Bool ? fold::unequal(value, 0)
                                                     : fitted(value, to.value));
    }
  } else if (to != DType::Bool && (from.dtype == DType::Float32 || from.dtype == DType::Float64) &&
             std::ssize(*from.reals()) <= kMaxFoldedElements) {
    for (const std::optional<double>& real : *from.reals()) {
      converted.integers.push_back(fitted(truncated(real, from.shape.origin()), to.value));
    }
  }
  if (!converted.integers.empty()) set_elements(result, std::move(converted));
  return result;
}

Tensor& count_up(Inference& op, const Operand& start, const Operand& limit, const Operand& step) {
  op.fail_if(step.value().is(0) || step.real() == 0.0, "needs a step other than 0", step.value());
  Integer count = maximum(ceil_divide(limit.value() - start.value(), step.value()), 0);
  // A size is never negative, so counting up to one gives as many.
  if (start.value().is(0) && step.value().is(1) && !limit.value().constant()) count = limit.value();
  if (start.real() && limit.real() && step.real() && !op.stopped()) {
    // Only a quotient that is exact, or far from a whole number, is safe from rounding.
    const double quotient = (*limit.real() - *start.real()) / *step.real();
    const bool is_exact = std::trunc(*start.real()) == *start.real() &&
                          std::trunc(*step.real() * 8) == *step.real() * 8;
    if (is_exact || std::abs(quotient - std::round(quotient)) > 0.01) {
      count = maximum(truncated(std::ceil(quotient), limit.origin()), 0);
    }
  }
  Tensor& result = op.output({count});
  compute_elements(result, {{start, step}}, [&](const Index& index) {
    return start.value() + step.value() * index.front();
  });
  return result;
}

namespace fold {

Integer add(const Integer& a, const Integer& b) { return a + b; }
Integer subtract(const Integer& a, const Integer& b) { return a - b; }
Integer multiply(const Integer& a, const Integer& b) { return a * b; }
Integer truncated_quotient(const Integer& a, const Integer& b) {
  const Integer floored = floor_divide(a, b);
  if (same(floored * b, a)) return floored;
  if (!a.constant() || !floored.constant()) return Integer::unknown(floored.origin());
  return below(floored, 0) ? floored + 1 : floored;
}
Integer truncated_remainder(const Integer& a, const Integer& b) {
  return a - truncated_quotient(a, b) * b;
}
Integer floored_remainder(const Integer& a, const Integer& b) { return a - floor_divide(a, b) * b; }
Integer equal(const Integer& a, const Integer& b) {
  return truth(same(a, b), conflict(a, b), a, b);
}
Integer unequal(const Integer& a, const Integer& b) { return 1 - equal(a, b); }
Integer less(const Integer& a, const Integer& b) {
  return truth(below(a, b), below(b, a) || same(a, b), a, b);
}
Integer less_equal(const Integer& a, const Integer& b) { return 1 - less(b, a); }
Integer greater(const Integer& a, const Integer& b) { return less(b, a); }
Integer greater_equal(const Integer& a, const Integer& b) { return 1 - less(a, b); }
Integer both(const Integer& a, const Integer& b) { return a * b; }
Integer either(const Integer& a, const Integer& b) { return 1 - (1 - a) * (1 - b); }
Integer negate(const Integer& a, const Integer&) { return -a; }
Integer absolute(const Integer& a, const Integer&) { return maximum(a, -a); }
Integer logical_not(const Integer& a, const Integer&) { return 1 - a; }

}  // namespace fold
}  // namespace graphlint::rules::ops
