// The types that hold one or a few other values: smart pointers, optional, Status and StatusOr,
// pair and tuple.
#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

Value first_argument(Call& call) { return call[0]; }

/// The pointer that a constructor or reset() is given.
Value pointer_from(Call& call, size_t index) {
  return index < call.size() ? call[index] : Value(Pointer(), call.written());
}

/// Of an array. The frontend builds any other object itself.
Value make_pointer(Call& call) {
  const ir::Type& type = argument_of(call.result_type());
  if (type.kind != Kind::Array || call.size() != 1) return call.unseen();
  return call.machine.heap()
      .allocate(defaults(call, argument_of(type), call[0].integer()))
      .element(0);
}

void add_pointers(Library& library) {
  const Library::Names pointers = {"std::unique_ptr", "std::shared_ptr"};
  library.add(pointers, {""}, [](Call& call) {
    // The aliasing constructor has its pointer second.
    return pointer_from(call, call.size() == 2 && call.type(0).name == "std::shared_ptr" ? 1 : 0);
  });
  library.add(pointers, {"reset", "operator="}, [](Call& call) {
    call.machine.store(call.self(), pointer_from(call, 1));
    return call.self();
  });
  library.add(pointers, {"get", "operator->", "operator*"}, first_argument);
  library.add(pointers, {"operator[]"},
              [](Call& call) { return call.machine.operators().advance(call[0], call[1]); });
  library.add(pointers, {"release"}, [](Call& call) {
    const Value held = call[0];
    call.machine.store(call.self(), Pointer());
    return held;
  });
  library.add(pointers, {"operator cast"},
              [](Call& call) { return Value(call.machine.operators().truth(call[0])); });
  library.add(pointers, {"operator==", "operator!="}, compare);
  library.add({"std::make_unique", "std::make_shared", "absl::make_unique"}, make_pointer);
  library.add({"absl::WrapUnique", "std::static_pointer_cast", "std::reference_wrapper::get",
               "std::reference_wrapper::operator cast"},
              first_argument);
  library.add({"std::ref", "std::cref", "std::reference_wrapper::reference_wrapper"},
              [](Call& call) { return call.passed(0); });
}

/// The condition that is kept at `address`. An unknown one gets an identity, so that the caller who
/// tests a status sees what the callee saw.
Value condition_at(Call& call, const Value& address) {
  const Value held = call.machine.load(address);
  const Value known(call.machine.operators().truth(held), held.origin());
  if (!held.truth() && interp::Heap::is_exact(address)) call.machine.store(address, known);
  return known;
}

Value has_value(Call& call) {
  return condition_at(call, field_of(call.machine, call.self(), "ok"));
}

/// An optional or StatusOr of `type`, from the arguments from `first` on.
Value maybe_from(Call& call, const ir::Type& type, size_t first) {
  const std::string& given = call.type(first).name;
  const bool is_error = given == "absl::Status" && type.name == "absl::StatusOr";
  if (first == call.size() || given == "std::nullopt_t" || is_error) return make_maybe(kNever, {});
  if (given == type.name && argument_of(type).name != given) {
    const Value other = call[first];
    return make_maybe(call.machine.operators().truth(other["ok"]),
                      coerced(call.machine, other["value"], argument_of(type)));
  }
  const size_t start = given.ends_with("in_place_t") ? first + 1 : first;
  return make_maybe(kAlways, call.machine.construct(argument_of(type), call.rest(start), call));
}

