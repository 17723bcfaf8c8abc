// Evaluating expressions.
#include <algorithm>

#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::interp {
namespace {

using ir::Op;
using Kind = ir::Type::Kind;

/// The variable or field that an address expression ends in, if it does.
std::string_view name_of(const ir::Node& address, const ir::Function* function) {
  if (address.op == Op::Field) return address.text;
  const bool is_parameter =
      address.op == Op::Local && function && address.number < std::ssize(function->parameters);
  return is_parameter ? std::string_view(function->parameters[address.number].name) : "";
}

bool is_variable(const ir::Node& node) {
  return node.op == Op::Local || node.op == Op::Field || node.op == Op::Global;
}

/// An alias may stand for a number, but it is no name for an object.
Value through_alias(const Value& value, const ir::Node& alias) {
  if (alias.type->kind != Kind::Library || value.string())
    return named(value, Origin::Kind::Named, alias.at, alias.text);
  if (!value.record()) return value;
  return value.with_origin({Origin::Kind::Described, alias.at,
                            graphlint::format("its type comes from '{}'", alias.text),
                            value.origin()});
}

/// How many elements an array has, or a library's class that is braced like one.
std::optional<int64_t> extent_of(const ir::Type& type) {
  if (type.kind == Kind::Array && type.number >= 0) return type.number;
  if (type.kind == Kind::Library && type.arguments.size() == 2 &&
      type.arguments[1]->kind == Kind::Constant &&
      type.bytes == type.arguments[1]->number * type.arguments[0]->bytes) {
    return type.arguments[1]->number;
  }
  return std::nullopt;
}

}  // namespace

Value named(const Value& value, Origin::Kind kind, const Location& at, std::string_view name) {
  if (name.empty() || name.starts_with("__") || value.is_nothing()) return value;
  if (value.choice()) {
    return map_parts(value, [&](const Value& each) { return named(each, kind, at, name); });
  }
  return value.with_origin({kind, at, std::string(name), value.origin(), value.brief()});
}

Value Machine::evaluate(const ir::Node& node) {
  if (++steps_ > deadline_ || logic_.exhausted()) path_ = kNever;
  return alive() ? evaluate_step(node) : Value();
}

Condition Machine::test(const ir::Node& node) { return operators_.truth(evaluate(node)); }

