// cppflow: its model, its tensor, and its ops, which run at once.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "api/loading.h"
#include "api/memory.h"
#include "api/tensorflow/operands.h"
#include "graph/catalog.h"
#include "graph/evaluation.h"

namespace graphlint::api {
namespace {

const ir::Type kException{.kind = ir::Type::Kind::Library, .name = "std::runtime_error"};

Value open(Call& call, World& world) {
  constexpr int64_t kSavedModel = 0;
  const Text path = text_of(call.machine, call[0]);
  // Early releases load nothing else, and take no type.
  const std::optional<int64_t> type = call.size() > 1 ? call[1].constant() : kSavedModel;
  if (!type) {
    return unknown_session(
        doubt_about(call[1], call.at(), "graphlint cannot tell the model's type"));
  }
  Chosen chosen = type == kSavedModel ? load_tagged(call, world, path, {Value::string("serve")})
                                      : load_graph(call, world, path, FileFormat::GraphDef);
  const Value session = open_session(call, world, chosen);
  throw_unless(call, call.machine.attempt("load", call.at(), std::move(chosen.loaded.findings)),
               kException);
  return session;
}

Value run_model(Call& call, World& world) {
  Machine& machine = call.machine;
  const bool has_names = call.size() > 2;
  const auto implied = [&](const char* name) { return Value::string(name, call.written()); };
  const Value feeds =
      has_names ? call[1] : List::of({make_pair(implied("serving_default_input_1"), call[1])});
  const Value fetches = has_names ? call[2] : List::of({implied("StatefulPartitionedCall")});
  graph::Run request;
  for (const Value& feed : items_of(machine, feeds)) {
    request.feeds.push_back({reference_to(call, call[0], feed["first"]),
                             to_tensor(machine, feed["second"], call.at())});
  }
  for (const Value& fetch : items_of(machine, fetches)) {
    request.fetches.push_back({reference_to(call, call[0], fetch)});
  }
  const RunOutcome outcome = run(call, world, call[0], std::move(request));
  throw_unless(call, outcome.succeeded, kException);
  if (!has_names) return from_tensor(machine, outcome.fetched.front());
  const List asked = list_of(machine, fetches);
  if (asked.elements()) return from_results(machine, outcome.fetched, call.at(2));
  return List::filled(asked.size, from_tensor(machine, outcome.fetched.front()));
}

/// From (values, shape), a list of values, or one value.
Value construct_tensor(Call& call, World& world) {
  Machine& machine = call.machine;
  if (call.size() == 1 && call.type(0).kind == ir::Type::Kind::Pointer &&
      call.callee.template_arguments.empty()) {
    return machine.load(call[0]);
  }
  if (call.callee.template_arguments.empty()) return call.opaque();
  const ElementType dtype = {dtype_of(*call.callee.template_arguments.front()),
                             call.written() | call[0].origin()};
  const bool is_list = call.size() == 2 || call.type(0).name == "std::initializer_list";
  if (!is_list)
    return make_tensor(machine, dtype, Shape::scalar(call.written()), List::of({call[0]}));
  const List values = list_of(machine, call[0]);
  const Shape shape =
      call.size() == 2 ? to_shape(machine, call[1]) : Shape({values.size}, call.written());
  return tensor_over(
      call, world, dtype, shape,
      {values.size, sites::Buffer::Unit::Elements, machine.heap().allocate(values).element(0),
       call.callee.template_arguments.front()});
}

Value get_data(Call& call, World& world) {
  if (call.callee.template_arguments.empty()) return call.opaque();
  const Tensor tensor = outline_of(call.machine, call[0], call.at());
  const ElementType read = {dtype_of(*call.callee.template_arguments.front()), call.written()};
  if (world.check(call,
                  sites::View{call.at(), "get_data()", tensor, sites::View::Kind::Flat, read})) {
    return Value::unknown(Origin::doubt(call.at(), "the tensor holds another type"));
  }
  return read_range(call.machine, call[0]["data"], tensor.shape.element_count());
}

Value shape_of(Call& call) {
  const Shape shape = outline_of(call.machine, call[0], call.at()).shape;
  const List sizes = list_of(call.machine, from_shape(shape));
  return make_tensor(call.machine, {DType::Int64, call.written()}, Shape({sizes.size}), sizes);
}

/// The function of an op is its name in snake case.
const OpSpec* op_called(llvm::StringRef function) {
  static constexpr std::pair<llvm::StringRef, llvm::StringRef> kOperators[] = {
      {"operator+", "add"}, {"operator-", "sub"}, {"operator*", "mul"}, {"operator/", "div"}};
  for (const auto& [symbol, name] : kOperators) {
    if (function == symbol) function = name;
  }
  const std::string letters = llvm::join(llvm::split(function, '_'), "");
  const graph::Catalog& catalog = graph::Catalog::tensorflow();
  for (const std::string_view name : catalog.op_names()) {
    if (llvm::StringRef(name).equals_insensitive(letters)) return catalog.op(name);
  }
  return nullptr;
}

/// After its inputs, a function takes the attributes that must be given and then the others, but
/// not T or the length of a list.
std::vector<const AttrSpec*> attribute_parameters(const OpSpec& op) {
  std::vector<const AttrSpec*> parameters;
  for (const AttrSpec& attribute : op.attributes) {
    const auto counts = [&](const ArgSpec& input) { return input.number_attr == attribute.name; };
    if (attribute.name != "T" && llvm::none_of(op.inputs, counts)) parameters.push_back(&attribute);
  }
  std::stable_partition(parameters.begin(), parameters.end(),
                        [](const AttrSpec* attribute) { return !attribute->default_value; });
  return parameters;
}

/// An op is inferred as the one node of a graph, whose constants are its arguments.
Value run_op(Call& call, World& world) {
  Machine& machine = call.machine;
  const OpSpec* op =
      call.result_type().name == "cppflow::tensor" ? op_called(call.method()) : nullptr;
  const std::vector<const AttrSpec*> attributes =
      op ? attribute_parameters(*op) : std::vector<const AttrSpec*>();
  if (!op || op->outputs.size() != 1 || call.size() != op->inputs.size() + attributes.size()) {
    return call.unseen();
  }
  Graph graph;
  Node node{.op = op->name, .at = call.at(), .from_source = true};
  for (size_t i = 0; i < op->inputs.size(); ++i) {
    const auto tensors =
        op->inputs[i].is_list() ? list_of(machine, call[i]).elements() : std::vector{call[i]};
    if (!tensors) return call.unseen();
    for (const Value& tensor : *tensors) {
      node.inputs.push_back(
          {world.engine.add_constant(graph, to_tensor(machine, tensor, call.at()), "", call.at())});
    }
  }
  for (size_t i = 0; i < attributes.size(); ++i) {
    const AttrSpec& spec = *attributes[i];
    // Eager execution takes a dtype from the input, whatever the argument says.
    const auto decides = [&](const ArgSpec& input) { return input.type_attr == spec.name; };
    if (llvm::any_of(op->inputs, decides)) continue;
    node.attributes[spec.name] =
        to_attribute(call, call[op->inputs.size() + i], spec, spec.is_list);
  }
  const graph::Operations& operations = world.engine.operations();
  operations.complete(graph, node);
  graph::NodeResult result =
      operations.infer(graph, node, graph::inputs_as_built(graph, node), {.running = true});
  throw_unless(call, machine.attempt("build", call.at(), std::move(result.findings)), kException);
  return result.outputs.empty() ? call.opaque() : from_tensor(machine, result.outputs.front());
}

}  // namespace

void cppflow_models(Library& library, World& world) {
  library.add({"cppflow::model::model"}, exact(in(world, open)));
  library.add({"cppflow::model::operator()"}, exact(in(world, run_model)));
  world.add_run_functions({"cppflow::model::operator()"});

  const Library::Names tensor = {"cppflow::tensor"};
  library.add(tensor, {""}, exact(in(world, construct_tensor)));
  library.add(tensor, {"get_data"}, exact(in(world, get_data)));
  library.add(tensor, {"shape"}, exact(shape_of));
  library.add(tensor, {"dtype"}, exact([](Call& call) { return call[0]["dtype"]; }));
  library.add(tensor, {"get_tensor"},
              [](Call& call) { return Value(call.machine.heap().allocate(call[0])); });
  library.add({"cppflow::to_string", "cppflow::version"}, no_effect);
  library.add({"cppflow::*"}, exact(in(world, run_op)));
}

}  // namespace graphlint::api
