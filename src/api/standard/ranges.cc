#include "api/standard/ranges.h"

#include <algorithm>

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// Project code is run for each element of a range up to this long, and once for all beyond.
constexpr int64_t kMaxCallbacks = 256;

bool is_number(const ir::Type& type) {
  return type.kind == Kind::Bool || type.kind == Kind::Integer || type.kind == Kind::Float;
}

}  // namespace

const ir::Type& argument_of(const ir::Type& type, size_t index) {
  static const ir::Type kUnknown;
  return index < type.arguments.size() ? *type.arguments[index] : kUnknown;
}

const ir::Type& pointee(const ir::Type& type) {
  static const ir::Type kUnknown;
  const ir::Type& first = argument_of(type);
  if (type.kind == Kind::Pointer || type.kind == Kind::Array) return first;
  if (type.name == "std::back_insert_iterator") return argument_of(first);
  if (type.name == "std::reverse_iterator") return pointee(first);
  if (type.name != "std::iterator") return kUnknown;
  // A vector's iterator wraps a pointer and names its container. The others name their element.
  const bool wraps_pointer =
      first.kind == Kind::Pointer && argument_of(type, 1).kind == Kind::Library;
  return wraps_pointer ? pointee(first) : first;
}

Value coerced(Machine& machine, const Value& value, const ir::Type& type) {
  static const ir::Type kLong{.kind = Kind::Integer, .is_signed = true, .bytes = 8};
  return machine.merger().map(value, [&](const Value& each) {
    if (is_number(type)) return machine.operators().convert(each, kLong, type);
    if (type.name == "std::string") return each.pointer() ? string_of(machine, each) : each;
    const bool is_constructed = type.kind == Kind::Record && !each.record();
    // With no type to go by, a float may be about to become an integer.
    if (!is_constructed && (type.kind != Kind::Unknown || !each.real())) return each;
    machine.merger().lose(each, each.origin());
    return Value::unknown(each.origin());
  });
}

List generate(Call& call, const Integer& count, llvm::function_ref<Value(const Integer&)> make) {
  List values{count};
  if (count.constant().value_or(INT64_MAX) <= kMaxCallbacks) {
    for (int64_t i = 0; i < count.offset(); ++i) values.items.push_back(make(i));
    return values;
  }
  call.machine.repeat(call.at(), [&] {
    const Value next = make({});
    values.rest = call.machine.merger().blur(values.rest, next, {.in_loop = true});
  });
  return values;
}

List defaults(Call& call, const ir::Type& type, const Integer& count) {
  const auto make = [&](const Integer&) { return call.machine.construct(type, {}, call); };
  return type.kind == Kind::Record ? generate(call, count, make) : List::filled(count, make({}));
}

List contents(Call& call, const ir::Type& container, size_t first) {
  Machine& machine = call.machine;
  const bool has_allocator = call.size() > 0 && call.type(call.size() - 1).name == "std::allocator";
  const size_t count = call.size() - (has_allocator ? 1 : 0) - first;
  const ir::Type& element = argument_of(container);
  if (count == 0) return {Integer(0, call.written())};
  if (call.type(first).kind == Kind::Integer) {
    const Integer size = identified(machine, call[first].integer());
    return count > 1 ? List::filled(size, call[first + 1]) : defaults(call, element, size);
  }
  if (count == 1) return list_of(machine, call[first]);
  return map_list(read_range(machine, call[first], distance(machine, call[first], call[first + 1])),
                  [&](const Value& item) { return coerced(machine, item, element); });
}

List truncated(Machine& machine, List list, const Integer& size) {
  if (!size.constant()) return List::filled(size, machine.merger().any_element(list, {}));
  list.items.resize(std::clamp<int64_t>(size.offset(), 0, std::ssize(list.items)));
  list.size = size;
  return list;
}

Value new_element(Call& call) {
  const ir::Type& type = argument_of(call.type(0));
  // The frontend has built what is emplaced, and the program neither copies nor moves it.
  const bool is_built = call.method().starts_with("emplace") && call.size() == 2 &&
                        call.callee.template_arguments.empty();
  return is_built ? call[1] : call.machine.construct(type, call.rest(1), call);
}

Value raise(Call& call, const ir::Type& exception) {
  call.machine.raise(exception, Value::unknown());
  return {};
}

Value as_element(Call& call, const Value& address) {
  const bool is_copy = call.callee.result && call.callee.result->kind == Kind::Bool;
  return is_copy ? call.machine.load(address) : address;
}

}  // namespace graphlint::api
