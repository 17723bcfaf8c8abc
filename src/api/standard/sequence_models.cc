// vector, array, deque, list, initializer_list, spans, and their iterators.
#include <algorithm>

#include "api/standard/values.h"
#include "api/workshop.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

const ir::Type& element_type(const ir::Type& sequence) {
  static const ir::Type kUnknown;
  return sequence.arguments.empty() ? kUnknown : *sequence.arguments.front();
}

bool is_count(const ir::Type& type) { return type.kind == Kind::Integer; }

size_t count_without_allocator(const Call& call) {
  const bool has_allocator = call.size() > 0 && call.type(call.size() - 1).name == "std::allocator";
  return call.size() - (has_allocator ? 1 : 0);
}

/// The elements that the arguments from `first` on give: (list), (count), (count, value), (value)
/// or (first, last).
List contents(Call& call, const ir::Type& sequence, size_t first, bool takes_one_value = false) {
  Machine& machine = call.machine;
  const size_t count = count_without_allocator(call) - first;
  const ir::Type& element = element_type(sequence);
  if (count == 0) return {Integer(0, call.written())};
  if (count == 1 && takes_one_value && call.type(first).name != "std::initializer_list") {
    return List::of({call[first]}, call.written());
  }
  if (is_count(call.type(first))) {
    return List::filled(identified(machine, call[first].integer()),
                        count > 1 ? call[first + 1] : machine.construct(element, {}, call));
  }
  if (count == 1) return list_of(machine, call[first]);
  const List range =
      read_range(machine, call[first], distance(machine, call[first], call[first + 1]));
  // The elements may be converted on the way, from a type that we are not told.
  return map_list(range, [&](const Value& item) {
    const bool is_kept =
        element.kind == Kind::Float ? element.bytes >= 8 && item.real() : !item.real();
    return is_kept ? item : Value::unknown(item.origin());
  });
}

Value construct(Call& call) {
  if (call.size() >= 2 && call[0].record(kFile)) return call[0];
  return call.by_cases([](Call& each) {
    const List list = contents(each, each.result_type(), 0);
    return Value(list, each.size() == 1 && each[0].list() ? each[0].origin() : each.written());
  });
}

Value construct_array(Call& call) {
  const ir::Type& type = call.result_type();
  const ir::Type& element = element_type(type);
  const bool is_class = element.kind == Kind::Library || element.kind == Kind::Record;
  return List::filled(Integer(type.arguments.back()->number, call.written()),
                      is_class ? call.machine.construct(element, {}, call) : Value::unknown());
}

Value construct_span(Call& call) {
  Machine& machine = call.machine;
  if (call.size() == 0) return List();
  if (call.type(0).name == "std::initializer_list" || call[0].record(kSpan)) return call[0];
  const bool is_container = call.size() == 1;
  const Value data = is_container ? element_of(machine, call.passed(0), Integer(0)) : call[0];
  const Value size = is_container             ? Value(list_of(machine, call[0]).size)
                     : is_count(call.type(1)) ? call[1]
                                              : Value(distance(machine, call[0], call[1]));
  return {Record::of(kSpan, {{"data", data}, {"size", size}}), call[0].origin()};
}

Value size_of(Call& call) {
  Machine& machine = call.machine;
  if (call.type(0).kind == Kind::Array) return Integer(call.type(0).number, call.written());
  const Value size = machine.merger().map(call[0], [&](const Value& each) -> Value {
    if (each.record(kSpan)) return each["size"];
    if (const auto entries = entries_of(each)) return Integer(std::ssize(*entries));
    if (each.string()) return Integer(std::ssize(*each.string()), each.origin());
    return each.list() ? each.list()->size : Integer::unknown(each.origin());
  });
  const bool is_sequence = call.type(0).name == "std::vector" || call[0].list();
  if (!size.is_unknown() || !is_sequence || call[0].record() ||
      !interp::Heap::is_exact(call.self())) {
    return size;
  }
  // Give it an identity, so that the next call agrees.
  List list = list_of(machine, call[0]);
  const std::string name = variable_of(call[0]);
  list.size = machine.logic().symbol(name.empty() ? "" : name + ".size()", size.origin());
  machine.store(call.self(), {list, call[0].origin()});
  return list.size;
}

Value address_at(Call& call, const Value& index) {
  if (call[0].record(kSpan)) return call.machine.operators().advance(call[0]["data"], index);
  return element_of(call.machine, call.self(), index);
}

Value access(Call& call, World& world, const Value& index) {
  // A Run marks the size of the list that it fills.
  const auto is_result = [](const Value& list) {
    const Origin origin = list.list() ? list.list()->size.origin() : Origin();
    return origin && origin->kind == Origin::Kind::Described;
  };
  if (const Value list = call[0]; is_result(list)) {
    const Integer& count = list.list()->size;
    if (world.check(call,
                    sites::ResultAccess{call.at(), variable_of(list), index.integer(), count})) {
      return call.result(Value::unknown(Origin::doubt(call.at(), "this index is out of range")));
    }
  }
  return address_at(call, index);
}

