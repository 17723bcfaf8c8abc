// tensorflow::Tensor, and the Eigen maps that view it.
//
// A view is a tensor record whose shape is the view's own.
#include <algorithm>
#include <numeric>

#include "api/tensorflow/shapes.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;
using ViewKind = sites::View::Kind;

Tensor outline(Call& call, size_t index = 0) {
  return outline_of(call.machine, call[index], call.at());
}

/// The same buffer, seen in another shape.
Value reshaped(const Value& tensor, const Shape& shape) {
  Value result = tensor.record(kTensor) ? tensor : Value(Record{.kind = kTensor}, tensor.origin());
  result.edit_record()["shape"] = from_shape(shape);
  if (const std::string name = variable_of(tensor); !name.empty()) {
    result.edit_record()["name"] = Value::string(name);
  }
  return result.with_origin(tensor.origin().first_doubt());
}

Value poisoned(Machine& machine) {
  return from_tensor(machine, {.state = Tensor::State::Poisoned});
}

Value construct(Call& call) {
  Machine& machine = call.machine;
  const Origin here = call.written();
  if (call.size() == 0)
    return make_tensor(machine, {DType::Float32, here}, Shape({Dim(0, here)}, here));
  const size_t first = call.type(0).kind == Kind::Pointer && call.size() > 1 ? 1 : 0;
  if (!call.type(first).name.ends_with("DataType")) {
    const DType dtype = dtype_of(call.type(0));
    if (dtype == DType::Unknown) return call.unseen();
    return make_tensor(machine, {dtype, call[0].origin() | here}, Shape::scalar(here),
                       List::of({call[0]}));
  }
  const Shape shape =
      call.size() > first + 1 ? to_shape(machine, call[first + 1]) : Shape({Dim(0, here)}, here);
  const ElementType dtype = to_dtype(call[first]);
  const bool starts_empty = dtype == DType::String && call.size() <= first + 2;
  return make_tensor(machine, dtype, shape,
                     List::filled(shape.element_count(),
                                  starts_empty ? Value::string("", here) : Value::unknown()));
}

Integer product(std::span<const Dim> dims) {
  return std::accumulate(dims.begin(), dims.end(), Integer(1), std::multiplies<>());
}

/// The shape in `rank` dimensions, with the surplus folded into the first or into the last.
Shape folded(const Shape& shape, int64_t rank, bool keeps_inner) {
  if (!shape.ranked() || rank < 1) return Shape::of_rank(rank);
  std::vector<Dim> dims = shape.dims();
  if (keeps_inner) std::reverse(dims.begin(), dims.end());
  if (std::ssize(dims) > rank) dims[rank - 1] = product(std::span(dims).subspan(rank - 1));
  dims.resize(rank, 1);
  if (keeps_inner) std::reverse(dims.begin(), dims.end());
  return Shape(std::move(dims), shape.origin());
}

Value view(Call& call, World& world) {
  const std::vector<const ir::Type*>& parameters = call.callee.template_arguments;
  if (parameters.empty()) return call.unseen();
  const std::string_view method = call.method();
  const Tensor tensor = outline(call);
  const Origin here = call.written();
  const DType dtype = dtype_of(*parameters.front());
  int64_t rank = method == "scalar" ? 0 : method == "matrix" ? 2 : 1;
  if (parameters.size() > 1) rank = parameters[1]->number;
  if (rank < 0 || rank > kMaxRank) return call.unseen();

  sites::View site{
      call.at(), graphlint::format("{}()", method), tensor, ViewKind::Flat, {dtype, here}};
  Shape shape = folded(tensor.shape, rank, method == "flat_inner_dims");
  if (method == "scalar") {
    site.kind = ViewKind::Scalar;
    shape = Shape::scalar(here);
  } else if (method.ends_with("shaped")) {
    site.kind = ViewKind::Shaped;
    shape = site.shape = to_shape(call.machine, call[1]);
  } else if (method == "vec" || method == "matrix" || method == "tensor") {
    site.kind = ViewKind::Ranked;
    site.shape = Shape::of_rank(rank).with_origin(here);
  }
  Findings findings;
  const bool fails = world.engine.check(site, findings);
  const Value group = call[0]["group"];
  for (Finding& finding : findings) finding.group = group.string() ? *group.string() : "";
  call.machine.report(std::move(findings));
  if (fails) {
    // Which of the two is wrong we cannot say, so nothing more is said of the tensor.
    if (!call.machine.is_guessing()) call.machine.store(call.self(), poisoned(call.machine));
    return poisoned(call.machine);
  }
  Value result = reshaped(call[0], shape);
  // Through another type, the elements read as other values.
  if (conflict(site.dtype, tensor.dtype)) {
    call.machine.heap().spoil_through(result, {});
    result.edit_record()["data"] = Value::unknown();
  }
  return result;
}

