#include "api/memory.h"

#include <array>

#include "api/workshop.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;
using Unit = sites::Buffer::Unit;

/// What a buffer of each dtype points to. Being one of these marks a pointer as a tensor's.
const auto kElementTypes = [] {
  std::array<ir::Type, static_cast<size_t>(DType::UInt4) + 1> types;
  for (size_t number = 0; number < types.size(); ++number) {
    const DType dtype = dtype_from_number(number);
    const auto bytes = static_cast<uint64_t>(element_bytes(dtype).value_or(0));
    if (dtype == DType::Float32 || dtype == DType::Float64) {
      types[number] = {.kind = Kind::Float, .bytes = bytes};
    } else if (is_integer(dtype)) {
      types[number] = {
          .kind = Kind::Integer, .is_signed = to_string(dtype)[0] == 'i', .bytes = bytes};
    } else {
      types[number] = {.kind = Kind::Library, .bytes = bytes, .name = to_string(dtype)};
    }
  }
  return types;
}();

/// How many objects there are from the one that it points to.
Integer room_at(Machine& machine, const Value& address) {
  const Pointer* pointer = address.pointer();
  if (!pointer) return {};
  if (!pointer->last) return pointer->is_null() ? Integer(0, address.origin()) : Integer();
  // The rows of an array of arrays follow each other.
  if (!pointer->is_element() || pointer->parent().is_element()) return {};
  const Value array = machine.load(pointer->parent());
  return array.list() ? array.list()->size - pointer->last->index : Integer();
}

std::string array_name(Machine& machine, const Value& address) {
  const Pointer* pointer = address.pointer();
  if (!pointer || !pointer->is_element()) return variable_of(address);
  const Pointer array = pointer->parent();
  return array.last ? std::string(array.last->field) : variable_of(machine.load(array));
}

/// Bytes may hold anything, and integers the bits of a type that C lacks.
bool is_plainly_another_type(DType held, DType declared) {
  const auto is_real = [](DType dtype) {
    return dtype == DType::Float32 || dtype == DType::Float64;
  };
  const bool are_integers = is_integer(held) && is_integer(declared);
  return element_bytes(held) > 1 && (is_real(held) || is_real(declared) || are_integers);
}

bool check_storage(Call& call, World& world, const Tensor& tensor, const Storage& storage,
                   DType held) {
  const std::string name(call.method());
  const auto buffer = [&](const Integer& length, Unit unit) {
    return sites::Buffer{call.at(), name, tensor, sites::Buffer::Use::Holds, length, unit};
  };
  if (world.check(call, sites::NewShape{call.at(), name, tensor.shape})) return false;
  Findings findings;
  const bool is_short = world.engine.check(buffer(storage.length, storage.unit), findings);
  if (storage.is_accepted) {
    *storage.is_accepted = call.machine.attempt("tensor", call.at(), std::move(findings));
  } else {
    call.machine.report(std::move(findings));
  }
  if (is_short) return false;
  // An empty vector may have reserved its room.
  const Integer room = room_at(call.machine, storage.data);
  if (tensor.dtype == held)
    return !below(0, room) || !world.check(call, buffer(room, Unit::Elements));
  if (is_plainly_another_type(held, tensor.dtype.value)) {
    const Tensor source = {.dtype = {held}, .name = array_name(call.machine, storage.data)};
    world.check(call,
                sites::View{call.at(), name, source, sites::View::Kind::Pointer, tensor.dtype});
  }
  return true;
}

Value as_cast_from(const Value& data, const ElementType& dtype) {
  if (!data.pointer() || data.is_null()) return data;
  Pointer pointer = *data.pointer();
  pointer.cast_from = &kElementTypes[static_cast<size_t>(dtype.value)];
  return {pointer, dtype.origin};
}

/// Copies are held to the tensor's shape only where its storage is known to be no larger.
Value data_of(Call& call, World& world, const Value& tensor) {
  if (!tensor.record(kTensor)) return Value::unknown(tensor.origin());
  return tensor.record()->find("bytes") ? tensor["data"] : expose_data(call, world, tensor);
}

}  // namespace

Origin array_origin(Machine& machine, const Value& address) {
  const Pointer* first = address.pointer();
  return first && first->is_element() ? machine.load(first->parent()).origin() : Origin();
}

