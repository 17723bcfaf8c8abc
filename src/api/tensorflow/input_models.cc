// Input, InputList, Output and Operation.
#include <algorithm>

#include "api/standard/ranges.h"
#include "api/tensorflow/inputs.h"
#include "api/workshop.h"

namespace graphlint::api {
namespace {

constexpr std::string_view kInitializer = "tensorflow::Input::Initializer";

/// One tensor with the given ones as its rows.
Value stack(Call& call, const std::vector<Value>& rows, const Origin& written) {
  Machine& machine = call.machine;
  if (rows.empty())
    return make_tensor(machine, {DType::Float32, written}, Shape({Dim(0, written)}, written));
  std::vector<Value> shapes;
  std::vector<Value> elements;
  const Tensor first = outline_of(machine, rows.front(), call.at());
  bool is_ragged = false;
  bool is_spelled_out = true;
  for (const Value& row : rows) {
    if (!ragged_rows(machine, row).empty()) return row;
    const Tensor outline = outline_of(machine, row, call.at());
    if (!outline.shape.ranked() || conflict(outline.dtype, first.dtype)) {
      return Value::unknown(doubt_about(row, call.at(), "graphlint cannot read this list"));
    }
    is_ragged |= conflict(outline.shape, first.shape);
    shapes.push_back(from_shape(outline.shape));
    const auto items = read_range(machine, row["data"], outline.shape.element_count()).elements();
    is_spelled_out &= items.has_value();
    if (items) elements.insert(elements.end(), items->begin(), items->end());
  }
  if (is_ragged) {
    Value ragged = make_tensor(machine, first.dtype, {});
    ragged.edit_record()["rows"] = List::of(std::move(shapes));
    return ragged;
  }
  std::vector<Dim> dims = first.shape.dims();
  dims.insert(dims.begin(), Dim(std::ssize(rows), written));
  return make_tensor(machine, first.dtype, Shape(std::move(dims), written),
                     is_spelled_out ? std::optional(List::of(std::move(elements))) : std::nullopt);
}

Value make_input(Call& call, World& world) {
  if (call.size() == 3) return call.unseen();
  const Value value = as_output(call[0]);
  const bool is_literal =
      dtype_of(call.type(0)) != DType::Unknown || call.type(0).name == "std::initializer_list";
  return is_literal ? make_literal(call, world, 0) : value;
}

Value unset(Call& call) { return {Record{.kind = kUnsetOutput}, call.written()}; }

/// The handle that a Node* points to, or that an Output or Operation is.
Value handle_in(Call& call, size_t index) {
  return call[index].pointer() ? call.machine.load(call[index]) : as_output(call[index]);
}

Value output_at(Call& call, const Value& index) {
  const Value held = handle_in(call, 0);
  const auto* output = held.handle<OutputHandle>();
  if (!output || index.constant().value_or(-1) < 0)
    return held.record(kUnsetOutput) ? held : call.opaque();
  const bool is_stand_in = output->key().empty();
  if (is_stand_in && *index.constant() != output->endpoint.index) return call.opaque();
  return output->workshop->output({output->endpoint.node, static_cast<uint32_t>(*index.constant())},
                                  held.origin());
}

/// The model of a question about an Output, an Operation or a Node.
interp::Model ask(Value (*question)(Call&, const OutputHandle&)) {
  return exact([question](Call& call) {
    const Value held = call[0];
    const auto* output = held.handle<OutputHandle>();
    return output && !output->key().empty() ? call.result(question(call, *output)) : call.opaque();
  });
}

Value name_of(Call& call, const OutputHandle& output) {
  const std::string& name = output.node().name;
  if (name.empty())
    return Value::unknown(
        Origin::doubt(call.at(), "graphlint cannot tell which name this node gets"));
  const bool has_index = call.type(0).name == "tensorflow::Output";
  return Value::string(has_index ? graphlint::format("{}:{}", name, output.endpoint.index) : name,
                       call.written());
}

}  // namespace

Value as_output(const Value& value) {
  return value.record(kOpObject) ? value[kOnlyOutput].with_origin(value.origin()) : value;
}

std::vector<Shape> ragged_rows(Machine& machine, const Value& literal) {
  std::vector<Shape> rows;
  if (const Value shapes = literal["rows"]; shapes.list()) {
    for (const Value& shape : shapes.list()->items) rows.push_back(to_shape(machine, shape));
  }
  return rows;
}

Value make_literal(Call& call, World& world, size_t first) {
  Machine& machine = call.machine;
  const ir::Type& type = call.type(first);
  const Value value = call[first];
  const Origin written = value.origin() ? value.origin() : call.written();
  const bool is_list = type.name == "std::initializer_list";
  const ir::Type& element = is_list ? argument_of(type) : type;
  if (is_list && element.name == kInitializer) {
    const auto rows = list_of(machine, value).elements();
    return rows ? stack(call, *rows, written) : call.opaque();
  }
  if (dtype_of(element) == DType::Unknown) return value.record(kTensor) ? value : call.opaque();

  List elements = is_list ? list_of(machine, value) : List::of({value});
  if (dtype_of(element) == DType::String) {
    elements = map_list(elements, [&](const Value& each) { return string_of(machine, each); });
  }
  // The C++ type decides the dtype, so what we do not know of the value is no doubt about that.
  const Origin source = elements.items.empty() ? written : elements.items.front().origin();
  const ElementType dtype{dtype_of(element), source ? source : written};
  const Origin here = is_list ? written : call.written();
  if (call.size() == first + 1) {
    return make_tensor(machine, dtype, is_list ? Shape({elements.size}, here) : Shape::scalar(here),
                       elements);
  }
  const Shape shape = to_shape(machine, call[first + 1]);
  Findings findings;
  if (is_list && world.engine.check(sites::Literal{call.at(), elements.size, shape}, findings)) {
    Value faulty = from_tensor(machine, {.state = Tensor::State::Poisoned});
    faulty.edit_record()[kLiteralIsMade] = machine.attempt("build", call.at(), std::move(findings));
    return faulty;
  }
  return make_tensor(machine, dtype, shape,
                     is_list ? elements : List::filled(shape.element_count(), elements.at(0)));
}

void input_models(Library& library, World& world) {
  library.add({kInitializer}, {""},
              exact([&world](Call& call) { return make_literal(call, world, 0); }));
  library.add({"tensorflow::Input::Input"}, exact(in(world, make_input)));
  library.add({"tensorflow::InputList::InputList"},
              [](Call& call) { return Value(list_of(call.machine, call[0]), call[0].origin()); });

  library.add({"tensorflow::Output::Output", "tensorflow::Operation::Operation"},
              exact([](Call& call) {
                if (call.size() == 0 || call[0].is_null()) return unset(call);
                return call.size() == 1 ? handle_in(call, 0) : output_at(call, call[1]);
              }));
  library.add({"tensorflow::Operation::output"},
              exact([](Call& call) { return output_at(call, call[1]); }));
  library.add({"tensorflow::Output::op"}, [](Call& call) { return call[0]; });
  library.add({"tensorflow::Output", "tensorflow::Operation", "tensorflow::Input"}, {"node"},
              exact([](Call& call) {
                if (call[0].handle()) return Value(call.machine.heap().allocate(call[0]));
                return call[0].record() ? Value(Pointer()) : call.opaque();
              }));
  library.add({"tensorflow::Output::name", "tensorflow::Node::name"}, ask(name_of));
  library.add({"tensorflow::Output::index"}, ask([](Call&, const OutputHandle& output) {
                return Value(Integer(output.endpoint.index));
              }));
  library.add({"tensorflow::Output::type"}, ask([](Call&, const OutputHandle& output) {
                // A reference variable's type is another number.
                const Tensor* tensor = output.tensor();
                return tensor && !tensor->is_reference ? from_dtype(tensor->dtype)
                                                       : Value::unknown();
              }));
  library.add({"tensorflow::Operation::num_outputs", "tensorflow::Node::num_outputs"},
              ask([](Call&, const OutputHandle& output) {
                return Value(Integer(std::ssize(output.node().outputs)));
              }));
}

}  // namespace graphlint::api
