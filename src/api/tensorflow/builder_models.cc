// NodeBuilder, NodeDefBuilder, NodeDef, GraphDef and Graph.
#include "api/tensorflow/builders.h"
#include "api/tensorflow/inputs.h"
#include "api/tensorflow/operands.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

/// A node of a GraphDef that we hold whole. Whatever changes it spoils its `owner`.
constexpr std::string_view kBorrowedNode = "borrowed node";

/// A NodeOut, from the arguments from `first` on: an Output for a Node, or a name.
Value node_out(Call& call, size_t first) {
  Machine& machine = call.machine;
  const ir::Type& type = call.type(first);
  if (type.name.ends_with("NodeOut")) return call[first];
  if (type.name.ends_with("Span")) return list_of(machine, call[first]);
  const std::optional<int64_t> index = call[first + 1].constant();
  if (index.value_or(-1) < 0) return Value::unknown(call[first + 1].origin());
  if (type.kind != Kind::Pointer) {
    return concatenate(string_of(machine, call[first]),
                       Value::string(":" + std::to_string(*index)));
  }
  const Value held = machine.load(call[first]);
  const auto* node = held.handle<OutputHandle>();
  if (!node || node->key().empty()) return Value::unknown(held.origin());
  return node->workshop->output({node->endpoint.node, static_cast<uint32_t>(*index)});
}

/// A copy of an attribute's value, which later writes to the original do not reach.
Value snapshot(Call& call, size_t index) {
  Machine& machine = call.machine;
  const Value value = call[index];
  if (value.record(kSpan)) return {list_of(machine, value), value.origin()};
  return dtype_of(call.type(index)) == DType::String ? string_of(machine, value) : value;
}

Value change_draft(Call& call) {
  Machine& machine = call.machine;
  const std::string_view method = call.method();
  if (method == "Input") {
    add_to_draft(machine, call.self(), "inputs", node_out(call, 1));
  } else if (method == "Attr") {
    set_draft_attribute(machine, call.self(), call[1], snapshot(call, 2));
  } else if (method == "Device") {
    machine.store(field_of(machine, call.self(), "device"), string_of(machine, call[1]));
  } else if (call.type(1).kind == Kind::Pointer) {
    add_to_draft(machine, call.self(), "controls", machine.load(call[1]));
  } else {
    add_to_draft(machine, call.self(), "inputs",
                 concatenate(Value::string("^"), string_of(machine, call[1])));
  }
  return call.self();
}

Value finalize(Call& call, World& world) {
  const Finished finished = finish_draft(call, world, call[0], call[1]);
  if (call.type(2).kind != Kind::Pointer) return make_maybe(finished.succeeded, finished.node);
  call.machine.store(call[2], finished.node);
  return finished.succeeded;
}

Value update_builder(Call& call, World& world) {
  const Scope scope = Scope::of(call, world, call[0]);
  for (const NodeId control : scope.control_inputs) {
    add_to_draft(call.machine, call[1], "controls", scope.workshop->output({control}));
  }
  return {};
}

void add_builders(Library& library, World& world) {
  const Library::Names builders = {"tensorflow::NodeBuilder", "tensorflow::NodeDefBuilder"};
  library.add(builders, {""}, [](Call& call) { return start_draft(call, call[1], call[0]); });
  library.add(builders, {"Input", "Attr", "Device", "ControlInput"}, exact(change_draft));
  library.add({"tensorflow::NodeBuilder::NodeOut", "tensorflow::NodeDefBuilder::NodeOut"}, {""},
              exact([](Call& call) { return node_out(call, 0); }));
  library.add({"tensorflow::NodeBuilder::Finalize"}, exact(in(world, finalize)));
  world.add_op_functions({"tensorflow::NodeBuilder::Finalize"});
  library.add({"tensorflow::NodeDefBuilder::Finalize"}, [](Call& call) {
    call.machine.store(call[1], call[0]);
    return ok_status();
  });
  library.add({"tensorflow::ops::AsNodeOut"}, exact([&world](Call& call) {
                const Scope scope = Scope::of(call, world, call[0]);
                return scope.workshop->output(
                    to_input(call, world, scope, call[1], call.at(1), "a node").source);
              }));
  library.add({"tensorflow::Scope::UpdateBuilder"}, exact(in(world, update_builder)));
  library.add({"tensorflow::Scope::DoShapeInference"}, [](Call&) { return ok_status(); });
  library.add({"tensorflow::OpRegistry::Global"}, no_effect);
}

