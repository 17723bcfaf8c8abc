#include "api/tensors.h"

#include <algorithm>

#include "api/workshop.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// Floats decide shapes only as the bounds of a Range or a scale, never in bulk.
constexpr int64_t kMaxKnownReals = 16;

std::shared_ptr<const Elements> elements_of(Machine& machine, const Value& data,
                                            const Tensor& tensor) {
  const DType dtype = tensor.dtype.value;
  const int64_t count = tensor.shape.element_count().constant().value_or(-1);
  if (count < 0 || count > (is_floating(dtype) ? kMaxKnownReals : kMaxKnownElements)) return {};
  const List values = read_range(machine, data, count);
  Elements elements;
  bool any_known = count == 0;
  for (int64_t i = 0; i < count; ++i) {
    const Value value = values.at(i);
    if (dtype == DType::String) {
      any_known |= elements.strings.emplace_back(text_of(machine, value)).value.has_value();
    } else if (is_floating(dtype)) {
      elements.reals.push_back(value.real() ? std::optional(*value.real()) : std::nullopt);
      any_known |= value.real() != nullptr;
    } else if (is_integer(dtype) || dtype == DType::Bool) {
      any_known |= elements.integers.emplace_back(value.integer()).known();
    }
  }
  // A lone unknown string still says where it came from, as the name of a file.
  const bool is_worth_keeping = any_known || (count == 1 && dtype == DType::String);
  return is_worth_keeping ? std::make_shared<const Elements>(std::move(elements)) : nullptr;
}

std::optional<List> list_of_elements(const Tensor& tensor) {
  std::vector<Value> values;
  if (tensor.integers()) {
    for (const Integer& each : *tensor.integers()) {
      const bool is_truth = tensor.dtype == DType::Bool && each.constant();
      values.push_back(is_truth ? Value::boolean(!each.is(0), each.origin()) : Value(each));
    }
  } else if (tensor.strings()) {
    for (const Text& each : *tensor.strings()) values.push_back(value_of(each));
  } else {
    return std::nullopt;
  }
  return List::of(std::move(values));
}

}  // namespace

Shape to_shape(Machine& machine, const Value& sizes) {
  const std::optional<std::vector<Value>> items = list_of(machine, sizes).elements();
  constexpr size_t kMaxRank = 254;
  if (!items || items->size() > kMaxRank) return Shape::unknown(sizes.origin());
  std::vector<Dim> dims;
  for (const Value& item : *items) dims.push_back(machine.resolve(item).integer());
  return Shape(std::move(dims), sizes.origin());
}

Shape to_partial_shape(Machine& machine, const Value& sizes) {
  const Shape shape = to_shape(machine, sizes);
  std::vector<Dim> dims = shape.dims();
  for (Dim& dim : dims) {
    if (below(dim, 0)) dim = Dim::unknown(dim.origin());
  }
  return shape.ranked() ? Shape(std::move(dims), shape.origin()) : shape;
}

Value from_shape(const Shape& shape) {
  if (!shape.ranked()) return Value::unknown(shape.origin());
  return {List::of({shape.dims().begin(), shape.dims().end()}, shape.origin()), shape.origin()};
}

Value from_partial_shape(const Shape& shape) {
  std::vector<Dim> dims = shape.dims();
  for (Dim& dim : dims) {
    if (!dim.constant()) dim = Dim(-1, dim.origin() ? dim.origin() : shape.origin());
  }
  if (!shape.ranked()) return from_shape(shape);
  return from_shape(Shape(std::move(dims), shape.origin()));
}

ElementType to_dtype(const Value& number) {
  return {dtype_from_number(number.constant().value_or(0)), number.origin()};
}

Value from_dtype(const ElementType& dtype) {
  return dtype.known() ? Value(Integer(static_cast<int64_t>(dtype.value), dtype.origin))
                       : Value::unknown(dtype.origin);
}

DType dtype_of(const ir::Type& type) {
  const auto sized = [&](std::string_view family) {
    return dtype_from_name(graphlint::format("{}{}", family, 8 * type.bytes));
  };
  switch (type.kind) {
    case Kind::Bool:
      return DType::Bool;
    case Kind::Integer:
      return sized(type.is_signed ? "int" : "uint");
    case Kind::Float:
      return sized("float");
    case Kind::Pointer:
    case Kind::Array:
      return type.arguments.front()->name == "char" ? DType::String : DType::Unknown;
    default:
      break;
  }
  if (type.name == "std::complex" && !type.arguments.empty()) {
    return dtype_from_name(graphlint::format("complex{}", 16 * type.arguments.front()->bytes));
  }
  static constexpr std::pair<std::string_view, DType> kClasses[] = {
      {"std::string", DType::String},
      {"tensorflow::tstring", DType::String},
      {"Eigen::half", DType::Float16},
      {"Eigen::bfloat16", DType::BFloat16},
      {"tensorflow::bfloat16", DType::BFloat16},
      {"Ort::Float16_t", DType::Float16},
      {"Ort::BFloat16_t", DType::BFloat16},
      {"Eigen::QInt8", DType::QInt8},
      {"Eigen::QUInt8", DType::QUInt8},
      {"Eigen::QInt16", DType::QInt16},
      {"Eigen::QUInt16", DType::QUInt16},
      {"Eigen::QInt32", DType::QInt32},
  };
  for (const auto& [name, dtype] : kClasses) {
    if (type.name == name) return dtype;
  }
  return DType::Unknown;
}