void add_maybes(Library& library) {
  const Library::Names maybes = {"std::optional", "absl::StatusOr"};
  const auto construct = [](Call& call) { return maybe_from(call, call.result_type(), 0); };
  library.add(maybes, {""}, construct);
  library.add({"std::make_optional"}, construct);
  library.add(maybes, {"operator=", "reset"}, [](Call& call) {
    call.machine.store(call.self(), maybe_from(call, call.type(0), 1));
    return call.self();
  });
  library.add(maybes, {"emplace"}, [](Call& call) {
    const Value place = field_of(call.machine, call.self(), "value");
    call.machine.store(call.self(), make_maybe(kAlways, new_element(call)));
    return place;
  });
  library.add(maybes, {"ok", "has_value", "operator cast"}, has_value);
  library.add(maybes, {"status"}, [](Call& call) { return call.result(has_value(call)); });
  library.add(
      maybes, {"value", "operator*", "operator->", "ValueOrDie", "ConsumeValueOrDie"},
      [](Call& call) {
        static const ir::Type kEmpty{.kind = Kind::Library, .name = "std::bad_optional_access"};
        if (call.callee.name == "std::optional::value" &&
            call.machine.decide(*has_value(call).truth()) == false) {
          return raise(call, kEmpty);
        }
        const Value place = field_of(call.machine, call.self(), "value");
        const bool is_address = call.callee.result->is_reference() || call.method() == "operator->";
        return is_address ? place : call.machine.load(place);
      });
  library.add({"std::optional"}, {"operator==", "operator!="}, [](Call& call) -> Value {
    if (call.type(1).name != "std::nullopt_t") return call.opaque();
    const Condition is_set = *has_value(call).truth();
    return call.method() == "operator!=" ? is_set : call.machine.logic().negate(is_set);
  });
  library.add(maybes, {"value_or"}, [](Call& call) {
    return call.machine.branch(
        *has_value(call).truth(), call.at(),
        [&] { return call.machine.load(field_of(call.machine, call.self(), "value")); },
        [&] { return call.machine.construct(call.result_type(), call.rest(1), call); });
  });
}

/// True only of a failure, and not of every one.
Value is_some_error(Call& call) {
  if (call.type(0).name != "absl::Status") return call.unseen();
  interp::Logic& logic = call.machine.logic();
  return logic.both(logic.negate(*condition_at(call, call.passed(0)).truth()), logic.unknown());
}

Value read_message(Call& call) {
  call.machine.inspect_failure(*condition_at(call, call.self()).truth());
  return call.opaque();
}

/// EXPECT_THAT's value, and its matcher as it is written.
Value match(Call& call) {
  const std::string& type = call.type(0).name;
  if (type != "absl::Status" && type != "absl::StatusOr") return call.opaque();
  const Value is_ok = type == "absl::Status" ? condition_at(call, call.passed(0)) : has_value(call);
  const llvm::StringRef matcher = call[1].string() ? *call[1].string() : llvm::StringRef();
  if (matcher.contains("IsOk") && !matcher.contains("Not(")) return is_ok;
  call.machine.inspect_failure(*is_ok.truth());
  return call.opaque();
}

void add_status(Library& library) {
  library.add({"absl::Status"}, {"message", "error_message", "ToString"}, read_message);
  library.add({"__graphlint_matches"}, match);
  library.add({"tensorflow::error", "absl"}, {"operator==", "operator!="}, [](Call& call) {
    return call.type(0).kind == Kind::Integer ? compare(call) : call.unseen();
  });
  library.add({"absl::Status::Status"}, [](Call& call) -> Value {
    if (call.size() == 0) return ok_status();
    if (call.type(0).kind != Kind::Integer) return Value::unknown();
    return call.machine.operators().equal(call[0], Integer(0));
  });
  library.add({"absl::OkStatus", "tensorflow::OkStatus", "absl::Status::OK"},
              [](Call&) { return ok_status(); });
  library.add({"absl::Status::ok"}, [](Call& call) { return condition_at(call, call.self()); });
  library.add({"absl::Status::code", "absl::Status::raw_code"}, [](Call& call) {
    // Which error it is we do not know, but its code is not 0.
    interp::Logic& logic = call.machine.logic();
    const Integer code = logic.symbol("", {});
    const Value error = call.machine.merger().choose({logic.equal(code, 0)}, Integer(2), code);
    return call.machine.merger().choose({*condition_at(call, call.self()).truth()}, Integer(0),
                                        error);
  });
  library.add({"absl::Status::operator==", "absl::Status::operator!="}, [](Call& call) -> Value {
    interp::Logic& logic = call.machine.logic();
    const Condition a = *condition_at(call, call.passed(0)).truth();
    const Condition b = *condition_at(call, call.passed(1)).truth();
    const Condition equal = logic.select(a, b, logic.both(logic.negate(b), logic.unknown()));
    return call.method() == "operator==" ? equal : logic.negate(equal);
  });
  library.add({"absl::Status::Update"}, [](Call& call) {
    const Condition first = *condition_at(call, call.self()).truth();
    call.machine.store(call.self(),
                       call.machine.logic().both(first, call.machine.operators().truth(call[1])));
    return Value();
  });
  library.add({"absl::Status::*", "tensorflow::errors::AppendToMessage"}, no_effect);
  library.add({"absl::Is*", "tensorflow::errors::Is*"}, is_some_error);
  library.add({"tensorflow::errors::*"}, [](Call& call) {
    return call.result_type().name == "absl::Status" ? Value::boolean(false) : call.opaque();
  });
  library.add({"absl"},
              {"AbortedError", "AlreadyExistsError", "CancelledError", "DataLossError",
               "DeadlineExceededError", "FailedPreconditionError", "InternalError",
               "InvalidArgumentError", "NotFoundError", "OutOfRangeError", "PermissionDeniedError",
               "ResourceExhaustedError", "UnavailableError", "UnimplementedError", "UnknownError"},
              [](Call&) { return Value::boolean(false); });
}