/// The setters and getters of a NodeDef that a draft has a place for.
Value access_node_def(Call& call) {
  Machine& machine = call.machine;
  llvm::StringRef method = call.method();
  const bool is_borrowed = call[0].record(kBorrowedNode) != nullptr;
  if (is_borrowed && method.ends_with("_device")) return {};
  if (!call[0].record(kNodeDraft)) return call.unseen();
  if (method == "mutable_attr") return field_of(machine, call.self(), "attrs");
  if (method == "add_input" && call.size() == 2) {
    add_to_draft(machine, call.self(), "inputs", string_of(machine, call[1]));
  } else if (method.consume_front("set_") && call.size() == 2) {
    machine.store(field_of(machine, call.self(), machine.keep(method)),
                  string_of(machine, call[1]));
  } else if (call.size() == 1 && (method == "name" || method == "op")) {
    return field_of(machine, call.self(), machine.keep(method));
  } else {
    return call.unseen();
  }
  return {};
}

void add_messages(Library& library) {
  library.add({"tensorflow::NodeDef::NodeDef"}, [](Call& call) {
    return call.size() == 0 ? start_draft(call, Value::string(""), Value::string(""))
                            : call.unseen();
  });
  library.add({"tensorflow::NodeDef"},
              {"name", "op", "set_name", "set_op", "set_device", "clear_device", "add_input",
               "mutable_attr"},
              access_node_def);
  library.add({"tensorflow::AttrValue"}, {"set_type", "set_i", "set_f", "set_b", "set_s"},
              [](Call& call) {
                if (call.self().is_unknown()) return call.unseen();
                call.machine.store(call.self(), call.size() == 2 ? snapshot(call, 1) : Value());
                return Value();
              });
  library.add({"tensorflow::AddNodeAttr"}, [](Call& call) {
    set_draft_attribute(call.machine, call[2], call[0], snapshot(call, 1));
    return Value();
  });

  const Library::Names graph_def = {"tensorflow::GraphDef"};
  library.add(graph_def, {""}, [](Call& call) {
    if (call.size() != 0) return call.unseen();
    const auto empty = std::make_shared<const Graph>(Graph{.at = call.at()});
    return Value::make<GraphDefHandle>(graph::Session{.graph = empty});
  });
  library.add(graph_def, {"MergeFrom", "CopyFrom"}, exact([](Call& call) {
                call.machine.store(call.self(), call.method() == "CopyFrom"
                                                    ? call[1]
                                                    : extended(call[0], call[1]));
                return Value();
              }));
  library.add(graph_def, {"add_node"}, exact([](Call& call) {
                Machine& machine = call.machine;
                if (machine.is_repeating()) return call.unseen();
                const Value empty = Value::string("");
                const Value longer = extended(call[0], start_draft(call, empty, empty));
                machine.store(call.self(), longer);
                return element_of(machine, field_of(machine, call.self(), "parts"),
                                  longer["parts"].list()->size - 1);
              }));
  library.add(graph_def, {"mutable_node"}, [](Call& call) -> Value {
    if (call.size() != 2) return call.unseen();
    return call.machine.heap().allocate(Record::of(kBorrowedNode, {{"owner", call.self()}}));
  });
}

Value import_graph(Call& call, World& world) {
  const Value held = call.machine.load(call[2]);
  const auto* graph = held.handle<GraphHandle>();
  if (!graph) return call.unseen();
  Text prefix = {""};
  if (call.method() == "ImportGraphDef") {
    // Any other option that is set may rewire or rename the nodes.
    const Value options = call[0];
    const bool is_plain = options.record() && options.record()->fields.size() == 1;
    prefix = is_plain ? text_of(call.machine, options["prefix"]) : Text();
    if (call[4].pointer()) call.machine.heap().spoil(call[4], {});
  }
  import_into(call, world, *graph->workshop, call[1], prefix);
  return ok_status();
}

void add_graphs(Library& library, World& world) {
  library.add({"tensorflow::Graph::Graph"}, [&world](Call& call) {
    const auto workshop = world.new_workshop(call);
    workshop->skip_shape_inference();
    return Value::make<GraphHandle>(workshop);
  });
  library.add({"tensorflow::Scope::graph"}, exact([&world](Call& call) -> Value {
                const auto workshop = Scope::of(call, world, call[0]).workshop;
                return call.machine.heap().allocate(Value::make<GraphHandle>(workshop));
              }));
  library.add({"tensorflow::Graph::ToGraphDef"}, exact([](Call& call) {
                const Value held = call[0];
                const auto* graph = held.handle<GraphHandle>();

                call.machine.store(call[1], graph ? Value::make<GraphDefHandle>(graph->workshop)
                                                  : Value::unknown(held.origin()));
                return Value();
              }));
  library.add({"tensorflow::ImportGraphDefOptions::ImportGraphDefOptions"},
              [](Call&) -> Value { return Record::of({}, {{"prefix", Value::string("")}}); });
  library.add({"tensorflow::GraphConstructorOptions::*"}, no_effect);
  library.add({"tensorflow::ImportGraphDef", "tensorflow::ConvertGraphDefToGraph"},
              exact(in(world, import_graph)));
}

}  // namespace

void builder_models(Library& library, World& world) {
  add_builders(library, world);
  add_messages(library);
  add_graphs(library, world);
}

}  // namespace graphlint::api
