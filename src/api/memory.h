// Raw memory, as the C APIs take and give it: arrays with counts, and tensors over bare buffers.
#pragma once

#include "api/tensors.h"

namespace graphlint::api {

/// Of the array that it points into, as a whole.
Origin array_origin(Machine& machine, const Value& address);
/// The objects that argument `array` points to, as many as argument `count` says. If there are
/// fewer, that is reported, and their number is unknown.
List counted_array(Call& call, World& world, size_t array, size_t count);
/// The same, as a shape.
Shape counted_shape(Call& call, World& world, size_t array, size_t count);

/// What a tensor is made from.
struct Storage {
  /// How much of it the program says there is. Unknown where the library allocates it.
  Integer length;
  sites::Buffer::Unit unit = sites::Buffer::Unit::Bytes;
  /// The program's own memory, if it is that, and the type that it points to unless it is cast.
  Value data;
  const ir::Type* element = nullptr;
  /// For a call that tells the program if `length` is too short: gets whether it is long enough.
  Condition* is_accepted = nullptr;
};

/// Checks the storage against the shape. After a fault the tensor is poisoned.
Value tensor_over(Call& call, World& world, const ElementType& dtype, const Shape& shape,
                  const Storage& storage);
/// The tensor's first element as a `void*`, whose casts are checked against its dtype.
Value untyped_data(Call& call, World& world, const Value& tensor);
/// The same as a pointer to `type`, which is checked now.
Value typed_data(Call& call, World& world, const Value& tensor, const ir::Type& type);
/// Checks a cast of what untyped_data() gave.
void check_cast(Machine& machine, const World& world, const Value& pointer, const ir::Node& cast);
/// The library has written to the tensor's elements.
void overwrite(Machine& machine, const Value& tensor);
Integer byte_size(Machine& machine, const Value& tensor);

}  // namespace graphlint::api
