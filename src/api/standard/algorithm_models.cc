// <algorithm>, <numeric>, <cmath>, and C's memory functions.
#include <algorithm>
#include <cmath>

#include "api/standard/values.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// An algorithm calls back for each element of a range up to this long, and once for all beyond.
constexpr int64_t kMaxCallbacks = 256;

/// The type of what an iterator or pointer points to.
const ir::Type& pointee(const ir::Type& type) {
  static const ir::Type kUnknown;
  if (type.kind == Kind::Pointer || type.kind == Kind::Array) return *type.arguments.front();
  const bool wraps_pointer =
      !type.arguments.empty() && type.arguments.front()->kind == Kind::Pointer;
  return wraps_pointer ? pointee(*type.arguments.front()) : kUnknown;
}

List range_of(Call& call) {
  return read_range(call.machine, call[0], distance(call.machine, call[0], call[1]));
}

/// Checks a copy against the tensor whose first element `address` is, if it is one's.
void check_copy(Call& call, World& world, const Value& address, sites::Buffer::Use use,
                const Integer& length, sites::Buffer::Unit unit) {
  const Pointer* pointer = address.pointer();
  if (!pointer || !pointer->is_element() || !pointer->last->index.is(0)) return;
  const auto buffer = world.buffers.find(pointer->object);
  if (buffer == world.buffers.end() ||
      (pointer->cast_from && unit == sites::Buffer::Unit::Elements))
    return;
  world.check(call, sites::Buffer{call.at(), std::string(call.method()), buffer->second, use,
                                  length, unit});
}

Value copy_elements(Call& call, World& world, const List& values, size_t to) {
  using enum sites::Buffer::Use;
  constexpr auto kUnit = sites::Buffer::Unit::Elements;
  check_copy(call, world, call[0], CopyOut, values.size, kUnit);
  check_copy(call, world, call[to], CopyIn, values.size, kUnit);
  const ir::Type& from = pointee(call.type(0));
  const ir::Type& into = pointee(call.type(to));
  return write_range(call.machine, call[to], map_list(values, [&](const Value& item) {
                       return call.machine.operators().convert(item, from, into);
                     }));
}

Value copy_bytes(Call& call, World& world) {
  Machine& machine = call.machine;
  const Integer bytes = call[2].integer();
  check_copy(call, world, call[1], sites::Buffer::Use::CopyOut, bytes, sites::Buffer::Unit::Bytes);
  check_copy(call, world, call[0], sites::Buffer::Use::CopyIn, bytes, sites::Buffer::Unit::Bytes);
  Pointer to = call[0].pointer() ? *call[0].pointer() : Pointer();
  Pointer from = call[1].pointer() ? *call[1].pointer() : Pointer();
  const ir::Type* type = std::exchange(to.cast_from, nullptr);
  const ir::Type* source = std::exchange(from.cast_from, nullptr);
  const Integer count = type ? floor_divide(bytes, static_cast<int64_t>(type->bytes)) : Integer();
  if (type && source && interp::same_type(*type, *source) &&
      same(count * static_cast<int64_t>(type->bytes), bytes)) {
    write_range(machine, to, read_range(machine, from, count));
  } else {
    machine.heap().spoil(call[0], {});
  }
  return call[0];
}

/// Calls `visit` with the address of each element of the range that arguments 0 and 1 give.
void for_each_element(Call& call, llvm::function_ref<void(const Value&, const Integer&)> visit) {
  Machine& machine = call.machine;
  const auto visit_at = [&](const Integer& index) {
    visit(machine.operators().advance(call[0], index), index);
  };
  const int64_t count = distance(machine, call[0], call[1]).constant().value_or(INT64_MAX);
  if (count > kMaxCallbacks) return machine.repeat(call.at(), [&] { visit_at({}); });
  for (int64_t i = 0; i < count; ++i) visit_at(i);
}