List counted_array(Call& call, World& world, size_t array, size_t count) {
  Machine& machine = call.machine;
  const Integer size = call[count].integer();
  const std::string name = array_name(machine, call[array]);
  if (world.check(call, sites::CountedArray{call.at(), std::string(call.method()), name, size,
                                            room_at(machine, call[array])})) {
    const Origin why = Origin::doubt(call.at(), "the count is larger than the array");
    return List::filled(Integer::unknown(why), Value::unknown(why));
  }
  return read_range(machine, call[array], size);
}

Shape counted_shape(Call& call, World& world, size_t array, size_t count) {
  const Origin origin = call[count].origin() | array_origin(call.machine, call[array]);
  return to_shape(call.machine, {counted_array(call, world, array, count), origin});
}

Value tensor_over(Call& call, World& world, const ElementType& dtype, const Shape& shape,
                  const Storage& storage) {
  Machine& machine = call.machine;
  const Pointer* pointer = storage.data.pointer();
  const ir::Type* element = pointer && pointer->cast_from ? pointer->cast_from : storage.element;
  const DType held = element ? dtype_of(*element) : DType::Unknown;
  if (!check_storage(call, world, {.dtype = dtype, .shape = shape}, storage, held)) {
    return from_tensor(machine, {.state = Tensor::State::Poisoned});
  }
  Value tensor = make_tensor(machine, dtype, shape);
  Record& fields = tensor.edit_record();
  if (pointer && dtype == held && dtype.known()) {
    fields["data"] = Pointer{pointer->object, pointer->last};
  } else if (pointer) {
    fields["memory"] = storage.data;
  }
  const Integer bytes =
      storage.length * (storage.unit == Unit::Bytes ? 1 : element_bytes(dtype.value).value_or(1));
  if (!storage.data.is_nothing() && !same(bytes, byte_size(machine, tensor))) {
    tensor.edit_record()["bytes"] = bytes;
  }
  return tensor;
}

Value untyped_data(Call& call, World& world, const Value& tensor) {
  // What is written through it may land in memory that the program holds under another type.
  if (const Value memory = tensor["memory"]; memory.pointer())
    call.machine.heap().spoil(memory, {});
  return as_cast_from(data_of(call, world, tensor), to_dtype(tensor["dtype"]));
}

Value typed_data(Call& call, World& world, const Value& tensor, const ir::Type& type) {
  const Tensor outline = outline_of(call.machine, tensor, call.at());
  const ElementType read = {dtype_of(type), call.written()};
  world.check(call, sites::View{call.at(), std::string(call.method()) + "()", outline,
                                sites::View::Kind::Pointer, read});
  const Value data = data_of(call, world, tensor);
  return read.known() && outline.dtype == read.value ? data : as_cast_from(data, {});
}

void check_cast(Machine& machine, const World& world, const Value& pointer, const ir::Node& cast) {
  const ir::Type* from = pointer.pointer()->cast_from;
  if (std::less<>()(from, kElementTypes.data()) || std::less<>()(&kElementTypes.back(), from))
    return;
  Tensor tensor = {.dtype = {dtype_from_number(from - kElementTypes.data()), pointer.origin()}};
  if (const auto known = world.buffers.find(pointer.pointer()->object);
      known != world.buffers.end()) {
    tensor.name = known->second.name;
  }
  // A pointer to pointers or to arrays says nothing of the elements.
  const ir::Type& target = *cast.type->arguments.front();
  if (target.kind == Kind::Pointer || target.kind == Kind::Array) return;
  const ElementType read = {dtype_of(target), {Origin::Kind::Written, cast.at}};
  Findings findings;
  world.engine.check(sites::View{cast.at, "this cast", tensor, sites::View::Kind::Pointer, read},
                     findings);
  machine.report(std::move(findings));
}

void overwrite(Machine& machine, const Value& tensor) {
  for (const std::string_view field : {"data", "memory"}) {
    if (const Value place = tensor[field]; place.pointer()) machine.heap().spoil(place, {});
  }
}

Integer byte_size(Machine& machine, const Value& tensor) {
  if (tensor.record() && tensor.record()->find("bytes")) return tensor["bytes"].integer();
  const Tensor outline = outline_of(machine, tensor, {});
  const std::optional<int64_t> width = element_bytes(outline.dtype.value);
  return width ? outline.shape.element_count() * *width : Integer::unknown(outline.doubt);
}

}  // namespace graphlint::api