Value Machine::evaluate_step(const ir::Node& node) {
  const auto operand = [&](size_t index) { return evaluate(node.operands[index]); };
  const auto written = [&] { return Origin(Origin::Kind::Written, node.at); };
  switch (node.op) {
    case Op::Unknown:
      return lost(node);
    case Op::Integer:
      if (node.type->kind == Kind::Bool) return Value::boolean(node.number != 0, written());
      return Integer(node.number, {Origin::Kind::Written,
                                   node.at,
                                   {},
                                   {},
                                   node.text.empty() ? std::to_string(node.number) : ""});
    case Op::Float:
      return Value::real(node.real, written());
    case Op::String:
      return Value::string(node.text, written());
    case Op::Null:
      return {Pointer(), written()};
    case Op::Zero:
      return zero(*node.type, node);
    case Op::Function:
      return Value::function(*node.callee);
    case Op::Alias:
      return through_alias(operand(0), node);

    case Op::Local:
      return local(node).with_origin({});
    case Op::Global:
      return global(node.text, node.at);
    case Op::This:
      return frames_.back().self;
    case Op::Field:
      return merger_.map(resolve(operand(0)), [&](const Value& base) {
        return base.pointer() ? Value(base.pointer()->field(node.text))
                              : Value::unknown(base.origin());
      });
    case Op::Decay:
      return merger_.map(resolve(operand(0)), [&](const Value& array) {
        return array.pointer() ? Value(array.pointer()->element(0)) : array;
      });
    case Op::Temporary:
    case Op::New: {
      const Value place = heap_.allocate(Value::unknown());
      evaluate_into(node.operands[0], place);
      return place;
    }
    case Op::NewArray: {
      const Integer count = resolve(operand(0)).integer();
      return heap_.allocate(List::filled(count, Value::unknown())).element(0);
    }

    case Op::Load:
    case Op::Take:
      return load(node);
    case Op::Store:
    case Op::Update:
    case Op::PostUpdate:
      return assign(node);
    case Op::Initialize: {
      const Value place = operand(0);
      const ir::Node& value = node.operands[1];
      evaluate_into(value, place, name_of(node.operands[0], nullptr), &value.at);
      return place;
    }

    case Op::Unary:
      return operators_.unary(node.text, operand(0), *node.type);
    case Op::Binary: {
      const Value left = operand(0);
      return operators_.binary(node.text, left, operand(1), *node.type, *node.operands[0].type);
    }
    case Op::And:
    case Op::Or: {
      const auto right = [&] { return Value(test(node.operands[1])); };
      const auto settled = [&] { return Value::boolean(node.op == Op::Or); };
      const Condition left = test(node.operands[0]);
      const Location& at = node.operands[0].at;
      const Value result =
          node.op == Op::And ? branch(left, at, right, settled) : branch(left, at, settled, right);
      return operators_.convert(result, {Kind::Bool}, *node.type);
    }
    case Op::Conditional:
    case Op::If:
      return branch(
          test(node.operands[0]), node.operands[0].at, [&] { return operand(1); },
          [&] { return node.operands.size() > 2 ? operand(2) : Value(); });
    case Op::Convert:
      return convert(node);
    case Op::Downcast:
      return downcast(node);

    case Op::List:
      return list(node);
    case Op::Aggregate:
      return aggregate(node);
    case Op::Member:
      return named(operand(0), Origin::Kind::Named, node.at, node.text);

    case Op::Call:
    case Op::CallVirtual:
    case Op::CallIndirect:
    case Op::Construct:
      return call(node, nullptr);

    case Op::Sequence:
    case Op::Block:
      return run_sequence(node);
    case Op::Declare:
      declare(node);
      break;
    case Op::Finally:
      run_finally(node);
      break;
    case Op::Loop:
      run_loop(node);
      break;
    case Op::Switch:
      run_switch(node);
      break;
    case Op::Return:
      if (!node.operands.empty()) evaluate_into(node.operands[0], Value(frames_.back().result));
      [[fallthrough]];
    case Op::Break:
    case Op::Continue:
      jump({node.op});
      break;
    case Op::Goto:
      jump({.kind = node.op, .label = node.text});
      break;
    case Op::Try:
      run_try(node);
      break;
    case Op::Throw:
      run_throw(node);
      break;
    case Op::Check:
      run_check(node);
      break;
    case Op::Case:
    case Op::Label:
    case Op::Catch:
      break;
  }
  return {};
}

// A constructor may keep the address of its object, so the object is built where it will stay.
void Machine::evaluate_into(const ir::Node& node, const Value& place, std::string_view name,
                            const Location* named_at) {
  const bool is_call =
      node.op == Op::Construct || node.op == Op::Call || node.op == Op::CallVirtual;
  const bool in_place = is_call && node.type->kind == Kind::Record && Heap::is_exact(place) &&
                        (node.op == Op::Construct || !node.callee->result->is_reference());
  const Value value = in_place && alive() ? call(node, &place) : evaluate(node);
  if (!alive()) return;
  store(place, named_at ? named(value, Origin::Kind::Named, *named_at, name) : value);
}

// A jump may have passed over the declaration. The slot's origin holds the variable's name.
Value& Machine::local(const ir::Node& node) {
  Value& slot = frames_.back().slots[node.number];
  if (slot.is_nothing()) slot = heap_.allocate(Value::unknown());
  return slot;
}

