// Running statements, but for loops.
#include <algorithm>

#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::interp {

using ir::Op;

Value Machine::run_sequence(const ir::Node& node) {
  const size_t mark = exits_.size();
  Value last;
  for (const ir::Node& part : node.operands) {
    if (part.op == Op::Label) land(mark, Op::Goto, part.text);
    last = evaluate(part);
  }
  return node.op == Op::Sequence ? last : Value();
}

void Machine::declare(const ir::Node& node) {
  const bool is_set = !node.operands.empty();
  const Value start =
      is_set ? Value::unknown() : blank(*node.type, {Origin::Kind::Named, node.at, node.text});
  const Value place = heap_.allocate(start);
  frames_.back().slots[node.number] = place.with_origin({Origin::Kind::Named, node.at, node.text});
  if (!is_set) return;
  // A reference is only another name: the notes keep to the object's own.
  evaluate_into(node.operands[0], place, node.type->is_reference() ? "" : node.text, &node.at);
  const ir::Type::Kind kind = node.type->kind;
  const bool is_scalar = kind == ir::Type::Kind::Integer || kind == ir::Type::Kind::Bool;
  if (node.type->is_const && is_scalar && !load(place).is_unknown()) heap_.freeze(*place.pointer());
}

void Machine::run_finally(const ir::Node& node) {
  const size_t mark = exits_.size();
  evaluate(node.operands[0]);
  State after_body = state();
  const size_t end = exits_.size();
  for (size_t i = mark; i < end; ++i) {
    restore(exits_[i].state);
    evaluate(node.operands[1]);
    exits_[i].state = state();
  }
  restore(std::move(after_body));
  evaluate(node.operands[1]);
}

void Machine::run_switch(const ir::Node& node) {
  const Value value = evaluate(node.operands[0]);
  const std::vector<ir::Node>& statements = node.operands[1].operands;
  std::vector<Condition> matches(statements.size(), kNever);
  Condition none = kAlways;
  for (size_t i = 0; i < statements.size(); ++i) {
    if (statements[i].op != Op::Case || statements[i].operands.empty()) continue;
    const Condition equal = operators_.equal(value, evaluate(statements[i].operands[0]));
    matches[i] = logic_.both(none, equal);
    none = logic_.both(none, logic_.negate(equal));
  }

  const State entry = state();
  const auto enter_if = [&](Condition condition, const Location& at) {
    const Condition path = logic_.both(entry.path, condition);
    if (logic_.feasible(path)) join({entry.heap, path, {&at, true}});
  };
  const size_t mark = exits_.size();
  path_ = kNever;
  for (size_t i = 0; i < statements.size(); ++i) {
    const ir::Node& statement = statements[i];
    if (statement.op == Op::Label) land(mark, Op::Goto, statement.text);
    if (statement.op == Op::Case) {
      enter_if(statement.operands.empty() ? std::exchange(none, kNever) : matches[i], statement.at);
    }
    evaluate(statement);
  }
  land(mark, Op::Break);
  // An enum may hold a value that no case names, but its author seldom lets it.
  const Condition unmatched = logic_.both(entry.path, none);
  if (logic_.feasible(unmatched)) join({entry.heap, unmatched, {}}, true);
}

bool Machine::catches(const ir::Type& handler, const ir::Type& thrown) const {
  using Kind = ir::Type::Kind;
  const ir::Type& wanted = referent(handler);
  if (wanted.kind == Kind::Void || wanted.kind == Kind::Unknown || thrown.kind == Kind::Unknown) {
    return true;
  }
  if (thrown.kind != Kind::Record && thrown.kind != Kind::Library) return same_type(wanted, thrown);
  const auto is_wanted = [&](const std::string& name) {
    return context_.library.derives(name, wanted.name);
  };
  const ir::Record* record = record_of(thrown);
  return is_wanted(thrown.name) ||
         (record && std::any_of(record->bases.begin(), record->bases.end(), is_wanted));
}

void Machine::run_try(const ir::Node& node) {
  const size_t mark = exits_.size();
  evaluate(node.operands[0]);
  const auto throws = std::stable_partition(
      exits_.begin() + mark, exits_.end(), [](const Exit& exit) { return exit.kind != Op::Throw; });
  std::vector<Exit> thrown(std::make_move_iterator(throws), std::make_move_iterator(exits_.end()));
  exits_.erase(throws, exits_.end());

  for (const ir::Node& handler : std::span(node.operands).subspan(1)) {
    const State others = state();
    path_ = kNever;
    Exit caught{Op::Throw};
    std::erase_if(thrown, [&](const Exit& exit) {
      if (!catches(*handler.type, *exit.type)) return false;
      caught.exception = merger_.choose(join(exit.state), exit.exception, caught.exception);
      static const ir::Type kUnknown;
      caught.type = !caught.type || same_type(*caught.type, *exit.type) ? exit.type : &kUnknown;
      return true;
    });
    if (alive()) {
      if (handler.number >= 0) {
        frames_.back().slots[handler.number] = heap_.allocate(heap_.allocate(caught.exception));
      }
      handling_.push_back(caught);
      evaluate(handler.operands[0]);
      handling_.pop_back();
    }
    join(others);
  }
  std::move(thrown.begin(), thrown.end(), std::back_inserter(exits_));
}

void Machine::raise(const ir::Type& type, Value exception) {
  jump({.kind = Op::Throw, .type = &type, .exception = std::move(exception)});
}

void Machine::run_throw(const ir::Node& node) {
  if (!node.operands.empty()) return raise(*node.operands[0].type, evaluate(node.operands[0]));
  if (!handling_.empty()) jump(handling_.back());
  path_ = kNever;
}

void Machine::inspect_failure(Condition succeeded) {
  if (assertions_ > 0) journal_.note_success(logic_.both(path_, logic_.negate(succeeded)));
}

void Machine::run_check(const ir::Node& node) {
  ++assertions_;
  const Condition condition = test(node.operands[0]);
  --assertions_;
  const bool is_fatal = node.number == 0;
  if (!is_fatal && decide(condition) == false) return;
  const bool was_open = !decide(condition);
  assume(condition);
  // To assert that a call has failed is to expect it.
  if (was_open) journal_.note_success(condition);
}

}  // namespace graphlint::interp
