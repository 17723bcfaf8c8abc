// How a run begins: globals, and the arguments of the entry point.
#include <algorithm>

#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::interp {
namespace {

using Kind = ir::Type::Kind;

// About two seconds. The largest programs that we have seen take a tenth of it.
constexpr uint64_t kMaxSteps = 10'000'000;
// So many of the program's arguments have an identity.
constexpr int kKnownArguments = 32;

/// Whether evaluating it may do more than read globals.
bool has_effects(const ir::Node& node) {
  if (node.op == ir::Op::Load && node.operands.front().op == ir::Op::Global) return false;
  return node.op == ir::Op::Global || (node.callee && !node.callee->key.empty()) ||
         std::any_of(node.operands.begin(), node.operands.end(), has_effects);
}

}  // namespace

Machine::Machine(const Context& context, ir::Linked<ir::Function> entry)
    : context_(context), entry_(entry), deadline_(kMaxSteps) {
  frames_.push_back({entry.definition, entry.unit});
}

Machine::Outcome Machine::run() {
  if (entry_is_main()) initialize_globals();
  const Value self = object_for_entry();
  std::vector<Value> arguments = unknown_arguments(*entry_);
  if (entry_is_main()) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = arguments_of_main(entry_->parameters[i]);
    }
  }
  const Value result = enter(entry_, self, std::move(arguments), entry_->at, nullptr);

  if (steps_ > deadline_ || logic_.exhausted()) {
    if (!outcome_.gave_up) {
      outcome_.gave_up = Origin::doubt(
          entry_->at,
          graphlint::format("'{}' takes more steps to follow than the limit", entry_->name));
    }
  } else if (entry_is_main()) {
    const Condition ends_well = logic_.both(path_, logic_.negate(operators_.truth(result)));
    journal_.note_success(logic_.either(ends_well, exited_well_));
  }
  outcome_.findings = journal_.take_findings();
  return std::move(outcome_);
}

void Machine::give_up(Origin why) {
  outcome_.gave_up = std::move(why);
  deadline_ = 0;
}

// Globals are initialised when first used. These may do more than set their own value.
void Machine::initialize_globals() {
  for (const ir::Unit& each : context_.program.units()) {
    if (&each != entry_.unit && each.has_main()) continue;
    frames_.back().unit = &each;
    for (const ir::Global& variable : each.globals) {
      if (!variable.initializer.empty() && has_effects(variable.initializer.front())) {
        global(variable.key, variable.at);
      }
    }
  }
  frames_.back().unit = entry_.unit;
}

Value Machine::global(std::string_view key, const Location& at) {
  if (const auto found = globals_.find(key); found != globals_.end()) return found->second;
  const ir::Linked<ir::Global> variable = context_.program.global(key, viewpoint());
  const Origin unset =
      Origin::doubt(at, "no one definition of this variable is among the files checked");
  const State outer = state();
  std::vector<Exit> outer_exits = std::exchange(exits_, {});
  const int outer_repeats = std::exchange(repeats_, 0);
  Value address;
  heap_.before_main([&] {
    path_ = kAlways;
    address = globals_[key] = heap_.allocate(Value::unknown(unset));
    if (!variable) return;
    frames_.push_back({entry_.definition, variable.unit, std::vector<Value>(variable->slots)});
    if (variable->initializer.empty()) {
      const bool is_class = variable->type->kind == Kind::Library;
      const ir::Node site{.op = ir::Op::Zero, .type = variable->type, .at = variable->at};
      if (!is_class)
        store(address, named(zero(*variable->type, site), Origin::Kind::Named, variable->at,
                             variable->name));
    } else {
      evaluate_into(variable->initializer.front(), address, variable->name, &variable->at);
    }
    frames_.pop_back();
    path_ = kAlways;

    const bool is_mutable = context_.survey.mutable_globals().contains(key);
    if (!variable->flag.empty()) {
      store(address, flag(variable->flag, variable->at, load(address), *variable->type));
    } else if (!entry_is_main() && is_mutable && !context_.survey.writers_of_global(key).empty()) {
      heap_.spoil(
          address,
          Origin::doubt(
              variable->at,
              graphlint::format("'{}' may be changed before '{}' is called, and no main calls that",
                                variable->name, entry_->name)));
    } else if (!is_mutable && !variable->initializer.empty()) {
      heap_.freeze(*address.pointer());
    }
  });
  repeats_ = outer_repeats;
  exits_ = std::move(outer_exits);
  path_ = outer.path;
  arm_ = outer.arm;
  return address;
}

Value Machine::arguments_of_main(const ir::Parameter& parameter) {
  if (parameter.type->kind != Kind::Pointer) {
    const Value count = input(*parameter.type, parameter.name);
    assume(logic_.less(0, count.integer()));
    return count;
  }
  List texts = List::filled(Integer(), Value::unknown());
  for (int i = 0; i < kKnownArguments; ++i) {
    texts.items.push_back(input(*parameter.type, graphlint::format("{}[{}]", parameter.name, i)));
  }
  return heap_.allocate(std::move(texts)).element(0);
}

std::vector<Value> Machine::unknown_arguments(const ir::Function& function) {
  const Origin why = Origin::doubt(
      function.at,
      graphlint::format("no main calls '{}', so its arguments are unknown", function.name));
  // What the tree passes and we did not follow is a doubt. Plain data that it never passes is as
  // much an input as `argv` is.
  const bool is_passed = context_.survey.may_be_called(function);
  std::vector<Value> arguments;
  for (const ir::Parameter& parameter : function.parameters) {
    std::set<std::string_view> seen;
    const bool is_input = !is_passed && is_plain_data(*parameter.type, seen);
    const Value unknown = Value::unknown(is_input ? Origin() : why);
    // Two references may name one object, so only what cannot be written gets one of its own.
    const bool is_read_only = parameter.type->is_reference() && referent(*parameter.type).is_const;
    arguments.push_back(is_read_only ? Value(heap_.allocate(unknown)) : unknown);
  }
  return arguments;
}

bool Machine::is_plain_data(const ir::Type& type, std::set<std::string_view>& seen) const {
  const auto is_plain = [&](const ir::Type* part) { return is_plain_data(*part, seen); };
  if (type.kind == Kind::Record) {
    const ir::Record* record = record_of(type);
    return record && (!seen.insert(record->key).second ||
                      std::ranges::all_of(record->fields, is_plain, &ir::Field::type));
  }
  const bool is_opaque = type.kind == Kind::Unknown || type.kind == Kind::Void ||
                         type.kind == Kind::Function || context_.survey.matters(type);
  return !is_opaque && std::ranges::all_of(type.arguments, is_plain);
}

}  // namespace graphlint::interp