Value make_tensor(Machine& machine, const ElementType& dtype, const Shape& shape,
                  std::optional<List> elements) {
  if (!elements) elements = List::filled(shape.element_count(), Value::unknown());
  return Record::of(kTensor, {{"dtype", from_dtype(dtype)},
                              {"shape", from_shape(shape)},
                              {"data", machine.heap().allocate(std::move(*elements)).element(0)}});
}

Value from_tensor(Machine& machine, const Tensor& tensor) {
  std::vector<Dim> dims = tensor.shape.dims();
  for (Dim& dim : dims) dim = identified(machine, dim);
  const Shape shape = tensor.shape.ranked() ? Shape(dims, tensor.shape.origin()) : tensor.shape;
  const bool is_poisoned = tensor.state != Tensor::State::Live;
  Value value = is_poisoned ? make_tensor(machine, {}, {})
                            : make_tensor(machine, tensor.dtype, shape, list_of_elements(tensor));
  if (is_poisoned) value.edit_record()["poisoned"] = Value::boolean(true);
  if (tensor.doubt) value.edit_record()["doubt"] = Value::unknown(tensor.doubt);
  if (!tensor.name.empty()) value.edit_record()["name"] = Value::string(tensor.name);
  return value;
}

Value from_results(Machine& machine, const std::vector<Tensor>& tensors, const Location& fetches) {
  std::vector<Value> values;
  const Value group = Value::string(
      graphlint::format("results {}:{}:{}", fetches.path(), fetches.line, fetches.column));
  for (const Tensor& tensor : tensors) {
    values.emplace_back(from_tensor(machine, tensor)).edit_record()["group"] = group;
  }
  const std::string count = graphlint::format("{} {} fetched here", values.size(),
                                              values.size() == 1 ? "tensor is" : "tensors are");
  return List::of(std::move(values), {Origin::Kind::Described, fetches, count});
}

Tensor outline_of(Machine& machine, const Value& value, const Location& at) {
  Tensor tensor;
  tensor.name = variable_of(value);
  if (!value.record(kTensor)) {
    tensor.doubt = doubt_about(value, at, "graphlint cannot tell which tensor this is");
    return tensor;
  }
  if (tensor.name.empty() && value["name"].string()) tensor.name = *value["name"].string();
  tensor.dtype = to_dtype(machine.resolve(value["dtype"]));
  tensor.shape = to_shape(machine, machine.resolve(value["shape"]));
  // Where a template's argument chose the dtype, only the variable or an alias leads to it.
  const Origin& holder = value.origin();
  if (holder && holder->parent && holder->parent->kind == Origin::Kind::Described) {
    tensor.dtype.origin |= holder->parent;
  }
  if (holder && (holder->kind == Origin::Kind::Named || holder->kind == Origin::Kind::Described)) {
    tensor.dtype.origin = {holder->kind, holder->at, holder->subject, tensor.dtype.origin};
  }
  if (value.record()->find("poisoned")) tensor.state = Tensor::State::Poisoned;

  Origin unknowns = value.record()->find("doubt") ? value["doubt"].origin() : Origin();
  if (!tensor.dtype.known()) unknowns |= tensor.dtype.origin;
  if (!tensor.shape.ranked()) unknowns |= tensor.shape.origin();
  for (const Dim& dim : tensor.shape.dims()) {
    if (!dim.constant()) unknowns |= dim.origin();
  }
  tensor.doubt = unknowns.first_doubt();
  return tensor;
}

Tensor to_tensor(Machine& machine, const Value& value, const Location& at) {
  Tensor tensor = outline_of(machine, value, at);
  if (value.record(kTensor)) tensor.elements = elements_of(machine, value["data"], tensor);
  // Sizes, axes and indices are given as short lists of integers.
  if (tensor.integers() && tensor.shape.rank() <= 1) {
    for (const Integer& each : *tensor.integers()) {
      if (!tensor.doubt && !each.constant()) tensor.doubt = each.origin().first_doubt();
    }
  }
  return tensor;
}

Value expose_data(Call& call, World& world, const Value& tensor) {
  const Value data = tensor["data"];
  if (const Pointer* first = data.pointer(); first && first->is_element()) {
    // Where tensors of other sizes share the buffer, a pointer does not say which is meant.
    const Tensor outline = outline_of(call.machine, tensor, call.at());
    const Value buffer = call.machine.load(first->parent());
    const bool is_whole = buffer.list() && same(buffer.list()->size, outline.shape.element_count());
    if (is_whole && !call.machine.is_guessing()) world.buffers[first->object] = outline;
  }
  return data;
}

}  // namespace graphlint::api