Value slice(Call& call, World& world) {
  const Tensor tensor = outline(call);
  const Integer start = call[1].integer();
  const std::optional<Integer> limit =
      call.size() > 2 ? std::optional(call[2].integer()) : std::nullopt;
  if (world.check(call, sites::RowSlice{call.at(), tensor, start, limit}))
    return poisoned(call.machine);
  std::vector<Dim> dims = tensor.shape.dims();
  Integer offset;
  Shape shape = Shape::unknown(tensor.shape.origin());
  if (!dims.empty()) {
    dims.erase(dims.begin());
    offset = start * product(dims);
    if (limit) dims.insert(dims.begin(), *limit - start);
    shape = Shape(std::move(dims), tensor.shape.origin() | call.written());
  }
  Value result = reshaped(call[0], shape);
  result.edit_record()["data"] = call.machine.operators().advance(call[0]["data"], offset);
  return result;
}

Value copy_from(Call& call) {
  Machine& machine = call.machine;
  const Shape shape = to_shape(machine, call[2]);
  // Sizes that may differ are taken to agree, as the program means them to.
  if (conflict(shape.element_count(), outline(call, 1).shape.element_count()))
    return Value::boolean(false);
  machine.store(call.self(), reshaped(call[1], shape));
  return Value::boolean(true);
}

Value concat(Call& call, World& world) {
  Machine& machine = call.machine;
  const List list = list_of(machine, call[0]);
  const auto items = list.elements();
  std::vector<Tensor> parts;
  for (const Value& item : items.value_or(std::vector{machine.merger().any_element(list, {})})) {
    parts.push_back(outline_of(machine, item, call.at()));
  }
  Findings findings;
  world.engine.check(sites::RowConcat{call.at(), parts}, findings);
  Tensor result = parts.empty() ? Tensor() : parts.front();
  if (!findings.empty()) result.state = Tensor::State::Poisoned;
  if (std::vector<Dim> dims = result.shape.dims(); !dims.empty()) {
    Integer rows(0, list.size.origin());
    for (const Tensor& part : parts) rows = rows + part.shape[0];
    dims.front() = items ? rows : rows * list.size;
    result.shape = Shape(std::move(dims), result.shape.origin() | call.written());
  }
  result.name.clear();
  machine.store(call[1], from_tensor(machine, result));
  machine.report(std::move(findings));
  return ok_status();
}

Value element(Call& call, World& world) {
  const Tensor view = outline(call);
  std::vector<Integer> indices;
  for (size_t i = 1; i < call.size(); ++i) indices.push_back(call[i].integer());
  const bool takes_array = call.size() == 2 && call.type(1).kind == Kind::Library;
  Integer offset;
  if (!takes_array && world.check(call, sites::ElementAccess{call.at(), view, indices})) {
    return call.result(Value::unknown());
  }
  if (indices.empty() || (indices.size() == 1 && !takes_array)) {
    offset = indices.empty() ? Integer(0) : indices.front();
  } else if (view.shape.rank() == std::ssize(indices)) {
    offset = 0;
    for (size_t i = 0; i < indices.size(); ++i) offset = offset * view.shape[i] + indices[i];
  }
  const Value data = call[0]["data"];
  // The elements of a tensor that we lost track of are unknown already.
  if (data.is_unknown()) return call.result(Value::unknown());
  const Value address = call.machine.operators().advance(data, offset.with_origin({}));
  return call.callee.result->is_reference() ? address : call.machine.load(address);
}

Value fill(Call& call, const Value& value) {
  if (call[0]["data"].is_unknown()) return call.self();
  write_range(call.machine, call[0]["data"],
              List::filled(outline(call).shape.element_count(), value));
  return call.self();
}

/// The elements of a nested list, in row-major order.
void flatten_into(const Value& value, std::vector<Value>& flat) {
  if (!value.list()) return flat.push_back(value);
  for (const Value& item : value.list()->items) flatten_into(item, flat);
}

Value set_values(Call& call) {
  std::vector<Value> flat;
  flatten_into(call[1], flat);
  if (!outline(call).shape.element_count().is(std::ssize(flat)))
    return fill(call, Value::unknown());
  write_range(call.machine, call[0]["data"], List::of(std::move(flat)));
  return call.self();
}

/// Any other use of a view, which may write to its elements, now or through what it returns.
Value use_view(Call& call) {
  for (size_t i = 0; i < call.size(); ++i) {
    const Value data = call[i]["data"];
    if (call[i].record(kTensor) && data.pointer()) call.machine.heap().spoil(data, {});
  }
  return call.result(Value::unknown());
}