Value Machine::load(const ir::Node& node) {
  const Value address = resolve(evaluate(node.operands[0]));
  Value value = load(address);
  // What a reference holds is an address, though the node has the referent's type.
  const Kind kind = is_variable(node.operands[0]) && node.operands[0].type->is_reference()
                        ? Kind::Pointer
                        : node.type->kind;
  // Summaries of loops, letters and copied ranges leave numbers that have yet to wrap round.
  const bool is_narrow = kind == Kind::Integer && node.type->bytes < 8;
  if (is_narrow && value.constant().value_or(0) >> 7 != 0) {
    value = operators_.convert(value, *node.type, *node.type);
  }
  if (value.is_unknown() && (kind == Kind::Integer || kind == Kind::Bool)) {
    // Give it an identity, so that two reads agree.
    const bool is_exact = Heap::is_exact(address);
    std::string name(is_exact && address.pointer()->last ? address.pointer()->last->field : "");
    if (const Origin& origin = value.origin(); name.empty() && origin) {
      if (origin->kind == Origin::Kind::Named || origin->kind == Origin::Kind::Passed) {
        name = origin->subject;
      }
    }
    value = kind == Kind::Bool ? Value(logic_.unknown(), value.origin())
                               : Value(logic_.symbol(std::move(name), value.origin()));
    if (is_exact) store(address, value);
  }
  if (kind == Kind::Record && value.record() && value.record()->type &&
      value.record()->type->key != node.type->name) {
    value.edit_record().type = record_of(*node.type);
  }
  if (node.op == Op::Take) heap_.forget(address, Origin::doubt(node.at, "it is moved from here"));
  return value;
}

Value Machine::assign(const ir::Node& node) {
  Value value = evaluate(node.operands[0]);
  const ir::Node& target = node.operands[1];
  const Value address = resolve(evaluate(target));
  if (!alive()) return {};
  Value before;
  if (node.op != Op::Store) {
    before = load(address);
    const ir::Type& type = *node.type;
    const ir::Type& operand = *node.operands[0].type;
    const bool is_widened = type.kind != Kind::Pointer && node.text != "<<" && node.text != ">>" &&
                            (operand.kind == Kind::Float || type.kind == Kind::Bool ||
                             (type.kind == operand.kind && operand.bytes >= type.bytes));
    const ir::Type& common = is_widened ? operand : type;
    if (type.kind != Kind::Pointer) value = operators_.convert(value, operand, common);
    value = operators_.binary(node.text, operators_.convert(before, type, common), value, common,
                              common);
    value = operators_.convert(value, common, type);
  }
  if (value.record() && value.record()->type) {
    // Assigning to a base leaves the rest of the object, and its dynamic type, as they were.
    const Value old = load(address);
    if (old.record() && old.record()->type && old.record()->type != value.record()->type) {
      for (const ir::Field& field : value.record()->type->fields) {
        store(merger_.map(address,
                          [&](const Value& each) {
                            return each.pointer() ? Value(each.pointer()->field(field.name)) : each;
                          }),
              value[field.name]);
      }
      return address;
    }
  }
  std::string_view name = name_of(target, frames_.back().function);
  if (target.op == Op::Local && local(target).origin()) name = local(target).origin()->subject;
  if (address.origin() && !value.choice())
    value = value.with_origin(value.origin() | address.origin());
  store(address, named(value, Origin::Kind::Named, node.at, name));
  return node.op == Op::PostUpdate ? before : address;
}

Value Machine::convert(const ir::Node& node) {
  const ir::Type& from = *node.operands[0].type;
  const Value value = resolve(evaluate(node.operands[0]));
  const bool was_cast = value.pointer() && value.pointer()->cast_from;
  if (was_cast && node.type->kind == Kind::Pointer && context_.library.on_cast) {
    context_.library.on_cast(*this, value, node);
  }
  // `&p` has the type of p, but points to it.
  if (from.kind == Kind::Pointer && is_variable(node.operands[0])) {
    return operators_.convert(value, {.kind = Kind::Pointer, .arguments = {&from}}, *node.type);
  }
  return operators_.convert(value, from, *node.type);
}

Value Machine::downcast(const ir::Node& node) {
  return merger_.map(resolve(evaluate(node.operands[0])), [&](const Value& address) -> Value {
    const Value object = load(address);
    const ir::Record* type = object.record() ? object.record()->type : nullptr;
    if (!type) return merger_.choose({logic_.unknown()}, address, Pointer());
    const bool matches =
        type->key == node.text || std::count(type->bases.begin(), type->bases.end(), node.text) > 0;
    return matches ? address : Value(Pointer());
  });
}

