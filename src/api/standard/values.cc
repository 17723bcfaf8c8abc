#include "api/standard/values.h"

#include <algorithm>

#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// A string that doubles in a loop must not take the memory with it. No path or name is this long.
constexpr size_t kMaxStringLength = 4096;
// Copies longer than this are of data, whose single elements prove nothing.
constexpr int64_t kMaxCopiedItems = 4096;

List unknown_list(const Integer& size, const Origin& why) {
  return List::filled(size, Value::unknown(why));
}

void append_to(Machine& machine, Value& target, const List& values) {
  if (target.choice()) {
    target = machine.merger().map(Value(target), [&](Value each) {
      append_to(machine, each, values);
      return each;
    });
    return;
  }
  if (!target.list()) {
    machine.merger().lose(target, target.origin());
    target = {unknown_list({}, target.origin()), target.origin()};
  }
  List& list = target.edit_list();
  const Integer size = list.size + values.size;
  const int64_t old_size = list.size.constant().value_or(-1);
  if (old_size >= 0 && old_size + std::ssize(values.items) <= interp::kMaxListItems) {
    list.items.resize(old_size, list.at(std::ssize(list.items)));
    list.items.insert(list.items.end(), values.items.begin(), values.items.end());
    list.rest = values.rest;
  } else if (!values.size.is(0)) {
    const Value old_rest = list.size.is(std::ssize(list.items)) ? Value() : list.rest;
    list.rest = machine.merger().blur(old_rest, machine.merger().any_element(values, {}), {});
  }
  list.size = size;
}

}  // namespace

Value compare(Call& call) {
  static const ir::Type kBool{Kind::Bool};
  const std::string_view op = call.method().substr(std::string_view("operator").size());
  const auto is_text = [&](size_t index) {
    const std::string& name = call.type(index).name;
    return name.starts_with("std::string") || name == "tensorflow::tstring";
  };
  const auto side = [&](size_t index) {
    if (!is_text(0) && !is_text(1)) return call[index];
    return call.machine.merger().map(
        call[index], [&](const Value& each) { return string_of(call.machine, each); });
  };
  return call.machine.operators().binary(op, side(0), side(1), kBool, call.type(0));
}

Value field_of(Machine& machine, const Value& address, std::string_view name) {
  return machine.merger().map(machine.resolve(address), [&](const Value& each) {
    return each.pointer() ? Value(each.pointer()->field(name)) : Value::unknown(each.origin());
  });
}

Value element_of(Machine& machine, const Value& address, const Value& index) {
  return machine.merger().map(machine.resolve(address), [&](const Value& list) {
    return machine.merger().map(machine.resolve(index), [&](const Value& each) {
      return list.pointer() ? Value(list.pointer()->element(each.integer()))
                            : Value::unknown(list.origin());
    });
  });
}

List list_of(Machine& machine, const Value& sequence) {
  if (sequence.list()) return *sequence.list();
  if (sequence.record(kSpan)) {
    return read_range(machine, sequence["data"], machine.resolve(sequence["size"]).integer());
  }
  if (sequence.choice()) {
    const Value flat = machine.merger().flatten(sequence, {});
    if (flat.list()) return *flat.list();
  }
  return unknown_list(Integer::unknown(sequence.origin()), sequence.origin());
}

List read_range(Machine& machine, const Value& first, const Integer& count) {
  if (count.is(0)) return {count};
  const Value start = machine.resolve(first);
  if (start.record(kReversed)) {
    const List range =
        read_range(machine, machine.operators().advance(start["base"], -count), count);
    std::optional<std::vector<Value>> items = range.elements();
    if (!items) return List::filled(count, machine.merger().any_element(range, {}));
    std::reverse(items->begin(), items->end());
    return {count, std::move(*items)};
  }
  const Pointer* pointer = start.pointer();
  if (count.is(1)) return {count, {machine.load(start)}};
  if (!pointer || !pointer->is_element() || pointer->cast_from) {
    machine.merger().lose(start, start.origin());
    return unknown_list(count, start.origin());
  }
  const Value whole = machine.load(pointer->parent());
  const List source = list_of(machine, whole);
  const int64_t offset = pointer->last->index.constant().value_or(-1);
  if (offset < 0) return List::filled(count, machine.merger().any_element(source, {}));

  const int64_t known = std::ssize(source.items);
  const int64_t length = std::max<int64_t>(count.constant().value_or(0), 0);
  List range{count};
  for (int64_t i = offset; i < known && i - offset < length; ++i) {
    range.items.push_back(machine.resolve(source.items[i]));
  }
  if (!count.constant()) range.rest = machine.merger().any_element(source, {});
  if (std::ssize(range.items) < length) range.rest = source.at(std::max(known, offset));
  return range;
}

Value write_range(Machine& machine, const Value& first, const List& values) {
  const Value start = machine.resolve(first);
  if (start.record("back_inserter")) {
    append(machine, start["list"], values);
    return start;
  }
  const Pointer* pointer = start.pointer();
  const bool is_plain = pointer && pointer->is_element() && !pointer->cast_from;
  const Integer size =
      is_plain ? list_of(machine, machine.load(pointer->parent())).size : Integer();
  if (is_plain && pointer->last->index.is(0) && size.known() && same(size, values.size)) {
    machine.store(pointer->parent(), List{size, values.items, values.rest});
  } else if (values.size.constant().value_or(INT64_MAX) <= kMaxCopiedItems &&
             (is_plain || values.size.is(1))) {
    for (int64_t i = 0; i < values.size.offset(); ++i) {
      machine.store(machine.operators().advance(start, Integer(i)), values.at(i));
    }
  } else {
    machine.merger().lose(values, {});
    machine.heap().spoil(start, {});
  }
  return machine.operators().advance(start, values.size);
}