void add_views(Library& library, World& world) {
  const Library::Names view = {"Eigen::TensorMap"};
  library.add(view, {"operator()", "operator[]"}, exact(in(world, element)));
  library.add(view, {"data"},
              exact([&world](Call& call) { return expose_data(call, world, call[0]); }));
  library.add(view, {"size"},
              exact([](Call& call) { return Value(outline(call).shape.element_count()); }));
  library.add(view, {"dimension"}, exact([](Call& call) {
                const int64_t axis = call[1].constant().value_or(-1);
                return axis < 0 ? Value::unknown() : Value(outline(call).shape[axis]);
              }));
  library.add(view, {"setConstant"}, exact([](Call& call) { return fill(call, call[1]); }));
  library.add(view, {"setZero"}, exact([](Call& call) {
                const bool counts = is_integer(outline(call).dtype.value);
                return fill(call, counts ? Value(Integer(0, call.written())) : Value::unknown());
              }));
  library.add(view, {"setValues"}, exact(set_values));
  library.add(view, {"operator<<", "rank", "dimensions"}, no_effect);
  library.add({"Eigen::TensorMap::*"}, use_view);
}

}  // namespace

void tensor_models(Library& library, World& world) {
  const Library::Names tensor = {"tensorflow::Tensor"};
  library.add(tensor, {""}, exact(construct));
  library.add(tensor, {"dtype"}, [](Call& call) {
    return call.machine.load(field_of(call.machine, call.self(), "dtype"));
  });
  library.add(tensor, {"shape"},
              [](Call& call) { return field_of(call.machine, call.self(), "shape"); });
  library.add(tensor, {"dims", "dim_size", "NumElements"},
              exact([&world](Call& call) { return query_shape(call, world, outline(call)); }));
  library.add(tensor, {"TotalBytes"}, exact([](Call& call) {
                const Tensor whole = outline(call);
                const std::optional<int64_t> bytes = element_bytes(whole.dtype.value);
                return bytes ? Value(whole.shape.element_count() * *bytes) : Value::unknown();
              }));
  library.add(tensor,
              {"scalar", "vec", "matrix", "tensor", "flat", "unaligned_flat", "flat_inner_dims",
               "flat_outer_dims", "shaped", "unaligned_shaped"},
              exact(in(world, view)));
  library.add(tensor, {"Slice", "SubSlice"}, exact(in(world, slice)));
  library.add(tensor, {"CopyFrom"}, exact(copy_from));
  library.add(tensor, {"data"}, exact([&world](Call& call) {
                // As a void*, it may be read as any type.
                static const ir::Type kAnyElement;
                const Value data = expose_data(call, world, call[0]);
                if (!data.pointer()) return data;
                return Value(Pointer{data.pointer()->object, data.pointer()->last, &kAnyElement});
              }));
  library.add(tensor, {"tensor_data", "bit_casted_*", "flat_inner_outer_dims"}, [](Call& call) {
    call.machine.merger().lose(call[0], {});
    return use_view(call);
  });
  library.add(tensor, {"DebugString", "SummarizeValue", "IsInitialized", "IsSameSize"}, no_effect);
  library.add({"tensorflow::tensor::Concat"}, exact(in(world, concat)));
  library.add({"tensorflow::tensor::DeepCopy"}, exact([](Call& call) {
                return from_tensor(call.machine, to_tensor(call.machine, call[0], call.at()));
              }));
  library.add({"tensorflow::test::AsTensor", "tensorflow::test::AsScalar"}, exact([](Call& call) {
                if (call.callee.template_arguments.empty()) return call.unseen();
                const bool is_scalar = call.method() == "AsScalar";
                const List values =
                    is_scalar ? List::of({call[0]}) : list_of(call.machine, call[0]);
                Shape shape = is_scalar ? Shape::scalar(call.written())
                                        : Shape({values.size}, call.written());
                if (call.size() > 1) shape = to_shape(call.machine, call[1]);
                const DType dtype = dtype_of(*call.callee.template_arguments.front());
                return make_tensor(call.machine, {dtype, call.written()}, shape, values);
              }));
  library.add({"tensorflow::test"}, {"FillValues", "FillIota", "FillFn"}, exact([](Call& call) {
                const Value tensor = call.machine.load(call[0]);
                if (!tensor.record(kTensor)) return call.unseen();
                call.machine.heap().spoil(tensor["data"], {});
                if (call.method() == "FillFn") call.machine.abandon(call[1], call.written());
                return Value();
              }));
  library.add({"tensorflow::DataTypeString", "tensorflow::test::Expect*"}, no_effect);
  add_views(library, world);
}

}  // namespace graphlint::api
