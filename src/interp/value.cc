#include "interp/value.h"

#include <algorithm>

namespace graphlint::interp {
namespace {

constexpr size_t kMaxBriefLength = 60;

template <typename T>
T& unshare(std::shared_ptr<T>& held) {
  if (held.use_count() > 1) held = std::make_shared<T>(*held);
  return *held;
}

template <typename Fields>
auto position_of(Fields& fields, std::string_view name) {
  return std::lower_bound(
      fields.begin(), fields.end(), name,
      [](const auto& field, std::string_view key) { return field.first < key; });
}

bool identical(const Integer& a, const Integer& b) {
  return same(a, b) || (!a.known() && !b.known());
}

bool identical(const List& a, const List& b) {
  const auto equal = [](const Value& x, const Value& y) { return identical(x, y); };
  return identical(a.size, b.size) && identical(a.rest, b.rest) &&
         std::equal(a.items.begin(), a.items.end(), b.items.begin(), b.items.end(), equal);
}

bool identical(const Record& a, const Record& b) {
  const auto equal = [](const auto& x, const auto& y) {
    return x.first == y.first && identical(x.second, y.second);
  };
  return a.type == b.type && a.kind == b.kind && a.is_table == b.is_table &&
         std::equal(a.fields.begin(), a.fields.end(), b.fields.begin(), b.fields.end(), equal);
}

bool identical(const Choice& a, const Choice& b) {
  return a.fork.test == b.fork.test && identical(a.yes, b.yes) && identical(a.no, b.no);
}

}  // namespace

Pointer Pointer::field(std::string_view name) const {
  return {object, std::make_shared<const Step>(Step{last, name, {}}), cast_from};
}

Pointer Pointer::element(Integer index) const {
  return {object, std::make_shared<const Step>(Step{last, {}, std::move(index)}), cast_from};
}

Value::Value(const Integer& integer)
    : data_(integer.known() ? Data(integer.with_origin({})) : Data(Unknown())),
      origin_(integer.origin()) {}

Value::Value(List list, Origin origin)
    : data_(std::make_shared<List>(std::move(list))), origin_(std::move(origin)) {}

Value::Value(Record record, Origin origin)
    : data_(std::make_shared<Record>(std::move(record))), origin_(std::move(origin)) {}

Value::Value(Choice choice) : data_(std::make_shared<const Choice>(std::move(choice))) {}

Value Value::string(std::string text, Origin origin) {
  return {Data(std::make_shared<const std::string>(std::move(text))), std::move(origin)};
}

Integer Value::integer() const {
  if (const auto* held = std::get_if<Integer>(&data_)) return held->with_origin(origin_);
  if (truth() && truth()->id <= kAlways.id) return {*truth() == kAlways ? 1 : 0, origin_};
  return Integer::unknown(origin_);
}

const ir::Callee* Value::function() const {
  const auto* held = std::get_if<const ir::Callee*>(&data_);
  return held ? *held : nullptr;
}

const Record* Value::record(std::string_view kind) const {
  return record() && record()->kind == kind ? record() : nullptr;
}

Value Value::operator[](std::string_view field) const {
  const Value* found = record() ? record()->find(field) : nullptr;
  return found ? *found : unknown(origin_);
}

List& Value::edit_list() { return unshare(std::get<std::shared_ptr<List>>(data_)); }

Record& Value::edit_record() { return unshare(std::get<std::shared_ptr<Record>>(data_)); }

std::string Value::brief() const {
  if (const auto* held = std::get_if<Integer>(&data_)) return to_string(*held);
  return string() && string()->size() <= kMaxBriefLength ? "'" + *string() + "'" : "";
}

bool identical(const Pointer& a, const Pointer& b) {
  const Pointer::Step* x = a.last.get();
  const Pointer::Step* y = b.last.get();
  while (x != y && x && y && x->field == y->field && identical(x->index, y->index)) {
    x = x->before.get();
    y = y->before.get();
  }
  return a.object == b.object && x == y && a.cast_from == b.cast_from;
}

bool identical(const Value& a, const Value& b) {
  if (a.data_.index() != b.data_.index()) return false;
  if (const auto* x = std::get_if<Integer>(&a.data_))
    return identical(*x, std::get<Integer>(b.data_));
  if (a.real()) return *a.real() == *b.real();
  if (a.truth()) return *a.truth() == *b.truth();
  if (a.pointer()) return identical(*a.pointer(), *b.pointer());
  if (a.function()) return a.function() == b.function();
  if (a.string()) return *a.string() == *b.string();
  if (a.list()) return a.list() == b.list() || identical(*a.list(), *b.list());
  if (a.record()) return a.record() == b.record() || identical(*a.record(), *b.record());
  if (a.choice()) return a.choice() == b.choice() || identical(*a.choice(), *b.choice());
  return !a.handle() || a.handle()->same(*b.handle());
}

List List::of(std::vector<Value> items, Origin origin) {
  const Integer size(std::ssize(items), std::move(origin));
  return {size, std::move(items), {}};
}

Value List::at(int64_t index) const {
  if (index >= 0 && index < std::ssize(items)) return items[index];
  const bool exists = index >= 0 && (!size.constant() || index < *size.constant());
  return exists && !rest.is_nothing() ? rest : Value::unknown(size.origin());
}

std::optional<std::vector<Value>> List::elements() const {
  const std::optional<int64_t> count = size.constant();
  if (!count || *count < 0 || *count > kMaxListItems) return std::nullopt;
  std::vector<Value> all = items;
  all.resize(*count, at(std::ssize(items)));
  return all;
}

Record Record::of(std::string_view kind, Fields fields) {
  Record record{.kind = kind};
  for (auto& [name, value] : fields) record[name] = std::move(value);
  return record;
}

const Value* Record::find(std::string_view name) const {
  const auto found = position_of(fields, name);
  return found != fields.end() && found->first == name ? &found->second : nullptr;
}

Value& Record::operator[](std::string_view name) {
  auto found = position_of(fields, name);
  if (found == fields.end() || found->first != name) found = fields.emplace(found, name, Value());
  return found->second;
}

}  // namespace graphlint::interp
