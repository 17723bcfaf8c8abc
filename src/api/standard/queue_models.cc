// deque, list, queue and stack. Each is a list of `items`, and the index of its `head` among them,
// so that a reference to one element stays good when those before it are popped.
#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

Value make_queue(List items) {
  return Record::of("queue", {{"items", std::move(items)}, {"head", Integer(0)}});
}

Value combine(Call& call, const Value& a, std::string_view op, const Value& b) {
  static const ir::Type kLong{.kind = ir::Type::Kind::Integer, .is_signed = true, .bytes = 8};
  return call.machine.operators().binary(op, a, b, kLong, kLong);
}

Value part(Call& call, std::string_view name) { return field_of(call.machine, call.self(), name); }

Value head(Call& call) { return call.machine.load(part(call, "head")); }

/// The index past the last element.
Value tail(Call& call) {
  return call.machine.merger().map(call.machine.load(part(call, "items")), [](const Value& items) {
    return items.list() ? items.list()->size : Integer::unknown(items.origin());
  });
}

Value item(Call& call, const Value& index) {
  return element_of(call.machine, part(call, "items"), index);
}

Value size(Call& call) { return combine(call, tail(call), "-", head(call)); }

Value back(Call& call) { return item(call, combine(call, tail(call), "-", Integer(1))); }

Value push(Call& call) {
  append(call.machine, part(call, "items"), List::of({new_element(call)}, call.written()));
  return back(call);
}

Value pop_front(Call& call) {
  call.machine.store(part(call, "head"), combine(call, head(call), "+", Integer(1)));
  return {};
}

Value pop_back(Call& call) {
  const Value items = part(call, "items");
  List list = list_of(call.machine, call.machine.load(items));
  const Integer size = list.size - 1;
  call.machine.store(items, truncated(call.machine, std::move(list), size));
  return {};
}

}  // namespace

void queue_models(Library& library, World&) {
  const Library::Names sequences = {"std::deque", "std::list"};
  const Library::Names all = {"std::deque", "std::list", "std::queue", "std::stack"};
  const auto front = [](Call& call) { return item(call, head(call)); };
  library.add(sequences, {""},
              [](Call& call) { return make_queue(contents(call, call.result_type(), 0)); });
  library.add({"std::queue", "std::stack"}, {""},
              [](Call& call) { return call.size() == 0 ? make_queue({}) : call.unseen(); });
  library.add(sequences, {"clear", "assign", "operator="}, [](Call& call) {
    call.machine.store(call.self(), make_queue(contents(call, call.type(0), 1)));
    return call.self();
  });
  library.add(all, {"size"}, size);
  library.add(all, {"empty"}, [](Call& call) {
    return Value(call.machine.operators().equal(size(call), Integer(0)));
  });
  library.add(all, {"front", "begin", "cbegin"}, front);
  library.add(all, {"back", "top"}, back);
  library.add(sequences, {"end", "cend"}, [](Call& call) { return item(call, tail(call)); });
  library.add({"std::deque"}, {"operator[]", "at"},
              [](Call& call) { return item(call, combine(call, head(call), "+", call[1])); });
  library.add(sequences, {"push_back", "emplace_back"}, push);
  library.add({"std::queue", "std::stack"}, {"push", "emplace"}, push);
  library.add({"std::deque::pop_front", "std::list::pop_front", "std::queue::pop"}, pop_front);
  library.add({"std::deque::pop_back", "std::list::pop_back", "std::stack::pop"}, pop_back);
}

}  // namespace graphlint::api
