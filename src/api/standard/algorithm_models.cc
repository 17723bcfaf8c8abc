// <algorithm>, <numeric>, <cmath>, and C's memory functions.
#include <algorithm>
#include <cmath>

#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// A search or a fold is followed through a range up to this long.
constexpr int64_t kMaxFollowed = 64;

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
  const ir::Type& into = pointee(call.type(to));
  return write_range(call.machine, call[to], map_list(values, [&](const Value& item) {
                       return coerced(call.machine, item, into);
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
    if (!from.is_null())
      machine.merger().lose(machine.load(from.is_element() ? from.parent() : from), {});
  }
  return call[0];
}

/// Zeroing is followed where it covers whole objects that are made of numbers and pointers.
Value set_bytes(Call& call, World& world) {
  Machine& machine = call.machine;
  const Integer bytes = call[2].integer();
  check_copy(call, world, call[0], sites::Buffer::Use::CopyIn, bytes, sites::Buffer::Unit::Bytes);
  Pointer to = call[0].pointer() ? *call[0].pointer() : Pointer();
  const ir::Type* type = std::exchange(to.cast_from, nullptr);
  const int64_t size = type && type->kind != Kind::Library ? static_cast<int64_t>(type->bytes) : 0;
  const Integer count = size > 0 ? floor_divide(bytes, size) : Integer();
  if (call[1].constant() == 0 && same(count * size, bytes)) {
    write_range(machine, to, List::filled(count, machine.zero(*type, call.site)));
  } else {
    machine.heap().spoil(call[0], {});
  }
  return call[0];
}

/// Whether arguments 0 and 1 give a range whose elements we can hand to a callback.
bool is_walkable(Call& call) { return pointee(call.type(0)).kind != Kind::Unknown; }

/// The number of elements in that range, if it is short.
std::optional<int64_t> short_length(Call& call) {
  const std::optional<int64_t> count = distance(call.machine, call[0], call[1]).constant();
  return count <= kMaxFollowed && is_walkable(call) && call[0].pointer() ? count : std::nullopt;
}

/// Calls `callable` with `arguments`, and then the element at `index`.
Value call_on(Call& call, const Value& callable, const Integer& index,
              std::vector<Argument> arguments = {}) {
  const ir::Type reference{.kind = Kind::Reference, .arguments = {&pointee(call.type(0))}};
  arguments.push_back({call.machine.operators().advance(call[0], index), &reference});
  return call.machine.invoke(callable, std::move(arguments), call);
}

/// What a callback gives, which may be a reference.
Value yielded(Call& call, const Value& result, const ir::Type& wanted) {
  const auto& bodies = call.callee.forwards;
  const bool is_address = bodies.size() == 1 && bodies.front()->result->is_reference();
  return coerced(call.machine, is_address ? call.machine.load(result) : result, wanted);
}

Value for_each(Call& call) {
  if (call.size() != 3 || !is_walkable(call) || call[0].record()) return call.unseen();
  const Value callable = call.machine.heap().allocate(call[2]);
  generate(call, distance(call.machine, call[0], call[1]), [&](const Integer& index) {
    call_on(call, callable, index);
    return Value();
  });
  return call.machine.load(callable);
}

Value transform(Call& call) {
  if (call.size() != 4 || !is_walkable(call) || call[0].record()) return call.unseen();
  Machine& machine = call.machine;
  const Value callable = machine.heap().allocate(call[3]);
  const auto apply = [&](const Integer& index) {
    return yielded(call, call_on(call, callable, index), pointee(call.type(2)));
  };
  return write_range(machine, call[2], generate(call, distance(machine, call[0], call[1]), apply));
}

Value accumulate(Call& call) {
  Machine& machine = call.machine;
  const ir::Type& type = call.result_type();
  const bool multiplies = call.type(3).name == "std::multiplies";
  const bool is_arithmetic = multiplies || call.size() == 3 || call.type(3).name == "std::plus";
  const std::optional<int64_t> count = short_length(call);
  if (!count || type.kind != Kind::Integer) return is_arithmetic ? call.opaque() : call.unseen();
  const Value callable = machine.heap().allocate(call[3]);
  Value total = call[2];
  for (int64_t i = 0; i < *count; ++i) {
    total = is_arithmetic
                ? machine.operators().binary(
                      multiplies ? "*" : "+", total,
                      machine.load(machine.operators().advance(call[0], Integer(i))), type, type)
                : yielded(call, call_on(call, callable, i, {{total, &type}}), type);
  }
  return total;
}

/// find_if, any_of and their kin: each looks for the first element that settles its answer.
Value search(Call& call) {
  Machine& machine = call.machine;
  const std::optional<int64_t> count = short_length(call);
  if (!count || call.size() != 3) return call.unseen();
  const std::string_view name = call.method();
  const Value callable = machine.heap().allocate(call[2]);
  const auto answer = [&](int64_t index) {
    if (name == "find_if") return machine.operators().advance(call[0], Integer(index));
    return Value::boolean((index < *count) == (name == "any_of"));
  };
  const std::function<Value(int64_t)> from = [&](int64_t index) {
    if (index >= *count) return answer(index);
    const Condition holds = machine.operators().truth(call_on(call, callable, index));
    return machine.branch(
        name == "all_of" ? machine.logic().negate(holds) : holds, call.at(),
        [&] { return answer(index); }, [&] { return from(index + 1); });
  };
  return from(0);
}

Value find(Call& call) {
  Machine& machine = call.machine;
  const auto items = range_of(call).elements();
  if (!items || std::ssize(*items) > kMaxFollowed) {
    return machine.operators().advance(call[0], Integer());
  }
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
  const Value value = coerced(call.machine, call[2], pointee(call.type(0)));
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

/// The elements, if they are all constants that no signedness puts in another order.
std::optional<std::vector<Value>> plain_numbers(const List& list, const ir::Type& type) {
  std::optional<std::vector<Value>> items = list.elements();
  const auto is_plain = [&](const Value& item) {
    return item.constant() && (type.is_signed || *item.constant() >= 0);
  };
  const bool fits = type.kind == Kind::Integer && items && !items->empty();
  return fits && std::ranges::all_of(*items, is_plain) ? items : std::nullopt;
}

bool by_number(const Value& a, const Value& b) { return a.constant() < b.constant(); }

Value sort(Call& call) {
  auto items = plain_numbers(range_of(call), pointee(call.type(0)));
  if (!items || call.size() != 2) return permute(call);
  std::stable_sort(items->begin(), items->end(), by_number);
  return write_range(call.machine, call[0], List::of(std::move(*items)));
}

int64_t extreme_index(Call& call, const std::vector<Value>& items) {
  const bool is_max = call.method().starts_with("max");
  return (is_max ? std::max_element(items.begin(), items.end(), by_number)
                 : std::min_element(items.begin(), items.end(), by_number)) -
         items.begin();
}

Value extreme_element(Call& call) {
  if (call.size() > 2)
    call.machine.abandon(call[2], Origin::doubt(call.at(), "it is given to this algorithm"));
  const auto items = plain_numbers(range_of(call), pointee(call.type(0)));
  return call.machine.operators().advance(
      call[0], items && call.size() == 2 ? Integer(extreme_index(call, *items)) : Integer());
}

Value extreme(Call& call) {
  static const ir::Type kBool{Kind::Bool};
  Machine& machine = call.machine;
  if (call.size() == 1) {
    const auto items = plain_numbers(list_of(machine, call[0]), call.result_type());
    return items ? (*items)[extreme_index(call, *items)] : call.opaque();
  }
  if (call.size() != 2 || call.type(0).kind == Kind::Library) return call.opaque();
  const bool is_max = call.method() == "max";
  const Value takes_second =
      machine.operators().binary(is_max ? "<" : ">", call[0], call[1], kBool, call.type(0));
  const std::optional<bool> decided = machine.decide(machine.operators().truth(takes_second));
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
  library.add({"memset"}, in(world, set_bytes));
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
  library.add({"exp", "log", "sin", "cos", "tanh", "std::exp", "std::log", "std::sin", "std::cos",
               "std::tanh", "srand", "clock", "std::multiplies::multiplies", "std::plus::plus"},
              no_effect);
  library.add({"time"}, [](Call& call) {
    call.machine.heap().forget(call[0], {});
    return Value::unknown();
  });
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
  library.add({"std"}, {"find_if", "any_of", "all_of", "none_of"}, search);
  library.add({"std::reverse"}, [](Call& call) {
    auto items = range_of(call).elements();
    if (!items) return permute(call);
    std::reverse(items->begin(), items->end());
    return write_range(call.machine, call[0], List::of(std::move(*items)));
  });
  library.add({"std::sort", "std::stable_sort"}, sort);
  library.add({"std::shuffle", "std::random_shuffle"}, permute);
  library.add({"std::max_element", "std::min_element"}, extreme_element);
  library.add({"std::count", "std::equal"}, no_effect);
  add_memory(library, world);
  add_numbers(library);
}

}  // namespace graphlint::api
