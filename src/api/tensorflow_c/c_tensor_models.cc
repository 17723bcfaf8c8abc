// The C API's statuses, buffers and tensors.
#include "api/tensorflow_c/handles.h"

namespace graphlint::api {
namespace {

Value get_code(Call& call) {
  Machine& machine = call.machine;
  const Value code = machine.load(call[0]);
  if (!code.is_unknown()) return code;
  // Give it an identity, so that the next call agrees.
  const Value symbol = machine.logic().symbol("", code.origin());
  if (interp::Heap::is_exact(call[0])) machine.store(call[0], symbol);
  return symbol;
}

Value new_buffer(Call& call) {
  Machine& machine = call.machine;
  Value data = call.size() == 0 ? Value(Pointer()) : Value::unknown();
  if (const std::optional<Text> path = file_of(machine, call[0])) {
    data = Record::of(kFile, {{"path", value_of(*path)}});
  }
  return machine.heap().allocate(Record::of({}, {{"data", data}, {"length", call[1]}}));
}

Value new_tensor(Call& call, World& world) {
  const bool borrows = call.method() == "TF_NewTensor";
  Condition is_accepted = kAlways;
  const Storage storage = {.length = call[borrows ? 4 : 3].integer(),
                           .data = borrows ? call[3] : Value::unknown(),
                           .is_accepted = borrows ? &is_accepted : nullptr};
  const Shape shape = counted_shape(call, world, 1, 2);
  const Value tensor =
      call.machine.heap().allocate(tensor_over(call, world, to_dtype(call[0]), shape, storage));
  return call.machine.merger().choose({is_accepted}, tensor, Pointer());
}

/// The model of a question about the tensor that argument 0 points to.
interp::Model ask(World& world, Value (*question)(Call&, World&, const Value& tensor)) {
  return [&world, question](Call& call) {
    return call.machine.cases(
        {tensor_at(call.machine, call[0])}, call.at(),
        [&](const std::vector<Value>& tensor) { return question(call, world, tensor.front()); });
  };
}

Value query(Call& call, World& world, const Value& value) {
  const Tensor tensor = outline_of(call.machine, value, call.at());
  const Shape& shape = tensor.shape;
  if (call.method() == "TF_TensorType") return from_dtype(tensor.dtype);
  if (call.method() == "TF_TensorElementCount") return shape.element_count();
  if (call.method() == "TF_TensorByteSize") return byte_size(call.machine, value);
  if (call.method() == "TF_NumDims") {
    return shape.ranked() ? Value(Integer(shape.rank(), shape.origin()))
                          : Value::unknown(tensor.doubt);
  }
  const Integer axis = call[1].integer();
  const bool fails = world.check(call, sites::AxisRead{call.at(), "TF_Dim", tensor, axis});
  return fails || !axis.constant() ? Value::unknown() : Value(shape[axis.offset()]);
}

}  // namespace

void c_tensor_models(Library& library, World& world) {
  library.add({"TF_NewStatus"},
              [](Call& call) { return Value(call.machine.heap().allocate(Integer(0))); });
  library.add({"TF_GetCode"}, get_code);
  library.add({"TF_SetStatus"}, [](Call& call) {
    if (!call[0].is_unknown()) call.machine.store(call[0], call[1]);
    return Value();
  });
  library.add({"TF_Delete*", "TF_Message", "TF_Version", "TF_StringEncodedSize"}, no_effect);
  library.add({"TF_NewBuffer", "TF_NewBufferFromString"}, new_buffer);

  library.add({"TF_DataTypeSize"}, exact([](Call& call) {
                const std::optional<int64_t> bytes = element_bytes(to_dtype(call[0]).value);
                return bytes ? Value(Integer(*bytes, call[0].origin())) : call.opaque();
              }));
  library.add({"TF_NewTensor", "TF_AllocateTensor"}, exact(in(world, new_tensor)));
  library.add({"TF_TensorMaybeMove"}, [](Call& call) { return call[0]; });
  library.add({"TF_TensorData"}, ask(world, untyped_data));
  library.add(
      {"TF_TensorType", "TF_TensorElementCount", "TF_TensorByteSize", "TF_NumDims", "TF_Dim"},
      ask(world, query));
  library.on_cast = [&world](Machine& machine, const Value& pointer, const ir::Node& cast) {
    check_cast(machine, world, pointer, cast);
  };
}

}  // namespace graphlint::api