/// A tuple's fields are named so that a pair is one.
std::string_view part_name(Machine& machine, int64_t index) {
  if (index < 2) return index == 0 ? "first" : "second";
  return machine.keep(std::to_string(index));
}

/// A pair or tuple of `type`, from its parts or from another one.
Value tuple_from(Call& call, const ir::Type& type, size_t first) {
  Machine& machine = call.machine;
  const ir::Type& given = call.type(first);
  const bool converts = call.size() == first + 1 && type.arguments.size() > 1;
  const size_t count = converts ? given.arguments.size() : call.size() - first;
  if ((converts || count != 0) && count != type.arguments.size()) return call.unseen();
  Record tuple;
  for (size_t i = 0; i < type.arguments.size(); ++i) {
    const std::string_view name = part_name(machine, i);
    std::vector<Argument> from;
    if (converts)
      from = {{machine.load(field_of(machine, call.passed(first), name)), given.arguments[i]}};
    if (!converts && count != 0) from = {call.arguments[first + i]};
    const ir::Type& part = *type.arguments[i];
    const bool binds = part.is_reference() && !from.empty() && from[0].type->is_reference();
    const bool unwraps = part.is_reference() && !from.empty() &&
                         interp::referent(*from[0].type).name == "std::reference_wrapper";
    tuple[name] = unwraps ? machine.read(from[0])
                  : binds ? from[0].value
                          : machine.construct(interp::referent(part), from, call);
    if (part.is_reference() && !unwraps && !binds)
      tuple[name] = machine.heap().allocate(tuple[name]);
  }
  return tuple;
}

Value assign_tuple(Call& call) {
  Machine& machine = call.machine;
  const ir::Type& type = call.type(0);
  const ir::Type& given = call.type(1);
  if (given.arguments.size() != type.arguments.size()) return call.unseen();
  for (size_t i = 0; i < type.arguments.size(); ++i) {
    const std::string_view name = part_name(machine, i);
    const Value field = field_of(machine, call.self(), name);
    const ir::Type& part = interp::referent(*type.arguments[i]);
    if (part.is_const) continue;  // std::ignore
    const Argument from{machine.load(field_of(machine, call.passed(1), name)), given.arguments[i]};
    machine.store(type.arguments[i]->is_reference() ? machine.load(field) : field,
                  machine.construct(part, {from}, call));
  }
  return call.self();
}

Value get(Call& call) {
  const ir::Type& type = call.type(0);
  const auto& indices = call.callee.template_arguments;
  if (indices.empty() || indices.front()->kind != Kind::Constant || type.name == "std::variant") {
    return call.unseen();
  }
  const int64_t index = indices.front()->number;
  if (type.name == "std::array") return element_of(call.machine, call.passed(0), Integer(index));
  const Value field = field_of(call.machine, call.passed(0), part_name(call.machine, index));
  return argument_of(type, index).is_reference() ? call.machine.load(field) : field;
}

}  // namespace

void wrapper_models(Library& library, World&) {
  add_pointers(library);
  add_maybes(library);
  add_status(library);
  library.add({"std::pair::pair", "std::tuple::tuple", "std::make_tuple", "std::tie",
               "std::forward_as_tuple"},
              [](Call& call) { return tuple_from(call, call.result_type(), 0); });
  library.add({"std::pair::operator=", "std::tuple::operator="}, assign_tuple);
  library.add({"std::get"}, get);
}

}  // namespace graphlint::api
