// Ort::Session and Ort::IoBinding.
#include <llvm/ADT/STLExtras.h>

#include "api/loading.h"
#include "api/memory.h"
#include "graph/nodes.h"

namespace graphlint::api {
namespace {

const ir::Type kException{.kind = ir::Type::Kind::Library, .name = "Ort::Exception"};

/// Its `feeds` and `fetches` are lists of pairs of a name and a Value. A Run leaves its `results`.
constexpr std::string_view kBinding = "io binding";

Value open(Call& call, World& world) {
  Machine& machine = call.machine;
  if (call.size() < 3) return Value::unknown(Origin::doubt(call.at(), "this session is empty"));
  const bool takes_bytes = call.type(2).kind == ir::Type::Kind::Integer;
  const Text path =
      takes_bytes ? file_of(machine, call[1]).value_or(Text()) : text_of(machine, call[1]);
  if (path.value && path.value->ends_with(".ort")) {
    return unknown_session(Origin::doubt(call.at(), "graphlint does not read the .ort format"));
  }
  Chosen chosen = load_graph(call, world, path, FileFormat::Onnx);
  const Value session = open_session(call, world, chosen);
  throw_unless(call, machine.attempt("load", call.at(), std::move(chosen.loaded.findings)),
               kException);
  return session;
}

/// Gives one Value for each fetch: the one that it came with, if any.
Value run_pairs(Call& call, World& world, const Value& feeds, const Value& fetches) {
  Machine& machine = call.machine;
  const Value session = call[0];
  graph::Run request;
  for (const Value& feed : items_of(machine, feeds)) {
    request.feeds.push_back({reference_to(call, session, feed["first"]),
                             to_tensor(machine, feed["second"], call.at())});
  }
  const std::vector<Value> asked = items_of(machine, fetches);
  for (const Value& fetch : asked) {
    request.fetches.push_back({reference_to(call, session, fetch["first"])});
    if (fetch["second"].record(kTensor)) {
      request.fetches.back().buffer = outline_of(machine, fetch["second"], call.at());
    }
  }
  const RunOutcome outcome = run(call, world, session, std::move(request));

  const List list = list_of(machine, fetches);
  Value results = from_results(machine, outcome.fetched, call.at());
  for (size_t i = 0; i < asked.size(); ++i) {
    const Value buffer = asked[i]["second"];
    overwrite(machine, buffer);
    if (buffer.record(kTensor)) results.edit_list().items[i] = buffer;
  }
  throw_unless(call, outcome.succeeded, kException);
  return list.elements() ? results : List::filled(list.size, Value::unknown(list.size.origin()));
}

Value paired(const List& names, const List& values) {
  const auto items = names.elements();
  if (!items) return List::filled(names.size, Value::unknown());
  std::vector<Value> pairs;
  for (const Value& name : *items) pairs.push_back(make_pair(name, values.at(std::ssize(pairs))));
  return List::of(std::move(pairs));
}

/// (options, binding), or (options, names, values, count, names, maybe values, count).
Value run_session(Call& call, World& world) {
  Machine& machine = call.machine;
  const auto run_cases = [&](const Value& feeds, const Value& fetches) {
    return machine.cases({feeds, fetches}, call.at(), [&](const std::vector<Value>& given) {
      return run_pairs(call, world, given[0], given[1]);
    });
  };
  if (call.size() == 3) {
    const Value results = run_cases(call[2]["feeds"], call[2]["fetches"]);
    if (call[2].record(kBinding))
      machine.store(field_of(machine, call.passed(2), "results"), results);
    return {};
  }
  const size_t count = call.size() - 1;
  const bool has_buffers = count == 7;
  const List names = counted_array(call, world, 5, count);
  const List buffers =
      has_buffers ? counted_array(call, world, 6, count) : List::filled(names.size, Pointer());
  const Value results =
      run_cases(paired(counted_array(call, world, 2, 4), counted_array(call, world, 3, 4)),
                paired(names, buffers));
  if (!has_buffers) return results;
  if (!names.elements()) machine.heap().spoil(call[6], {});
  if (names.elements()) write_range(machine, call[6], list_of(machine, results));
  return {};
}

/// Binding a name again replaces its value.
Value bind(Call& call) {
  Machine& machine = call.machine;
  if (!call[0].record(kBinding)) return call.unseen();
  const std::string_view field = call.method() == "BindInput" ? "feeds" : "fetches";
  const Value name = string_of(machine, call[1]);
  const bool is_value = call.type(2).name == "Ort::Value";
  std::optional<std::vector<Value>> pairs = list_of(machine, call[0][field]).elements();
  if (!pairs || !name.string()) {
    // A Run may write to any of them at any time.
    if (field == "fetches") machine.heap().spoil_through(List::of({call[0][field], call[2]}), {});
    machine.store(field_of(machine, call.self(), field), Value::unknown(name.origin()));
    return {};
  }
  const Value pair = make_pair(name, is_value ? call[2] : Value(Pointer()));
  const auto earlier =
      llvm::find_if(*pairs, [&](const Value& each) { return identical(each["first"], name); });
  (earlier == pairs->end() ? pairs->emplace_back() : *earlier) = pair;
  machine.store(field_of(machine, call.self(), field), List::of(std::move(*pairs)));
  return {};
}

/// Inputs that have an initializer are not counted as inputs.
std::optional<std::vector<Port>> ports_of(Call& call) {
  const Value held = call[0];
  const auto* handle = held.handle<SessionHandle>();
  if (!handle || !handle->session.graph || handle->session.graph->open) return std::nullopt;
  const Graph& graph = *handle->session.graph;
  if (call.method().starts_with("GetOutput")) return graph.outputs;
  std::vector<Port> inputs = graph.inputs;
  std::erase_if(inputs, [&](const Port& port) {
    return !graph::needs_feed(graph.nodes[port.endpoint.node]);
  });
  return inputs;
}

Value describe_ports(Call& call) {
  const std::string_view method = call.method();
  const std::optional<std::vector<Port>> ports = ports_of(call);
  if (!ports) {
    const Value held = call[0];
    const auto* handle = held.handle<SessionHandle>();
    return Value::unknown(handle ? handle->session.state_unknown : held.origin());
  }
  if (method.ends_with("Count")) return Integer(std::ssize(*ports), call.written());
  if (method.ends_with("Names")) {
    std::vector<Value> names;
    for (const Port& port : *ports) names.push_back(Value::string(port.name, call.written()));
    return List::of(std::move(names), call.written());
  }
  const int64_t index = call[1].constant().value_or(-1);
  if (index < 0 || index >= std::ssize(*ports)) {
    return Value::unknown(
        doubt_about(call[1], call.at(), "graphlint cannot tell which one this is"));
  }
  const Port& port = (*ports)[index];
  if (!method.ends_with("TypeInfo"))
    return Value::string(port.name, call.written() | call[1].origin());
  Value sizes = from_partial_shape(port.declared.shape);
  if (method.starts_with("GetOutput") && sizes.list()) {
    // ONNX Runtime's own inference may fill in what the file leaves open.
    for (Value& size : sizes.edit_list().items) {
      if (size.constant() == -1) size = Value::unknown();
    }
  }
  return Record::of(kTensor, {{"dtype", from_dtype(port.declared.dtype)}, {"shape", sizes}});
}

}  // namespace

void ort_session_models(Library& library, World& world) {
  library.add_base("Ort::Exception", "std::exception");
  library.add({"Ort::Env::*", "Ort::SessionOptions::*", "Ort::RunOptions::*", "Ort::MemoryInfo::*",
               "Ort::Allocator::*", "Ort::AllocatorWithDefaultOptions::*", "Ort::Exception::*",
               "Ort::GetAvailableProviders", "Ort::IoBinding::Synchronize*"},
              no_effect);

  const Library::Names session = {"Ort::Session"};
  library.add(session, {""}, exact(in(world, open)));
  library.add(session, {"Run"}, exact(in(world, run_session)));
  world.add_run_functions({"Ort::Session::Run"});
  library.add(session,
              {"GetInputCount", "GetOutputCount", "GetInputNames", "GetOutputNames", "GetInputName",
               "GetOutputName", "GetInputNameAllocated", "GetOutputNameAllocated",
               "GetInputTypeInfo", "GetOutputTypeInfo"},
              exact(describe_ports));

  const Library::Names binding = {"Ort::IoBinding"};
  library.add(binding, {""}, [](Call&) -> Value {
    return Record::of(kBinding,
                      {{"feeds", List()}, {"fetches", List()}, {"results", Value::unknown()}});
  });
  library.add(binding, {"BindInput", "BindOutput"}, exact(bind));
  library.add(binding, {"ClearBoundInputs", "ClearBoundOutputs"}, [](Call& call) {
    const std::string_view field = call.method() == "ClearBoundInputs" ? "feeds" : "fetches";
    call.machine.store(field_of(call.machine, call.self(), field), List());
    return Value();
  });
  library.add(binding, {"GetOutputValues"}, exact([](Call& call) { return call[0]["results"]; }));
}

}  // namespace graphlint::api
