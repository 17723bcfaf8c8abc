#include "graphlint/sizes.h"

#include <algorithm>

#include "graphlint/format.h"

namespace graphlint {
namespace {

using Kind = Source::Kind;

// A list of indices may run to thousands. A message shows enough to tell which list it is.
constexpr int64_t kMaxListedItems = 8;

const Tensor& no_tensor() {
  static const Tensor kNone;
  return kNone;
}

std::string_view name_of(const Source& source) {
  const bool is_named = source.tensor && !source.tensor->name.empty();
  return is_named ? std::string_view(source.tensor->name) : source.role;
}

std::string tensor_text(const Source& source) {
  const Shape& shape = source.tensor->shape;
  return shape.ranked() ? graphlint::format("'{}' {}", name_of(source), shape)
                        : graphlint::format("'{}'", name_of(source));
}

std::string list_text(const Sizes& sizes) {
  if (!sizes.known()) return "[...]";
  std::string text;
  for (const Size& item : sizes.slice(0, kMaxListedItems)) {
    text += (text.empty() ? "" : ", ") + to_string(item.number());
  }
  return "[" + text + (sizes.size() > kMaxListedItems ? ", ...]" : "]");
}

/// From 0, and within 0 to `size`.
int64_t clamped(int64_t position, int64_t size) {
  return std::clamp<int64_t>(position < 0 ? position + size : position, 0, size);
}

}  // namespace

Size Size::called(std::string_view word) const {
  Size result = *this;
  result.source_.word = word;
  return result;
}

Sizes::Sizes(const Shape& shape, Source source) : Sizes(shape.dims(), source, shape.origin()) {
  known_ = shape.ranked();
}

Sizes::Sizes(const std::vector<Integer>& items, Source source, Origin origin)
    : source_(source), origin_(std::move(origin)) {
  items_.reserve(items.size());
  for (const Integer& item : items) {
    source.index = static_cast<int32_t>(items_.size());
    items_.emplace_back(item, source);
  }
}

Sizes Sizes::unknown(Origin origin) {
  Sizes result;
  result.known_ = false;
  result.origin_ = std::move(origin);
  return result;
}

Sizes Sizes::repeat(const Integer& length, const Size& item) {
  const int64_t count = length.constant().value_or(-1);
  if (count < 0 || count > kMaxKnownElements) return unknown(length.origin());
  Sizes result;
  result.items_.assign(count, item);
  result.origin_ = length.origin();
  return result;
}

Size Sizes::operator[](int64_t position) const {
  if (position < -size() || position >= size()) return {};
  return items_[position < 0 ? position + size() : position];
}

bool Sizes::is_constant() const {
  return known_ &&
         std::all_of(begin(), end(), [](const Size& item) { return item.constant().has_value(); });
}

bool Sizes::contains(int64_t value) const {
  return std::any_of(begin(), end(), [&](const Size& item) { return item.is(value); });
}

Sizes Sizes::derived() const {
  Sizes result;
  result.known_ = known_;
  result.origin_ = origin_;
  return result;
}

Sizes Sizes::slice(int64_t from, int64_t to) const {
  Sizes result = derived();
  from = clamped(from, size());
  to = std::max(from, clamped(to, size()));
  result.items_.assign(begin() + from, begin() + to);
  return result;
}

Sizes Sizes::with(int64_t position, const Size& item) const {
  Sizes result = *this;
  result.set(position, item);
  return result;
}

Sizes Sizes::without(int64_t position) const {
  if (position < -size() || position >= size()) return unknown(origin_);
  Sizes result = slice(0);
  result.items_.erase(result.items_.begin() + clamped(position, size()));
  return result;
}

Sizes Sizes::inserting(int64_t position, const Size& item) const {
  if (!known_ || position < -size() - 1 || position > size()) return unknown(origin_);
  Sizes result = slice(0);
  result.items_.insert(result.items_.begin() + clamped(position, size() + 1), item);
  return result;
}

void Sizes::set(int64_t position, const Size& item) {
  source_ = {};
  if (position >= -size() && position < size()) items_[clamped(position, size())] = item;
}

void Sizes::push_back(const Size& item) {
  source_ = {};
  if (size() >= kMaxKnownElements) *this = unknown(origin_);
  if (known_) items_.push_back(item);
}

Sizes operator+(Sizes a, const Sizes& b) {
  a.origin_ |= b.origin_;
  if (!a.known_ || !b.known_ || a.size() + b.size() > kMaxKnownElements) {
    return Sizes::unknown(a.origin_);
  }
  a.source_ = {};
  a.items_.insert(a.items_.end(), b.begin(), b.end());
  return a;
}

Integer Sizes::product() const {
  if (!known_) return Integer::unknown(origin_);
  Integer result(1, items_.empty() ? origin_ : Origin());
  for (const Size& item : items_) result = result * item;
  return result;
}

Integer Sizes::sum() const {
  if (!known_) return Integer::unknown(origin_);
  Integer result = 0;
  for (const Size& item : items_) result = result + item;
  return result;
}

Shape Sizes::shape() const {
  if (!known_ || size() > kMaxRank) return Shape::unknown(origin_);
  std::vector<Dim> dims;
  dims.reserve(items_.size());
  for (const Size& item : items_) {
    dims.push_back(below(item, 0) ? Dim::unknown(item.origin()) : item.number());
  }
  return Shape(std::move(dims), origin_);
}

Sizes Sizes::called(std::string_view word) const {
  Sizes result = *this;
  result.source_.word = word;
  return result;
}

Operand::Operand() : Operand(no_tensor(), {}) {}

Operand::Operand(const Tensor& tensor, std::string_view role)
    : Sizes(tensor.shape, {.kind = Kind::Axes, .tensor = &tensor, .role = role}) {}

bool Operand::present() const { return &tensor() != &no_tensor(); }

const Tensor& Operand::tensor() const { return source().tensor ? *source().tensor : no_tensor(); }

Size Operand::value() const {
  const Source from{.kind = Kind::Elements, .tensor = &tensor(), .role = source().role};
  const std::vector<Integer>* integers = tensor().integers();
  return {integers && integers->size() == 1 ? integers->front() : Integer(), from};
}

Sizes Operand::values() const {
  if (length().is(0)) return {value()};
  const Source from{.kind = Kind::Elements, .tensor = &tensor(), .role = source().role};
  const Origin length_origin = rank() == 1 ? origin() | (*this)[0].origin() : origin();
  if (const std::vector<Integer>* integers = tensor().integers()) {
    return {*integers, from, length_origin};
  }
  const int64_t count = product().constant().value_or(-1);
  if (count < 0 || count > kMaxRank) return unknown(length_origin);
  return {std::vector<Integer>(count), from, length_origin};
}

std::optional<double> Operand::real() const {
  const auto* reals = tensor().reals();
  return reals && reals->size() == 1 ? reals->front() : std::nullopt;
}

Text Operand::text() const {
  const std::vector<Text>* strings = tensor().strings();
  return strings && strings->size() == 1 ? strings->front() : Text();
}

Operand Operand::component(int64_t index) const {
  const Resource* resource = tensor().resource.get();
  if (!resource || index < 0 || index >= std::ssize(resource->components)) return {};
  return {resource->components[index], name_of(source())};
}

Operand Operand::assuming_rank(int64_t rank) const {
  if (ranked() || rank < 0 || rank > kMaxRank) return *this;
  Operand result = *this;
  static_cast<Sizes&>(result) = Sizes(std::vector<Integer>(rank), source(), origin());
  return result;
}

bool indivisible(const Integer& value, const Integer& divisor) {
  const int64_t by = divisor.constant().value_or(0);
  if (!value.known() || by == 0 || by == -1) return false;
  const auto is_multiple = [&](const Integer::Term& term) { return term.coefficient % by == 0; };
  return value.offset() % by != 0 &&
         std::all_of(value.terms().begin(), value.terms().end(), is_multiple);
}

bool outside(const Integer& value, const Integer& lowest, const Integer& highest) {
  return below(value, lowest) || below(highest, value);
}

Integer ceil_divide(const Integer& a, const Integer& b) { return -floor_divide(-a, b); }

Integer minimum(const Integer& a, const Integer& b) {
  return below(a, b) ? a : below(b, a) ? b : join(a, b);
}

Integer maximum(const Integer& a, const Integer& b) {
  return below(a, b) ? b : below(b, a) ? a : join(a, b);
}

std::string to_string(const Size& size) {
  const Source& source = size.source();
  if (source.kind == Kind::Axes) {
    return source.word.empty()
               ? graphlint::format("axis {} of {}", source.index, tensor_text(source))
               : graphlint::format("the {} of {}", source.word, tensor_text(source));
  }
  if (!source.word.empty()) return graphlint::format("the {} ({})", source.word, size.number());
  if (source.kind == Kind::Computed) return to_string(size.number());
  return source.index < 0
             ? graphlint::format("'{}' ({})", source.role, size.number())
             : graphlint::format("'{}'[{}] ({})", source.role, source.index, size.number());
}

std::string to_string(const Sizes& sizes) {
  const Source& source = sizes.source();
  if (!source.word.empty()) return graphlint::format("the {} {}", source.word, list_text(sizes));
  if (source.kind == Kind::Axes) return tensor_text(source);
  if (source.kind == Kind::Computed) return list_text(sizes);
  return graphlint::format("'{}' {}", source.role, list_text(sizes));
}

}  // namespace graphlint
