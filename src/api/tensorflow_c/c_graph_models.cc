// The C API's graphs: importing, looking up and building operations.
#include "api/loading.h"
#include "api/tensorflow_c/handles.h"
#include "graph/catalog.h"
#include "graph/nodes.h"

namespace graphlint::api {
namespace {

Value import_graph(Call& call, World& world) {
  Machine& machine = call.machine;
  Value graph_def = machine.resolve(machine.load(call[1])["data"]);
  Findings findings;
  if (!graph_def.handle()) {
    const Text path = file_of(machine, graph_def).value_or(Text());
    Chosen chosen = load_graph(call, world, path, FileFormat::GraphDef);
    findings = std::move(chosen.loaded.findings);
    graph_def =
        chosen.meta_graph
            ? Value::make<GraphDefHandle>(session_on(chosen.loaded.model, *chosen.meta_graph, {}))
            : Value::unknown(chosen.loaded.doubt);
  }
  const Value held = machine.load(call[0]);
  if (const auto* graph = held.handle<GraphHandle>()) {
    import_into(call, world, *graph->workshop, graph_def,
                text_of(machine, machine.load(call[2])["prefix"]));
  } else {
    machine.heap().spoil_through(held, {});
  }
  set_status(call, 3, machine.attempt("load", call.at(), std::move(findings)));
  return {};
}

/// A name that is not there gives null, which a program may well be asking about. So the failure
/// counts as expected once the program goes on to a Run, which reports any null that it is given.
Value find_operation(Call& call, World& world) {
  Machine& machine = call.machine;
  const Value held = machine.load(call[0]);
  const auto* graph = held.handle<GraphHandle>();
  const Text name = text_of(machine, call[1]);
  if (!graph) {
    return Value::unknown(
        doubt_about(held, call.at(), "graphlint cannot tell which graph this is"));
  }
  Findings findings;
  const graph::Reference found =
      world.engine.find(*graph->workshop->graph(), name, sites::UnknownName::Role::Operation,
                        call.at(), findings, graph->meta_graph.get());
  if (found.kind == graph::Reference::Kind::Unknown) return Value::unknown(found.origin);
  if (found.kind == graph::Reference::Kind::Endpoint) {
    return machine.heap().allocate(graph->workshop->output(found.endpoint, name.origin));
  }
  // What becomes of the failure is up to a caller that we do not see.
  if (!machine.entry_is_main()) return missing_operation(name, call.at());
  const auto never = [&] {
    machine.exit(false);
    return Value();
  };
  return machine.branch(machine.attempt("run", call.at(), std::move(findings)), call.at(), never,
                        [&] { return missing_operation(name, call.at()); });
}

Value describe_operation(Call& call) {
  const Value held = call.machine.load(call[0]);
  const auto* operation = held.handle<OutputHandle>();
  if (!operation) return call.opaque();
  const Node& node = operation->node();
  if (call.method() == "TF_OperationOpType") return Value::string(node.op, held.origin());
  if (call.method() == "TF_OperationName") {
    return node.name.empty() ? call.opaque() : Value::string(node.name, held.origin());
  }
  return graph::Catalog::tensorflow().op(node.op) ? Value(Integer(std::ssize(node.outputs)))
                                                  : call.opaque();
}

/// What the graph says of a TF_Output. But for a placeholder, our inference may know more of a
/// shape than TensorFlow would answer.
Tensor declared_at(Call& call, size_t index) {
  const Value held = output_of(call.machine, call[index]);
  const auto* output = held.handle<OutputHandle>();
  if (!output || !output->tensor() || output->tensor()->is_reference) {
    return {.dtype = {.origin = held.origin()}, .shape = Shape::unknown(held.origin())};
  }
  return {.dtype = output->tensor()->dtype,
          .shape = graph::is_placeholder(output->node()) ? output->tensor()->shape : Shape()};
}

Value get_shape(Call& call) {
  const Shape shape = declared_at(call, 1).shape;
  if (shape.ranked() && call[3].constant() == shape.rank()) {
    write_range(call.machine, call[2], *from_partial_shape(shape).list());
  } else {
    call.machine.heap().spoil(call[2], shape.origin());
  }
  set_status(call, 4);
  return {};
}

void add_queries(Library& library, World& world) {
  library.add({"TF_GraphOperationByName"}, exact(in(world, find_operation)));
  library.add({"TF_OperationName", "TF_OperationOpType", "TF_OperationNumOutputs"},
              exact(describe_operation));
  library.add({"TF_OperationOutputType"},
              exact([](Call& call) { return from_dtype(declared_at(call, 0).dtype); }));
  library.add({"TF_GraphGetTensorNumDims"}, exact([](Call& call) {
                const Shape shape = declared_at(call, 1).shape;
                set_status(call, 2);
                return shape.ranked() ? Value(Integer(shape.rank(), shape.origin()))
                                      : Value::unknown(shape.origin());
              }));
  library.add({"TF_GraphGetTensorShape"}, exact(get_shape));
  library.add({"TF_GraphNextOperation"}, [](Call& call) {
    call.machine.store(call[1], Value::unknown());
    return Value::unknown(Origin::doubt(call.at(), "graphlint does not walk a graph's operations"));
  });
  library.add({"TF_OperationDevice", "TF_OperationNum*", "TF_OperationInput",
               "TF_OperationInputType", "TF_OperationOutputNumConsumers", "TF_GraphNumFunctions"},
              no_effect);
  library.add({"TF_Output", "TF_Input"}, {""}, [](Call& call) -> Value {
    return Record::of({}, {{"oper", Pointer()}, {"index", Integer(0, call.written())}});
  });
}

/// The value that a TF_SetAttr function is given, as the C++ API would hold it.
Value attribute_value(Call& call, World& world) {
  Machine& machine = call.machine;
  const std::string_view kind = call.method().substr(std::string_view("TF_SetAttr").size());
  if (kind == "Int" || kind == "Float" || kind == "Bool" || kind == "Type") return call[2];
  if (kind == "IntList" || kind == "FloatList" || kind == "BoolList" || kind == "TypeList") {
    return {counted_array(call, world, 2, 3), call.written()};
  }
  if (kind == "Shape") {
    return call[3].constant() == -1 ? Value::unknown()
                                    : from_shape(counted_shape(call, world, 2, 3));
  }
  if (kind == "Tensor") {
    set_status(call, 3);
    return from_tensor(machine, to_tensor(machine, machine.load(call[2]), call.at()));
  }
  if (const Text text = text_of(machine, call[2]); kind == "String" && text.value) {
    const int64_t length = call[3].constant().value_or(-1);
    if (length >= 0 && length <= std::ssize(*text.value)) {
      return Value::string(text.value->substr(0, length), text.origin);
    }
  }
  if (call.type(call.size() - 1).kind == ir::Type::Kind::Pointer) set_status(call, call.size() - 1);
  return Value::unknown(Origin::doubt(call.at(), "graphlint cannot read this attribute"));
}

Value add_input(Call& call, World& world) {
  Machine& machine = call.machine;
  const auto to_output = [&](const Value& each) { return output_of(machine, each); };
  if (call.method() == "TF_AddControlInput") {
    add_to_draft(machine, call[0], "controls", machine.load(call[1]));
  } else if (call.method() == "TF_AddInput") {
    add_to_draft(machine, call[0], "inputs", to_output(call[1]));
  } else {
    add_to_draft(machine, call[0], "inputs", map_list(counted_array(call, world, 1, 2), to_output));
  }
  return {};
}

void add_building(Library& library, World& world) {
  library.add({"TF_NewOperation"}, [](Call& call) -> Value {
    Value draft = start_draft(call, call[1], call[2]);
    draft.edit_record()["graph"] = call[0];
    return call.machine.heap().allocate(std::move(draft));
  });
  library.add({"TF_AddInput", "TF_AddInputList", "TF_AddControlInput"}, in(world, add_input));
  library.add({"TF_SetAttr*"}, exact([&world](Call& call) {
                set_draft_attribute(call.machine, call[0], call[1], attribute_value(call, world));
                return Value();
              }));
  library.add({"TF_SetDevice"}, [](Call& call) {
    Machine& machine = call.machine;
    machine.store(field_of(machine, call[0], "device"), string_of(machine, call[1]));
    return Value();
  });
  library.add({"TF_ColocateWith"}, no_effect);
  library.add({"TF_FinishOperation"}, [&world](Call& call) {
    return call.machine.cases(
        {call.machine.load(call[0])}, call.at(), [&](const std::vector<Value>& draft) {
          const Finished finished = finish_draft(call, world, draft[0], draft[0]["graph"]);
          set_status(call, 1, finished.succeeded);
          return finished.node;
        });
  });
  world.add_op_functions({"TF_FinishOperation"});
}

}  // namespace

void c_graph_models(Library& library, World& world) {
  library.add({"TF_NewGraph"}, [&world](Call& call) -> Value {
    return call.machine.heap().allocate(Value::make<GraphHandle>(world.new_workshop(call)));
  });
  library.add({"TF_NewImportGraphDefOptions"}, [](Call& call) -> Value {
    return call.machine.heap().allocate(Record::of({}, {{"prefix", Value::string("")}}));
  });
  library.add({"TF_ImportGraphDefOptionsSetPrefix"}, [](Call& call) {
    Machine& machine = call.machine;
    // Options that we have no model of have spoiled the record, and must stay unknown.
    if (machine.load(call[0]).record()) {
      machine.store(field_of(machine, call[0], "prefix"), string_of(machine, call[1]));
    }
    return Value();
  });
  library.add({"TF_ImportGraphDefOptionsSetDefaultDevice"}, no_effect);
  library.add({"TF_GraphImportGraphDef"}, exact(in(world, import_graph)));
  library.add({"TF_GraphToGraphDef"}, exact([](Call& call) {
                const Value held = call.machine.load(call[0]);
                const auto* graph = held.handle<GraphHandle>();
                const Value data = graph ? Value::make<GraphDefHandle>(graph->workshop) : held;
                call.machine.store(call[1], Record::of({}, {{"data", data}}));
                set_status(call, 2);
                return Value();
              }));
  add_queries(library, world);
  add_building(library, world);
}

}  // namespace graphlint::api