Value call_on(Call& call, const Value& callable, const Value& address) {
  const ir::Type reference{.kind = Kind::Reference, .arguments = {&pointee(call.type(0))}};
  return call.machine.invoke(callable, {{address, &reference}}, call);
}

Value for_each(Call& call) {
  if (pointee(call.type(0)).kind == Kind::Unknown) return call.unseen();
  const Value callable = call.machine.heap().allocate(call[2]);
  for_each_element(call,
                   [&](const Value& address, const Integer&) { call_on(call, callable, address); });
  return call.machine.load(callable);
}

Value transform(Call& call) {
  if (call.size() != 4 || pointee(call.type(0)).kind == Kind::Unknown) return call.unseen();
  Machine& machine = call.machine;
  const Value callable = machine.heap().allocate(call[3]);
  const bool appends = call[2].record() != nullptr;
  for_each_element(call, [&](const Value& address, const Integer& index) {
    const Value result = call_on(call, callable, address);
    write_range(machine, appends ? call[2] : machine.operators().advance(call[2], index),
                List::of({result}));
  });
  return appends ? call[2]
                 : machine.operators().advance(call[2], distance(machine, call[0], call[1]));
}

Value accumulate(Call& call) {
  const ir::Type& type = call.result_type();
  const bool multiplies = call.type(3).name == "std::multiplies";
  const bool adds = call.size() == 3 || call.type(3).name == "std::plus";
  if (!multiplies && !adds) return call.unseen();
  const auto items = range_of(call).elements();
  if (!items || std::ssize(*items) > kMaxCallbacks || type.kind != Kind::Integer)
    return call.opaque();
  Value total = call[2];
  for (const Value& item : *items) {
    total = call.machine.operators().binary(multiplies ? "*" : "+", total, item, type, type);
  }
  return total;
}

Value find(Call& call) {
  Machine& machine = call.machine;
  const auto items = range_of(call).elements();
  if (!items || std::ssize(*items) > kMaxCallbacks)
    return machine.operators().advance(call[0], Integer());
  Value found = call[1];
  for (int64_t i = std::ssize(*items); i-- > 0;) {
    found = machine.merger().choose({machine.operators().equal((*items)[i], call[2])},
                                    machine.operators().advance(call[0], Integer(i)), found);
  }
  return found;
}

Value iota(Call& call) {
  const Integer count = distance(call.machine, call[0], call[1]);
  List values = List::filled(count, Value::unknown());
  for (int64_t i = 0; i < std::min(count.constant().value_or(0), kMaxKnownElements); ++i) {
    values.items.emplace_back(pointee(call.type(0)).kind == Kind::Integer ? call[2].integer() + i
                                                                          : Integer());
  }
  return write_range(call.machine, call[0], values);
}

Value fill(Call& call, const Integer& count) {
  const Value value =
      call.machine.operators().convert(call[2], call.type(2), pointee(call.type(0)));
  return write_range(call.machine, call[0], List::filled(count, value));
}

/// The elements are the same, but we no longer know where each is.
Value permute(Call& call) {
  const List values = range_of(call);
  for (size_t i = 2; i < call.size(); ++i)
    call.machine.abandon(call[i], Origin::doubt(call.at(), "it is given to this algorithm"));
  write_range(call.machine, call[0],
              List::filled(values.size, call.machine.merger().any_element(values, {})));
  return Value::unknown();
}

Value extreme(Call& call) {
  if (call.size() != 2 || call.type(0).kind == Kind::Library) return call.opaque();
  const bool is_max = call.method() == "max";
  const Condition takes_second =
      call.machine.operators().less(call[is_max ? 0 : 1], call[is_max ? 1 : 0]);
  const std::optional<bool> decided = call.machine.decide(takes_second);
  return decided ? call.passed(*decided ? 1 : 0) : call.opaque();
}

