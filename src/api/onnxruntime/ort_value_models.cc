// Ort::Value, and the descriptions of its type. Each is a tensor; a Value that holds none is null.
#include "api/memory.h"
#include "api/workshop.h"
#include "graphlint/onnx.h"

namespace graphlint::api {
namespace {

// More than ONNX has defined.
constexpr int64_t kOnnxElementTypes = 64;

Tensor outline(Call& call) { return outline_of(call.machine, call[0], call.at()); }

Value onnx_number(const ElementType& dtype) {
  for (int64_t number = 1; dtype.known() && number < kOnnxElementTypes; ++number) {
    if (dtype == dtype_from_onnx(number)) return Integer(number, dtype.origin);
  }
  return Value::unknown(dtype.origin);
}

/// (memory, data, length, shape, rank) or (allocator, shape, rank); then the element type, unless
/// it is a template argument.
Value create_tensor(Call& call, World& world) {
  const auto& parameters = call.callee.template_arguments;
  const bool is_typed = !parameters.empty();
  if (call.size() < 3) return call.unseen();
  const size_t rank = call.size() - (is_typed ? 1 : 2);
  const Value last = call[call.size() - 1];
  const ElementType dtype =
      is_typed ? ElementType{dtype_of(*parameters.front()),
                             call.written() | array_origin(call.machine, call[1])}
               : ElementType{dtype_from_onnx(last.constant().value_or(0)), last.origin()};
  Storage storage;
  if (rank > 2) {
    using Unit = sites::Buffer::Unit;
    storage = {call[2].integer(), is_typed ? Unit::Elements : Unit::Bytes, call[1],
               is_typed ? parameters.front() : nullptr};
  }
  return tensor_over(call, world, dtype, counted_shape(call, world, rank - 1, rank), storage);
}

Value get_data(Call& call, World& world) {
  const auto& parameters = call.callee.template_arguments;
  const bool is_typed = !parameters.empty() && parameters.front()->kind != ir::Type::Kind::Void;
  return is_typed ? typed_data(call, world, call[0], *parameters.front())
                  : untyped_data(call, world, call[0]);
}

Value element(Call& call, World& world) {
  if (call.callee.template_arguments.empty()) return call.unseen();
  typed_data(call, world, call[0], *call.callee.template_arguments.front());
  const Tensor tensor = outline(call);
  world.check(call,
              sites::ElementAccess{call.at(), tensor, to_shape(call.machine, call[1]).dims()});
  overwrite(call.machine, call[0]);
  return call.result(Value::unknown());
}

/// It has no buffer, so whatever is done with it changes no element.
Value describe(Call& call) {
  Value type = call[0];
  if (!type.record(kTensor)) return call.opaque();
  type.edit_record()["data"] = Value::unknown();
  type.edit_record()["memory"] = Value::unknown();
  return type;
}

Value query(Call& call) {
  const Tensor tensor = outline(call);
  const Shape& shape = tensor.shape;
  const std::string_view method = call.method();
  if (method == "GetElementType") return onnx_number(tensor.dtype);
  if (method == "GetShape") return from_shape(shape);
  if (!shape.ranked()) return Value::unknown(tensor.doubt);
  if (method == "GetDimensionsCount") return Integer(shape.rank(), shape.origin());
  for (const Dim& size : shape.dims()) {
    if (below(size, 0)) return Value::unknown();
  }
  return shape.element_count();
}

Value get_dimensions(Call& call) {
  const Shape shape = outline(call).shape;
  if (shape.ranked() && call[2].constant() == shape.rank()) {
    write_range(call.machine, call[1], *from_shape(shape).list());
  } else {
    call.machine.heap().spoil(call[1], shape.origin());
  }
  return {};
}

}  // namespace

void ort_value_models(Library& library, World& world) {
  const Library::Names value = {"Ort::Value"};
  library.add(value, {""}, [](Call& call) {
    return call.size() == 0 || call[0].is_null() ? Value(Pointer(), call.written()) : call.unseen();
  });
  library.add(value, {"CreateTensor"}, exact(in(world, create_tensor)));
  library.add(
      value,
      {"GetTensorData", "GetTensorMutableData", "GetTensorRawData", "GetTensorMutableRawData"},
      exact(in(world, get_data)));
  library.add(value, {"At"}, exact(in(world, element)));
  library.add(value, {"FillStringTensor", "FillStringTensorElement"}, exact([](Call& call) {
                overwrite(call.machine, call[0]);
                return Value();
              }));
  library.add(value, {"GetTensorSizeInBytes"},
              exact([](Call& call) { return Value(byte_size(call.machine, call[0])); }));
  library.add(value, {"IsTensor", "HasValue"}, exact([](Call& call) {
                const DType dtype = outline(call).dtype.value;
                const bool is_tensor = dtype != DType::Unknown && dtype != DType::Variant;
                return is_tensor ? Value::boolean(true) : call.opaque();
              }));

  const Library::Names shapes = {"Ort::TensorTypeAndShapeInfo",
                                 "Ort::detail::TensorTypeAndShapeInfoImpl", "Ort::Unowned"};
  library.add({"Ort::Value", "Ort::TypeInfo"}, {"GetTypeInfo", "GetTensorTypeAndShapeInfo"},
              exact(describe));
  library.add(shapes, {"GetConst"}, exact(describe));
  library.add(shapes, {"GetElementType", "GetShape", "GetDimensionsCount", "GetElementCount"},
              exact(query));
  library.add(shapes, {"GetDimensions"}, exact(get_dimensions));
}

}  // namespace graphlint::api