Value last_index(Call& call) {
  return call.machine.merger().map(size_of(call),
                                   [](const Value& size) { return size.integer() - 1; });
}

/// Replaces the list at `self` by what `change` makes of it.
Value rewrite(Call& call, llvm::function_ref<List(List)> change) {
  return call.by_cases([&](Call& each) {
    each.machine.store(each.self(), {change(list_of(each.machine, each[0])), each[0].origin()});
    return each.self();
  });
}

List truncated(Machine& machine, List list, const Integer& size) {
  if (!size.constant()) return List::filled(size, machine.merger().any_element(list, {}));
  list.items.resize(std::clamp<int64_t>(size.offset(), 0, std::ssize(list.items)));
  list.size = size;
  return list;
}

/// The list with `removed` elements at `position` replaced by `added`.
Value splice(Call& call, const Integer& position, const Integer& removed, const List& added) {
  Machine& machine = call.machine;
  const Value self = call.self();
  const List old = list_of(machine, call[0]);
  if (!same(position, old.size)) {
    const Value after = element_of(machine, self, position + removed);
    const List tail = read_range(machine, after, old.size - position - removed);
    machine.store(self, {truncated(machine, old, position), call[0].origin()});
    append(machine, self, added);
    append(machine, self, tail);
  } else {
    append(machine, self, added);
  }
  return element_of(machine, self, position);
}

Integer position_of(Call& call, size_t index) {
  return distance(call.machine, element_of(call.machine, call.self(), Integer(0)), call[index]);
}

Value push_back(Call& call) {
  Machine& machine = call.machine;
  const Value item = machine.construct(element_type(call.type(0)), call.rest(1), call);
  append(machine, call.self(), List::of({item}, call.written()));
  return call.callee.result->is_reference() ? address_at(call, last_index(call)) : Value();
}

Value resize(Call& call) {
  Machine& machine = call.machine;
  return rewrite(call, [&](const List& old) {
    const Integer size = identified(machine, call[1].integer());
    if (below(size, old.size) || same(size, old.size)) return truncated(machine, old, size);
    const Value filler =
        call.size() > 2 ? call[2] : machine.construct(element_type(call.type(0)), {}, call);
    if (old.size.is(0)) return List::filled(size, filler);
    if (const auto kept = old.elements(); kept && size.constant()) return List{size, *kept, filler};
    return List::filled(size,
                        machine.merger().blur(machine.merger().any_element(old, {}), filler, {}));
  });
}

Value swap(Call& call) {
  const Value first = call[0];
  call.machine.store(call.passed(0), call[1]);
  call.machine.store(call.passed(1), first);
  return {};
}

/// The key after this one in the table that `entry` points into, or before it.
Value step_in_table(Machine& machine, const Pointer& entry, bool forward) {
  const Value table = machine.load(entry.parent());
  if (!entries_of(table)) {
    machine.merger().lose(entry, table.origin());
    return Value::unknown(table.origin());
  }
  std::string_view found = forward ? kTableEnd : entry.last->field;
  for (const auto& [key, value] : table.record()->fields) {
    if (forward && key > entry.last->field) return entry.parent().field(key);
    if (!forward && key < entry.last->field) found = key;
  }
  return entry.parent().field(found);
}

Value moved(Call& call, const Value& iterator, const Value& count, bool forward) {
  Machine& machine = call.machine;
  return machine.merger().map(iterator, [&](const Value& each) {
    if (each.pointer() && each.pointer()->last && !each.pointer()->is_element() &&
        count.constant() == 1) {
      return step_in_table(machine, *each.pointer(), forward);
    }
    return machine.operators().advance(each, forward ? count.integer() : -count.integer());
  });
}

Value step(Call& call) {
  const std::string_view op = call.method();
  const bool by_one = op == "operator++" || op == "operator--";
  const Value before = call[0];
  const bool forward = op.find('-') == std::string_view::npos;
  call.machine.store(call.self(), moved(call, before, by_one ? Integer(1) : call[1], forward));
  return by_one && call.size() > 1 ? before : call.self();
}