interp::Model real_function(double (*function)(double, double)) {
  return [function](Call& call) {
    const auto number = [&](size_t index) -> std::optional<double> {
      if (index >= call.size()) return 0;
      if (call[index].real()) return *call[index].real();
      return call[index].constant();
    };
    if (!number(0) || !number(1)) return call.opaque();
    static const ir::Type kDouble{.kind = Kind::Float, .bytes = 8};
    const Value result =
        Value::real(function(*number(0), *number(1)), call[0].origin() | call[1].origin());
    return call.machine.operators().convert(result, kDouble, call.result_type());
  };
}

void add_memory(Library& library, World& world) {
  library.add({"memcpy", "memmove"}, exact(in(world, copy_bytes)));
  library.add({"memset"}, [&world](Call& call) {
    check_copy(call, world, call[0], sites::Buffer::Use::CopyIn, call[2].integer(),
               sites::Buffer::Unit::Bytes);
    call.machine.heap().spoil(call[0], {});
    return call[0];
  });
  library.add({"malloc", "calloc"}, [](Call& call) {
    return Value(call.machine.heap().allocate(List::filled({}, Value::unknown())).element(0));
  });
  library.add({"free"}, no_effect);
}

void add_numbers(Library& library) {
  library.add({"std::min", "std::max"}, extreme);
  library.add({"ceil", "std::ceil", "ceilf"},
              real_function([](double x, double) { return std::ceil(x); }));
  library.add({"floor", "std::floor", "floorf"},
              real_function([](double x, double) { return std::floor(x); }));
  library.add({"round", "std::round", "lround"},
              real_function([](double x, double) { return std::round(x); }));
  library.add({"sqrt", "std::sqrt", "sqrtf"},
              real_function([](double x, double) { return std::sqrt(x); }));
  library.add({"pow", "std::pow", "powf"},
              real_function([](double x, double y) { return std::pow(x, y); }));
  library.add({"abs", "std::abs", "fabs"},
              real_function([](double x, double) { return std::abs(x); }));
  library.add(
      {"exp", "log", "sin", "cos", "tanh", "std::exp", "std::log", "std::sin", "std::cos",
       "std::tanh", "srand", "time", "clock", "std::multiplies::multiplies", "std::plus::plus"},
      no_effect);
  library.add({"rand", "random"},
              [](Call& call) { return call.machine.input(call.result_type(), ""); });
  library.add({"std::uniform_*", "std::normal_distribution::*", "std::mersenne_twister_engine::*",
               "std::random_device::*", "getenv"},
              no_effect);
}

}  // namespace

void algorithm_models(Library& library, World& world) {
  library.add({"std::copy"}, exact([&world](Call& call) {
                return copy_elements(call, world, range_of(call), 2);
              }));
  library.add({"std::copy_n"}, exact([&world](Call& call) {
                return copy_elements(call, world,
                                     read_range(call.machine, call[0], call[1].integer()), 2);
              }));
  library.add({"std::fill"},
              [](Call& call) { return fill(call, distance(call.machine, call[0], call[1])); });
  library.add({"std::fill_n"}, [](Call& call) { return fill(call, call[1].integer()); });
  library.add({"std::iota"}, iota);
  library.add({"std::for_each"}, for_each);
  library.add({"std::transform"}, transform);
  library.add({"std::accumulate"}, accumulate);
  library.add({"std::find"}, find);
  library.add({"std::reverse"}, [](Call& call) {
    auto items = range_of(call).elements();
    if (!items) return permute(call);
    std::reverse(items->begin(), items->end());
    return write_range(call.machine, call[0], List::of(std::move(*items)));
  });
  library.add({"std::sort", "std::stable_sort", "std::shuffle", "std::random_shuffle"}, permute);
  library.add({"std::max_element", "std::min_element"},
              [](Call& call) { return call.machine.operators().advance(call[0], Integer()); });
  library.add({"std::count", "std::equal"}, no_effect);
  add_memory(library, world);
  add_numbers(library);
}

}  // namespace graphlint::api
