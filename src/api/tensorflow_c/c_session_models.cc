// The C API's sessions.
#include "api/loading.h"
#include "api/tensorflow_c/handles.h"

namespace graphlint::api {
namespace {

/// A session sees all that is ever added to its graph.
Value session_for(Call& call, const Value& graph_pointer, const Value& options) {
  const Value held = call.machine.load(graph_pointer);
  const auto* graph = held.handle<GraphHandle>();
  if (!graph) {
    return unknown_session(
        doubt_about(held, call.at(), "graphlint cannot tell which graph the session gets here"));
  }
  graph::Session session = {.graph = graph->workshop->graph(),
                            .meta_graph = graph->meta_graph,
                            .at = call.at(),
                            .state_unknown = shared_state(call, call.machine.load(options))};
  return Value::make<SessionHandle>(std::move(session), graph->workshop);
}

Value load_saved_model(Call& call, World& world) {
  Machine& machine = call.machine;
  Chosen chosen = load_tagged(call, world, text_of(machine, call[2]),
                              items_of(machine, counted_array(call, world, 3, 4)));
  Loaded& loaded = chosen.loaded;
  const Value held = machine.load(call[5]);
  const auto* graph = held.handle<GraphHandle>();
  Value session;
  if (graph && chosen.meta_graph) {
    const graph::Session model = session_on(loaded.model, *chosen.meta_graph, call.at());
    import_into(call, world, *graph->workshop, Value::make<GraphDefHandle>(model), {""});
    graph->meta_graph = model.meta_graph;
    session = session_for(call, call[5], call[0]);
    world.engine.load_variables(session.handle<SessionHandle>()->session, call.at(), world.storage,
                                loaded.findings);
  } else {
    machine.heap().spoil_through(held, loaded.doubt);
    session = open_session(call, world, chosen);
  }
  if (call[6].pointer()) machine.heap().spoil(call[6], {});
  set_status(call, 7, machine.attempt("load", call.at(), std::move(loaded.findings)));
  return machine.heap().allocate(session);
}

/// The arguments of TF_SessionRun.
enum : uint8_t {
  kSession,
  kFeeds = 2,
  kValues,
  kFeedCount,
  kFetches,
  kResults,
  kFetchCount,
  kTargets,
  kTargetCount,
  kMetadata,
  kStatus,
};

/// The order of the list pairs each value with its input, so a finding on the value shows it.
Tensor listed_in(const Origin& list, Tensor value) {
  const std::vector<const Origin::Step*> steps = list.steps();
  if (steps.empty() || steps.back()->kind != Origin::Kind::Written) return value;
  const auto listed = [&](const Origin& origin) {
    return Origin(Origin::Kind::Described, steps.back()->at, "the values are listed here", origin);
  };
  value.dtype.origin = listed(value.dtype.origin);
  value.shape = value.shape.with_origin(listed(value.shape.origin()));
  return value;
}

Value run_lists(Call& call, World& world, const std::vector<Value>& given) {
  Machine& machine = call.machine;
  const Value& session = given[0];
  const List values = list_of(machine, given[2]);
  graph::Run request;
  for (const Value& feed : items_of(machine, given[1])) {
    const Value value = values.at(std::ssize(request.feeds));
    request.feeds.push_back({reference_to(call, session, feed),
                             listed_in(given[2].origin(), to_tensor(machine, value, call.at()))});
  }
  for (const Value& fetch : items_of(machine, given[3])) {
    request.fetches.push_back({reference_to(call, session, fetch)});
  }
  for (const Value& target : items_of(machine, given[4])) {
    request.targets.push_back(reference_to(call, session, target));
  }
  const RunOutcome outcome = run(call, world, session, std::move(request));

  const List fetches = list_of(machine, given[3]);
  List results = List::filled(fetches.size, Value::unknown(fetches.size.origin()));
  for (size_t i = 0; fetches.elements() && i < outcome.fetched.size(); ++i) {
    results.items.emplace_back(machine.heap().allocate(from_tensor(machine, outcome.fetched[i])));
  }
  if (!results.size.is(0)) write_range(machine, call[kResults], results);
  set_status(call, kStatus, outcome.succeeded);
  return {};
}

Value run_session(Call& call, World& world) {
  Machine& machine = call.machine;
  const auto outputs = [&](size_t array, size_t count) -> Value {
    return map_list(counted_array(call, world, array, count),
                    [&](const Value& each) { return output_of(machine, each); });
  };
  const Value feeds = outputs(kFeeds, kFeedCount);
  const Value values = {map_list(counted_array(call, world, kValues, kFeedCount),
                                 [&](const Value& each) { return tensor_at(machine, each); }),
                        array_origin(machine, call[kValues])};
  const Value fetches = outputs(kFetches, kFetchCount);
  counted_array(call, world, kResults, kFetchCount);
  const Value targets =
      map_list(counted_array(call, world, kTargets, kTargetCount),
               [&](const Value& each) { return operation_output(machine, each, Integer(0)); });
  if (call[kMetadata].pointer()) machine.heap().spoil(call[kMetadata], {});
  return machine.cases(
      {machine.load(call[kSession]), feeds, values, fetches, targets}, call.at(),
      [&](const std::vector<Value>& given) { return run_lists(call, world, given); });
}

}  // namespace

void c_session_models(Library& library, World& world) {
  library.add({"TF_NewSessionOptions"},
              [](Call& call) { return Value(call.machine.heap().allocate(Record())); });
  library.add({"TF_SetTarget"}, [](Call& call) {
    Machine& machine = call.machine;
    machine.store(field_of(machine, call[0], "target"), string_of(machine, call[1]));
    return Value();
  });
  library.add({"TF_SetConfig", "TF_CloseSession", "TF_DeleteSession", "TF_SessionListDevices"},
              [](Call& call) {
                set_status(call, call.size() - 1);
                return Value::unknown();
              });
  library.add({"TF_NewSession"}, exact([](Call& call) -> Value {
                set_status(call, 2);
                return call.machine.heap().allocate(session_for(call, call[0], call[1]));
              }));
  library.add({"TF_LoadSessionFromSavedModel"}, exact(in(world, load_saved_model)));
  library.add({"TF_SessionRun"}, exact(in(world, run_session)));
  world.add_run_functions({"TF_SessionRun"});
}

}  // namespace graphlint::api
