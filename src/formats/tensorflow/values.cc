#include "formats/tensorflow/values.h"

#include <array>

namespace graphlint::formats::tf {
namespace {

constexpr auto kHeaderFields =
    std::to_array<uint32_t>({TensorProto::kDtypeFieldNumber, TensorProto::kTensorShapeFieldNumber});

Tensor to_tensor(const TensorProto& proto, const Origin& origin, ElementReader& elements) {
  Tensor tensor = declared_tensor({}, proto.dtype(), &proto.tensor_shape(), origin);
  if (proto.has_omitted_bytes() || !elements.wants(tensor)) return tensor;

  StoredValues values{.raw = proto.tensor_content(), .fills = true};
  append(values.integers, proto.int_val());
  append(values.integers, proto.int64_val());
  append(values.integers, proto.bool_val());
  append(values.integers, proto.uint32_val());
  append(values.integers, proto.uint64_val());
  append(values.reals, proto.float_val());
  append(values.reals, proto.double_val());
  append(values.strings, proto.string_val());
  elements.read(std::move(values), tensor);
  return tensor;
}

Attribute::List to_list(const AttrValue::List& proto, const Origin& origin, ElementReader& elements,
                        FunctionLookup function) {
  Attribute::List list;
  const auto add = [&](auto value) { list.push_back({std::move(value), origin}); };
  for (const std::string& text : proto.s()) add(text);
  for (const int64_t number : proto.i()) add(Integer(number, origin));
  for (const double real : proto.f()) add(real);
  for (const bool flag : proto.b()) add(Integer(flag, origin));
  for (const int number : proto.type()) add(dtype_from_number(number));
  for (const ShapeProto& shape : proto.shape()) add(to_shape(shape, origin));
  for (const TensorProto& tensor : proto.tensor()) add(to_tensor(tensor, origin, elements));
  for (const FunctionName& name : proto.func()) add(function(name.name()));
  return list;
}

}  // namespace

Weights weights() {
  return {TensorProto::descriptor(), kHeaderFields, TensorProto::kTensorContentFieldNumber,
          TensorProto::kDtypeFieldNumber, dtype_from_number};
}

Shape to_shape(const ShapeProto& proto, const Origin& origin) {
  if (proto.unknown_rank()) return Shape::unknown(origin);
  std::vector<Dim> dims;
  dims.reserve(proto.dim_size());
  for (const ShapeProto::Dim& dim : proto.dim()) {
    dims.push_back(dim.size() < 0 ? Dim::unknown(origin) : Dim(dim.size(), origin));
  }
  return Shape(std::move(dims), origin);
}

Tensor declared_tensor(std::string name, DataType dtype, const ShapeProto* shape,
                       const Origin& origin) {
  return {.dtype = {dtype_from_number(dtype), origin},
          .shape = shape ? to_shape(*shape, origin) : Shape::unknown(origin),
          .name = std::move(name)};
}

Attribute to_attribute(const AttrValue& proto, const Origin& origin, ElementReader& elements,
                       FunctionLookup function) {
  switch (proto.value_case()) {
    case AttrValue::kList:
      return {to_list(proto.list(), origin, elements, function), origin};
    case AttrValue::kS:
      return {proto.s(), origin};
    case AttrValue::kI:
      return {Integer(proto.i(), origin), origin};
    case AttrValue::kF:
      return {double{proto.f()}, origin};
    case AttrValue::kB:
      return {Integer(proto.b(), origin), origin};
    case AttrValue::kType:
      return {dtype_from_number(proto.type()), origin};
    case AttrValue::kShape:
      return {to_shape(proto.shape(), origin), origin};
    case AttrValue::kTensor:
      return {to_tensor(proto.tensor(), origin, elements), origin};
    case AttrValue::kFunc:
      return {function(proto.func().name()), origin};
    case AttrValue::VALUE_NOT_SET:
      break;
  }
  return {std::monostate(), origin};
}

}  // namespace graphlint::formats::tf