Integer distance(Machine& machine, const Value& first, const Value& last) {
  static const ir::Type kDifference{.kind = Kind::Integer, .is_signed = true, .bytes = 8};
  static const ir::Type kPointer{Kind::Pointer};
  if (first.record(kReversed)) return distance(machine, last["base"], first["base"]);
  return machine.resolve(machine.operators().binary("-", last, first, kDifference, kPointer))
      .integer();
}

void append(Machine& machine, const Value& address, const List& values) {
  machine.heap().update(machine.resolve(address),
                        [&](Value& target) { append_to(machine, target, values); });
}

List map_list(List list, llvm::function_ref<Value(const Value&)> function) {
  for (Value& item : list.items) item = function(item);
  if (!list.rest.is_nothing()) list.rest = function(list.rest);
  return list;
}

std::optional<std::vector<Value>> entries_of(const Value& table) {
  if (!table.record() || !table.record()->is_table) return std::nullopt;
  std::vector<Value> entries;
  for (const auto& field : table.record()->fields) entries.push_back(field.second);
  return entries;
}

Value make_table(Machine& machine, const std::vector<std::pair<std::string, Value>>& entries) {
  Record table{.is_table = true};
  for (const auto& [key, value] : entries) {
    table[machine.keep("s" + key)] = make_pair(Value::string(key, value.origin()), value);
  }
  return table;
}

Value make_pair(Value first, Value second) {
  return Record::of({}, {{"first", std::move(first)}, {"second", std::move(second)}});
}

Value string_of(Machine& machine, const Value& value) {
  const Value resolved = machine.resolve(value);
  const Pointer* pointer = resolved.pointer();
  if (!pointer && !resolved.list()) return resolved;
  const bool is_start = pointer && pointer->is_element() && pointer->last->index.is(0);
  const Value array = is_start ? machine.load(pointer->parent()) : resolved;
  // The variable that points to it is where this string was picked among others.
  if (const Origin& holder = resolved.origin();
      array.string() && holder && holder->kind == Origin::Kind::Named) {
    return interp::named(array, holder->kind, holder->at, holder->subject);
  }
  if (array.string() || array.record(kFile)) return array;
  std::string text;
  for (size_t i = 0; array.list() && i < kMaxStringLength; ++i) {
    const std::optional<int64_t> letter = array.list()->at(i).constant();
    if (!letter) break;
    if (*letter == 0) return Value::string(text, array.origin());
    text += static_cast<char>(*letter);
  }
  return Value::unknown(array.origin());
}

Text text_of(Machine& machine, const Value& value) {
  const Value text = string_of(machine, value);
  return {text.string() ? std::optional(*text.string()) : std::nullopt, text.origin()};
}

Value value_of(const Text& text) {
  return text.value ? Value::string(*text.value, text.origin) : Value::unknown(text.origin);
}

Value printed(Call& call, size_t index) {
  const ir::Type& type = call.type(index);
  return call.machine.merger().map(call[index], [&](const Value& value) {
    if (type.kind != Kind::Integer && type.kind != Kind::Bool) {
      const bool ends_at_null = type.kind == Kind::Pointer || type.kind == Kind::Array;
      const Value text = ends_at_null || !value.list() ? string_of(call.machine, value) : value;
      if (text.string() && ends_at_null) {
        return Value::string(text.string()->substr(0, text.string()->find('\0')), text.origin());
      }
      const bool is_text = text.string() || text.record(kFile) || text.is_integer();
      return is_text ? text : Value::unknown(value.origin());
    }
    const std::optional<int64_t> number = value.constant();
    const bool is_letter = type.kind == Kind::Integer && type.bytes == 1;
    if (!number || (*number < 0 && !type.is_signed) || (is_letter && type.name != "char")) {
      return Value::unknown(value.origin());
    }
    return Value::string(
        is_letter ? std::string(1, static_cast<char>(*number)) : std::to_string(*number),
        value.origin());
  });
}

Value concatenate(const Value& a, const Value& b) {
  if (a.string() && a.string()->empty()) return b;
  if (b.string() && b.string()->empty()) return a;
  Origin origin = a.origin() | b.origin();
  if (!a.string() || !b.string() || a.string()->size() + b.string()->size() > kMaxStringLength) {
    return Value::unknown(std::move(origin));
  }
  return Value::string(*a.string() + *b.string(), std::move(origin));
}

std::optional<Text> file_of(Machine& machine, const Value& bytes) {
  Value held = machine.resolve(bytes);
  if (const Pointer* pointer = held.pointer()) {
    if (pointer->is_element() && pointer->last->index.constant().value_or(0) != 0) return {};
    held = machine.load(pointer->is_element() ? pointer->parent()
                                              : Pointer{pointer->object, pointer->last});
  }
  return held.record(kFile) ? std::optional(text_of(machine, held["path"])) : std::nullopt;
}

Value make_maybe(Condition has_value, Value value) {
  return Record::of("maybe", {{"ok", has_value}, {"value", std::move(value)}});
}

Integer identified(Machine& machine, const Integer& number) {
  return number.known() ? number : machine.logic().symbol("", number.origin());
}

}  // namespace graphlint::api