Value Machine::list(const ir::Node& node) {
  std::vector<Value> items;
  for (const ir::Node& operand : node.operands) items.push_back(evaluate(operand));
  const Origin written(Origin::Kind::Written, node.at);
  List result = List::of(std::move(items), written);
  if (const std::optional<int64_t> extent = extent_of(*node.type); extent > result.size.offset()) {
    result.size = Integer(*extent, written);
    result.rest = zero(*node.type->arguments.front(), node);
  }
  return {std::move(result), written};
}

Value Machine::aggregate(const ir::Node& node) {
  Record record{record_of(*node.type)};
  for (const ir::Node& member : node.operands) {
    // What a library calls a field tells the user nothing.
    const Value value = evaluate(record.type ? member : member.operands[0]);
    record[member.text] = value.is_nothing() ? Value::unknown() : value;
  }
  return record;
}

const ir::Record* Machine::record_of(const ir::Type& type) const {
  if (type.kind != Kind::Record) return nullptr;
  return context_.program.record(type.name, viewpoint()).definition;
}

Value Machine::zero(const ir::Type& type, const ir::Node& site) {
  const Origin written(Origin::Kind::Written, site.at);
  if (const std::optional<int64_t> extent = extent_of(type)) {
    return List::filled(Integer(*extent, written), zero(*type.arguments.front(), site));
  }
  switch (type.kind) {
    case Kind::Bool:
      return Value::boolean(false, written);
    case Kind::Integer:
      return Integer(0, written);
    case Kind::Float:
      return Value::real(0, written);
    case Kind::Pointer:
      return {Pointer(), written};
    case Kind::Library:
      return call_library({.name = constructor_of(type.name), .result = &type}, {}, site);
    default:
      break;
  }
  Record record{record_of(type)};
  // Without the constructor that the project may have written, only a plain struct is known.
  if (record.type && context_.survey.constructors_of(type.name).empty()) {
    for (const ir::Field& field : record.type->fields) record[field.name] = zero(*field.type, site);
  }
  return record.type ? Value(std::move(record)) : Value::unknown();
}

Value Machine::blank(const ir::Type& type, const Origin& why) {
  if (const std::optional<int64_t> extent = extent_of(type)) {
    return {List::filled(*extent, blank(*type.arguments.front(), why)), why};
  }
  const ir::Record* record = record_of(type);
  return record ? Value(Record{record}, why) : Value::unknown(why);
}

Value Machine::lost(const ir::Node& node) {
  const Origin why = Origin::doubt(node.at, node.text);
  for (const ir::Node& operand : node.operands) {
    if (operand.op == Op::String) continue;
    const Value value = resolve(evaluate(operand));
    const bool is_read_only = operand.type->is_const && operand.op != Op::This;
    if (value.function()) {
      abandon(value, why);
    } else if (is_read_only && value.pointer()) {
      heap_.spoil_through(load(value), why);
    } else if (!value.is_unknown()) {
      heap_.spoil(value, why);
    }
  }
  return Value::unknown(why);
}

Value Machine::input(const ir::Type& type, std::string name) {
  if (type.kind == Kind::Float || type.kind == Kind::Unknown) return Value::unknown();
  const Integer symbol = logic_.input(std::move(name), {});
  return type.kind == Kind::Bool ? Value(logic_.less(0, symbol)) : Value(symbol);
}

Value Machine::flag(std::string name, const Location& at, const Value& default_value,
                    const ir::Type& type) {
  outcome_.reads_flags = true;
  if (context_.flags_are_inputs) {
    // Which values go together is the user's to know, so no fault rests on one of them.
    const bool is_listed = default_value.list() != nullptr || type.kind == Kind::Float;
    if (is_listed) return Value::unknown();
    if (type.kind == Kind::Bool) return logic_.unknown();
    return logic_.symbol(std::move(name), {});
  }
  return default_value.with_origin(
      {Origin::Kind::FlagDefault, at, std::move(name), default_value.origin()});
}

}  // namespace graphlint::interp
