// TensorShape and PartialTensorShape.
#include "api/tensorflow/shapes.h"

namespace graphlint::api {
namespace {

bool is_partial(const ir::Type& type) { return type.name == "tensorflow::PartialTensorShape"; }

Value checked(Call& call, World& world, const ir::Type& type, Value sizes) {
  const Shape shape = to_shape(call.machine, sizes);
  const bool is_refused =
      !is_partial(type) &&
      world.check(call, sites::NewShape{call.at(), std::string(call.method()), shape});
  return is_refused ? Value::unknown(Origin::doubt(call.at(), "this shape is refused"))
                    : from_shape(shape);
}

Value construct(Call& call, World& world) {
  const ir::Type& type = call.result_type();
  if (call.size() == 0) {
    return is_partial(type) ? Value(Record{.kind = kOpenRank}, call.written())
                            : from_shape(Shape::scalar(call.written()));
  }
  if (call[0].record(kOpenRank)) return call[0];
  if (call[0].record() && !call[0].record(kSpan)) return call.unseen();
  return checked(call, world, type,
                 call[0].origin() ? call[0] : call[0].with_origin(call.written()));
}

/// Applies a change to the sizes, if we know them.
Value edit(Call& call, World& world, llvm::function_ref<bool(std::vector<Dim>&)> change) {
  const Shape shape = to_shape(call.machine, call[0]);
  std::vector<Dim> dims = shape.dims();
  const Origin origin = shape.origin() | call.written();
  const Shape changed =
      shape.ranked() && change(dims) ? Shape(dims, origin) : Shape::unknown(origin);
  call.machine.store(call.self(), checked(call, world, call.type(0), from_shape(changed)));
  return ok_status();
}

std::optional<size_t> position(const Value& index, size_t limit) {
  const int64_t at = index.constant().value_or(-1);
  return at >= 0 && static_cast<size_t>(at) < limit ? std::optional<size_t>(at) : std::nullopt;
}

bool change(Call& call, std::vector<Dim>& dims) {
  const std::string_view method = call.method();
  if (method.starts_with("AddDim")) {
    dims.push_back(call[1].integer());
  } else if (method.starts_with("AppendShape")) {
    const Shape more = to_shape(call.machine, call[1]);
    dims.insert(dims.end(), more.dims().begin(), more.dims().end());
    return more.ranked();
  } else if (method == "Clear") {
    dims.clear();
    return !is_partial(call.type(0));
  } else {
    const bool inserts = method.starts_with("InsertDim");
    const std::optional<size_t> at = position(call[1], dims.size() + (inserts ? 1 : 0));
    if (!at) return false;
    if (!inserts) dims.erase(dims.begin() + *at);
    if (!method.starts_with("RemoveDim")) dims.insert(dims.begin() + *at, call[2].integer());
  }
  return true;
}

}  // namespace

Value query_shape(Call& call, World& world, const Tensor& tensor) {
  const Shape& shape = tensor.shape;
  const std::string_view method = call.method();
  const Value unknown = Value::unknown(tensor.doubt);
  if (tensor.state == Tensor::State::Poisoned || !shape.ranked()) return unknown;
  if (method == "dims") return Integer(shape.rank(), shape.origin());
  if (method != "dim_size") return shape.element_count();
  const Integer axis = call[1].integer();
  if (world.check(call, sites::AxisRead{call.at(), "dim_size", tensor, axis})) return unknown;
  return axis.constant() ? Value(shape[*axis.constant()]) : Value::unknown(axis.origin());
}

void shape_models(Library& library, World& world) {
  const Library::Names shapes = {"tensorflow::TensorShape", "tensorflow::PartialTensorShape"};
  library.add(shapes, {""}, exact(in(world, construct)));
  library.add(shapes,
              {"AddDim", "AddDimWithStatus", "AppendShape", "AppendShapeWithStatus", "InsertDim",
               "InsertDimWithStatus", "RemoveDim", "RemoveDimWithStatus", "set_dim", "Clear"},
              exact([&world](Call& call) {
                return edit(call, world,
                            [&](std::vector<Dim>& dims) { return change(call, dims); });
              }));
  library.add(
      shapes, {"dims", "dim_size"}, exact([&world](Call& call) {
        const Shape shape = to_shape(call.machine, call[0]);
        return query_shape(
            call, world,
            {.shape = shape, .name = variable_of(call[0]), .doubt = shape.origin().first_doubt()});
      }));
  library.add(shapes, {"num_elements"}, exact([](Call& call) -> Value {
                return to_partial_shape(call.machine, call[0]).element_count();
              }));
  library.add(shapes, {"dim_sizes", "operator cast"},
              [](Call& call) { return call.result(call[0]); });
  library.add(shapes, {"operator==", "operator!="}, compare);
  library.add(shapes, {"IsSameSize"},
              [](Call& call) { return Value(call.machine.operators().equal(call[0], call[1])); });
  library.add(shapes, {"DebugString"}, no_effect);
  library.add(
      {"tensorflow::TensorShapeUtils::MakeShape", "tensorflow::TensorShape::BuildTensorShape"},
      exact([](Call& call) {
        Machine& machine = call.machine;
        const Value sizes =
            call.size() == 3 ? Value(read_range(machine, call[0], call[1].integer())) : call[0];
        machine.store(call[call.size() - 1],
                      from_shape(to_shape(machine, sizes.with_origin(call.written()))));
        return ok_status();
      }));
}

}  // namespace graphlint::api
