// vector, array, initializer_list and spans.
#include "api/standard/ranges.h"
#include "api/workshop.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

Value construct(Call& call) {
  if (call.size() >= 2 && call[0].record(kFile)) return call[0];
  return call.by_cases([](Call& each) {
    const List list = contents(each, each.result_type(), 0);
    return Value(list, each.size() == 1 && each[0].list() ? each[0].origin() : each.written());
  });
}

Value construct_array(Call& call) {
  const ir::Type& type = call.result_type();
  const ir::Type& element = argument_of(type);
  const bool is_class = element.kind == Kind::Library || element.kind == Kind::Record;
  const Integer size(argument_of(type, 1).number, call.written());
  return is_class ? defaults(call, element, size) : List::filled(size, Value::unknown());
}

Value construct_span(Call& call) {
  Machine& machine = call.machine;
  if (call.size() == 0) return List();
  if (call.type(0).name == "std::initializer_list" || call[0].record(kSpan)) return call[0];
  const bool is_container = call.size() == 1;
  const Value data = is_container ? element_of(machine, call.passed(0), Integer(0)) : call[0];
  const Value size = is_container ? Value(list_of(machine, call[0]).size)
                     : call.type(1).kind == Kind::Integer
                         ? call[1]
                         : Value(distance(machine, call[0], call[1]));
  return {Record::of(kSpan, {{"data", data}, {"size", size}}), call[0].origin()};
}

Value size_of(Call& call) {
  Machine& machine = call.machine;
  if (call.type(0).kind == Kind::Array) return Integer(call.type(0).number, call.written());
  const Value size = machine.merger().map(call[0], [&](const Value& each) -> Value {
    if (each.record(kSpan)) return each["size"];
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
  const std::string& name = call.type(0).name;
  if (name != "std::span" && name != "absl::Span")
    return element_of(call.machine, call.self(), index);
  // A span of a braced list holds that list itself.
  return call.machine.merger().map(call[0], [&](const Value& span) {
    return span.list() ? element_of(call.machine, call.self(), index)
                       : call.machine.operators().advance(span["data"], index);
  });
}

Value subspan(Call& call) {
  const Integer left = size_of(call).integer() - call[1].integer();
  const Integer wanted = call[2].integer();
  const Integer size = wanted.is(-1) || below(left, wanted) ? left
                       : below(wanted, left + 1)            ? wanted
                                                            : Integer();
  return Record::of(kSpan, {{"data", address_at(call, call[1])}, {"size", size}});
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
  if (call.method() == "at" && below(size_of(call).integer(), index.integer() + 1)) {
    return raise(call, kOutOfRange);
  }
  return as_element(call, address_at(call, index));
}

Value last_index(Call& call) {
  return call.machine.merger().map(size_of(call),
                                   [](const Value& size) { return size.integer() - 1; });
}

/// Replaces the list at `self` by what `change` makes of it.
Value rewrite(Call& call, llvm::function_ref<List(const List&)> change) {
  Machine& machine = call.machine;
  machine.store(call.self(), machine.merger().map(call[0], [&](const Value& each) {
    return Value(change(list_of(machine, each)), each.origin());
  }));
  return call.self();
}

/// The list with `removed` elements at `position` replaced by `added`.
Value splice(Call& call, const Integer& position, const Integer& removed, const List& added) {
  Machine& machine = call.machine;
  const Value self = call.self();
  const List old = list_of(machine, call[0]);
  if (!same(position, old.size) && !old.size.is(0)) {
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

Value insert(Call& call) {
  const bool is_one = call.size() == 3 && call.type(2).name != "std::initializer_list";
  return splice(call, position_of(call, 1), 0,
                is_one ? List::of({call[2]}, call.written()) : contents(call, call.type(0), 2));
}

Value push_back(Call& call) {
  append(call.machine, call.self(), List::of({new_element(call)}, call.written()));
  return call.callee.result->kind == Kind::Void ? Value() : address_at(call, last_index(call));
}

Value resize(Call& call) {
  Machine& machine = call.machine;
  const List old = list_of(machine, call[0]);
  const Integer size = identified(machine, call[1].integer());
  const bool shrinks = below(size, old.size + 1);
  const bool grows = old.size.is(0) || below(old.size, size);
  const Integer count = grows ? size - old.size : Integer();
  if (!shrinks) {
    append(machine, call.self(),
           call.size() > 2 ? List::filled(count, call[2])
                           : defaults(call, argument_of(call.type(0)), count));
  }
  List list = shrinks ? old : list_of(machine, machine.load(call.self()));
  if (!grows) list = truncated(machine, std::move(list), size);
  list.size = size;
  machine.store(call.self(), {std::move(list), call[0].origin()});
  return {};
}

Value swap(Call& call) {
  const Value first = call[0];
  call.machine.store(call.passed(0), call[1]);
  call.machine.store(call.passed(1), first);
  return {};
}

void add_changes(Library& library) {
  const Library::Names growing = {"std::vector", "absl::InlinedVector"};
  library.add(growing, {""}, construct);
  library.add(growing, {"push_back", "emplace_back"}, push_back);
  library.add(growing, {"resize"}, exact(resize));
  library.add(growing, {"reserve", "shrink_to_fit", "capacity"}, no_effect);
  library.add(growing, {"swap"}, swap);
  library.add({"std::swap", "std::string::swap", "std::unique_ptr::swap"}, swap);
  library.add(growing, {"clear"}, [](Call& call) {
    call.machine.store(call.self(), List{Integer(0, call.written())});
    return Value();
  });
  library.add(growing, {"assign", "operator="}, exact([](Call& call) {
                call.machine.store(call.self(),
                                   {contents(call, call.type(0), 1), call[0].origin()});
                return call.self();
              }));
  library.add(growing, {"pop_back"}, [](Call& call) {
    return rewrite(call,
                   [&](const List& old) { return truncated(call.machine, old, old.size - 1); });
  });
  library.add(growing, {"insert"}, exact(insert));
  library.add(growing, {"emplace"}, exact([](Call& call) {
                const bool is_copy =
                    call.size() == 3 && interp::same_type(call.type(2), argument_of(call.type(0)));
                return is_copy ? insert(call) : call.unseen();
              }));
  library.add(growing, {"erase"}, exact([](Call& call) {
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
  const Library::Names all = {"std::vector", "std::array", "std::initializer_list",
                              "std::span",   "absl::Span", "absl::InlinedVector"};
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
  library.add(all, {"back"},
              [](Call& call) { return as_element(call, address_at(call, last_index(call))); });
  library.add(all, {"operator==", "operator!="}, compare);
  library.add({"std::span::span", "absl::Span::Span", "absl::MakeSpan", "absl::MakeConstSpan"},
              construct_span);
  library.add({"std::span", "absl::Span"}, {"subspan"}, subspan);
  library.add({"std::initializer_list::initializer_list"}, [](Call&) { return Value(List()); });
  library.add({"std::allocator::allocator"}, no_effect);
  add_changes(library);
}

}  // namespace graphlint::api
