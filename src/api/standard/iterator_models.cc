// Iterators of every container, and their adaptors.
#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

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

Value reversed(Value base) { return Record::of(kReversed, {{"base", std::move(base)}}); }

Value moved(Machine& machine, const Value& iterator, const Value& count, bool forward) {
  return machine.merger().map(iterator, [&](const Value& each) {
    if (each.record(kReversed)) return reversed(moved(machine, each["base"], count, !forward));
    if (each.pointer() && each.pointer()->last && !each.pointer()->is_element() &&
        count.constant() == 1) {
      return step_in_table(machine, *each.pointer(), forward);
    }
    return machine.operators().advance(each, forward ? count : Value(-count.integer()));
  });
}

Value step(Call& call) {
  const std::string_view op = call.method();
  const bool by_one = op == "operator++" || op == "operator--";
  const Value before = call[0];
  const bool forward = op.find('-') == std::string_view::npos;
  call.machine.store(call.self(),
                     moved(call.machine, before, by_one ? Integer(1) : call[1], forward));
  return by_one && call.size() > 1 ? before : call.self();
}

Value plus(Call& call) {
  const size_t count = call.type(0).kind == Kind::Integer ? 0 : 1;
  return moved(call.machine, call[1 - count], call[count], true);
}

Value minus(Call& call) {
  if (call.type(1).kind == Kind::Integer) return moved(call.machine, call[0], call[1], false);
  return distance(call.machine, call[1], call[0]);
}

Value dereference(Call& call) {
  Machine& machine = call.machine;
  const Value iterator = call.size() > 1 ? plus(call) : call[0];
  const bool is_reversed = call.type(0).name == "std::reverse_iterator";
  return as_element(call,
                    is_reversed ? moved(machine, iterator["base"], Integer(1), false) : iterator);
}

/// rbegin() and rend() of a container that is held as a list.
Value reverse_end(Call& call) {
  Machine& machine = call.machine;
  if (!call[0].list()) return call.unseen();
  const bool is_begin = call.method().ends_with("begin");
  return reversed(element_of(machine, call.self(), is_begin ? call[0].list()->size : Integer(0)));
}

void add_reversal(Library& library) {
  const Library::Names reverse = {"std::reverse_iterator"};
  library.add({"std::vector", "std::array", "absl::InlinedVector", "std"},
              {"rbegin", "crbegin", "rend", "crend"}, reverse_end);
  library.add(reverse, {""}, [](Call& call) {
    return call.type(0).name == "std::reverse_iterator" ? call[0] : reversed(call[0]);
  });
  library.add(reverse, {"base"}, [](Call& call) { return call[0]["base"]; });
  library.add(reverse, kComparisons, [](Call& call) {
    static const ir::Type kBool{Kind::Bool};
    const std::string_view op = call.method().substr(std::string_view("operator").size());
    return call.machine.operators().binary(op, call[1]["base"], call[0]["base"], kBool,
                                           call.type(0));
  });
}

}  // namespace

void iterator_models(Library& library, World&) {
  const Library::Names both = {"std::iterator", "std::reverse_iterator"};
  library.add({"std::iterator"}, {"", "base"}, [](Call& call) { return call.result(call[0]); });
  library.add({"std::iterator"}, kComparisons, compare);
  library.add(both, {"operator*", "operator->", "operator[]"}, dereference);
  library.add(both, {"operator++", "operator--", "operator+=", "operator-="}, step);
  library.add(both, {"operator+"}, plus);
  library.add(both, {"operator-"}, minus);
  library.add({"std::advance"}, step);
  library.add({"std::next"}, plus);
  library.add({"std::prev"}, minus);
  library.add({"std::distance"},
              [](Call& call) -> Value { return distance(call.machine, call[0], call[1]); });
  library.add({"std::back_inserter"}, [](Call& call) -> Value {
    return Record::of("back_inserter", {{"list", call.passed(0)}});
  });
  add_reversal(library);

  // What vector<bool> has in place of a reference.
  library.add({"std::_Bit_reference::operator cast"},
              [](Call& call) { return call.machine.load(call[0]); });
  library.add({"std::_Bit_reference::operator="}, [](Call& call) {
    const bool is_proxy = call.type(1).kind != Kind::Bool;
    call.machine.store(call[0], is_proxy ? call.machine.load(call[1]) : call[1]);
    return call.self();
  });
}

}  // namespace graphlint::api