void add_iterators(Library& library) {
  const Library::Names iterator = {"std::iterator"};
  library.add(iterator, {"", "operator*", "operator->", "base"},
              [](Call& call) { return call[0]; });
  library.add(iterator, {"operator++", "operator--", "operator+=", "operator-="}, step);
  library.add({"std::advance"}, step);
  library.add({"std::iterator::operator+", "std::iterator::operator[]", "std::next"},
              [](Call& call) { return moved(call, call[0], call[1], true); });
  library.add({"std::iterator::operator-", "std::prev"}, [](Call& call) -> Value {
    if (is_count(call.type(1))) return moved(call, call[0], call[1], false);
    return distance(call.machine, call[1], call[0]);
  });
  library.add({"std::distance"},
              [](Call& call) -> Value { return distance(call.machine, call[0], call[1]); });
  library.add(iterator, kComparisons, compare);
  library.add({"std::back_inserter"}, [](Call& call) -> Value {
    return Record::of("back_inserter", {{"list", call.passed(0)}});
  });

  // What vector<bool> has in place of a reference.
  library.add({"std::_Bit_reference::operator cast"},
              [](Call& call) { return call.machine.load(call[0]); });
  library.add({"std::_Bit_reference::operator="}, [](Call& call) {
    const bool is_proxy = call.type(1).kind != Kind::Bool;
    call.machine.store(call[0], is_proxy ? call.machine.load(call[1]) : call[1]);
    return call.self();
  });
}

void add_changes(Library& library) {
  const Library::Names growing = {"std::vector", "std::deque", "std::list", "absl::InlinedVector"};
  library.add(growing, {""}, construct);
  library.add(growing, {"push_back", "emplace_back"}, push_back);
  library.add(growing, {"resize"}, resize);
  library.add(growing, {"reserve", "shrink_to_fit", "capacity"}, no_effect);
  library.add(growing, {"swap"}, swap);
  library.add({"std::swap", "std::string::swap", "std::unique_ptr::swap"}, swap);
  library.add(growing, {"clear"}, [](Call& call) {
    call.machine.store(call.self(), List{Integer(0, call.written())});
    return Value();
  });
  library.add(growing, {"assign", "operator="}, [](Call& call) {
    return rewrite(call, [&](const List&) { return contents(call, call.type(0), 1); });
  });
  library.add(growing, {"pop_back"}, [](Call& call) {
    return rewrite(call,
                   [&](const List& old) { return truncated(call.machine, old, old.size - 1); });
  });
  // Iterators into a list survive these, and ours would not.
  const Library::Names indexed = {"std::vector", "absl::InlinedVector"};
  library.add(indexed, {"insert"}, exact([](Call& call) {
                return splice(call, position_of(call, 1), 0, contents(call, call.type(0), 2, true));
              }));
  library.add(indexed, {"erase"}, exact([](Call& call) {
                const Integer first = position_of(call, 1);
                return splice(call, first, call.size() > 2 ? position_of(call, 2) - first : 1, {});
              }));
  library.add({"std::array::array"}, construct_array);
  library.add({"std::array::fill"}, [](Call& call) {
    return rewrite(call, [&](const List& old) { return List::filled(old.size, call[1]); });
  });
}

}  // namespace

void sequence_models(Library& library, World& world) {
  const Library::Names all = {
      "std::vector",           "std::array", "std::deque", "std::list",
      "std::initializer_list", "std::span",  "absl::Span", "absl::InlinedVector"};
  const auto begin = [](Call& call) { return address_at(call, Integer(0)); };
  const auto end = [](Call& call) { return address_at(call, size_of(call)); };
  const auto empty = [](Call& call) {
    return Value(call.machine.operators().equal(size_of(call), Integer(0)));
  };
  library.add(all, {"size", "length"}, size_of);
  library.add(all, {"empty"}, empty);
  library.add(all, {"begin", "cbegin", "data"}, begin);
  library.add(all, {"end", "cend"}, end);
  library.add({"std::size", "std::ssize"}, size_of);
  library.add({"std::empty"}, empty);
  for (const auto& [name, model] :
       {std::pair<std::string_view, interp::Model>{"begin", begin}, {"end", end}}) {
    // The free functions serve maps and strings too.
    library.add({"std"}, {name, "c" + std::string(name)}, [model](Call& call) {
      return call[0].list() || call.type(0).kind == Kind::Array ? model(call) : call.unseen();
    });
  }
  library.add(all, {"operator[]", "at"},
              [&world](Call& call) { return access(call, world, call[1]); });
  library.add(all, {"front"}, [&world](Call& call) { return access(call, world, Integer(0)); });
  library.add(all, {"back"}, [](Call& call) { return address_at(call, last_index(call)); });
  library.add(all, {"operator==", "operator!="}, compare);
  library.add({"std::span::span", "absl::Span::Span", "absl::MakeSpan", "absl::MakeConstSpan"},
              construct_span);
  library.add({"std::initializer_list::initializer_list"}, [](Call&) { return Value(List()); });
  library.add({"std::allocator::allocator"}, no_effect);
  add_changes(library);
  add_iterators(library);
}

}  // namespace graphlint::api
