// ClientSession and Session.
#include "api/standard/ranges.h"
#include "api/tensorflow/builders.h"
#include "api/tensorflow/inputs.h"
#include "api/tensorflow/scope.h"

namespace graphlint::api {
namespace {

using graph::Reference;

struct RunArguments {
  Value feeds = List();
  Value fetches = List();
  Value targets = List();
  /// The address of the vector to fill.
  Value results = Pointer();
  Location fetches_at;
};

Value run_lists(Call& call, World& world, Value session, const RunArguments& given) {
  Machine& machine = call.machine;
  const std::vector<Value> fetches = items_of(machine, given.fetches);
  // The Outputs tell which graph a ClientSession runs, even where we lost track of the session.
  if (!session.handle() && !fetches.empty() && fetches.front().handle<OutputHandle>()) {
    const auto& workshop = fetches.front().handle<OutputHandle>()->workshop;
    const Origin why =
        doubt_about(session, call.at(), "graphlint cannot tell which session this is");
    session = Value::make<SessionHandle>(
        graph::Session{.graph = workshop->graph(), .at = call.at(), .state_unknown = why},
        workshop);
  }
  graph::Run request;
  for (const Value& feed : items_of(machine, given.feeds)) {
    const Value value = feed["second"];
    request.feeds.push_back({reference_to(call, session, feed["first"]),
                             to_tensor(machine, value, call.at()), ragged_rows(machine, value)});
  }
  for (const Value& fetch : fetches)
    request.fetches.push_back({reference_to(call, session, fetch)});
  for (const Value& target : items_of(machine, given.targets)) {
    request.targets.push_back(reference_to(call, session, target));
  }
  const RunOutcome outcome = run(call, world, session, std::move(request));
  const List asked = list_of(machine, given.fetches);
  if (!asked.elements()) {
    machine.store(given.results,
                  List::filled(asked.size, from_tensor(machine, outcome.fetched.front())));
  } else if (!fetches.empty() || call.type(0).name != "tensorflow::Session") {
    machine.store(given.results, from_results(machine, outcome.fetched, given.fetches_at));
  } else {
    machine.store(given.results, Value::unknown());
  }
  return outcome.succeeded;
}

/// Every overload has, in this order: maybe feeds, fetches, maybe targets, and the results.
Value run_session(Call& call, World& world) {
  RunArguments given;
  for (size_t i = 1; i < call.size(); ++i) {
    const ir::Type& type = call.type(i);
    const bool is_list = type.name == "std::vector";
    if (type.kind == ir::Type::Kind::Pointer) {
      given.results = call[i];
      for (size_t extra = i + 1; extra < call.size(); ++extra) {
        if (call[extra].pointer()) call.machine.heap().spoil(call[extra], {});
      }
      break;
    }
    if (type.name.ends_with("map") || (is_list && argument_of(type).name == "std::pair")) {
      given.feeds = call[i];
    } else if (is_list && given.fetches_at) {
      given.targets = call[i];
    } else if (is_list) {
      given.fetches = call[i];
      given.fetches_at = call.at(i);
    }
  }
  return run_lists(call, world, call[0], given);
}

Value make_callable(Call& call, World& world) {
  const Value session = call[0];
  const auto* handle = session.handle<SessionHandle>();
  Findings findings;
  using Role = sites::UnknownName::Role;
  Record callable;
  for (const auto& [field, role] :
       {std::pair{"feed", Role::Feed}, {"fetch", Role::Fetch}, {"target", Role::Target}}) {
    const auto checked = [&](const Value& name) {
      if (!handle || !handle->session.graph || !name.string()) return name;
      const Reference found =
          world.engine.find(*handle->session.graph, text_of(call.machine, name), role, call.at(),
                            findings, handle->session.meta_graph.get());
      return found.kind == Reference::Kind::Faulty
                 ? Value::unknown(Origin::doubt(call.at(), "this name is refused"))
                 : name;
    };
    callable[field] = map_list(list_of(call.machine, call[1][field]), checked);
  }
  call.machine.store(call[2], std::move(callable));
  return call.machine.attempt("run", call.at(), std::move(findings));
}

Value run_callable(Call& call, World& world) {
  Machine& machine = call.machine;
  const Value callable = call[1];
  const std::vector<Value> names = items_of(machine, callable["feed"]);
  const List values = list_of(machine, call[2]);
  const Integer count = list_of(machine, callable["feed"]).size;
  std::vector<Value> feeds;
  for (const Value& name : names) feeds.push_back(make_pair(name, values.at(std::ssize(feeds))));
  if (world.check(call, sites::CountedArray{call.at(), "RunCallable", variable_of(call[2]), count,
                                            values.size})) {
    feeds = {Value::unknown()};
  }
  return run_lists(
      call, world, call[0],
      {List::of(std::move(feeds)), callable["fetch"], callable["target"], call[3], call.at()});
}

Value new_session(Call& call) {
  const Value session = call.machine.heap().allocate(Value::make<SessionHandle>(
      graph::Session{.at = call.at(), .state_unknown = shared_state(call, call[0])}));
  if (call.size() == 1) return session;
  call.machine.store(call[1], session);
  return ok_status();
}

Value create(Call& call, World& world) {
  const Value old = call[0];
  const auto* before = old.handle<SessionHandle>();
  Value given = call[call.type(1).name == "tensorflow::GraphDef" ? 1 : 2];
  const bool extends = call.method() == "Extend" && (!before || before->session.graph);
  if (extends) given = extended(before ? Value::make<GraphDefHandle>(before->session) : old, given);
  given = settle_graph_def(call, world, given);

  Value session;
  if (const auto* graph = given.handle<GraphDefHandle>()) {
    graph::Session fresh = graph->session;
    fresh.at = before ? before->session.at : call.at();
    fresh.state = extends && before ? before->session.state : graph::Session::new_state();
    fresh.state_unknown = before    ? before->session.state_unknown
                          : extends ? fresh.graph->open
                                    : Origin();
    session = Value::make<SessionHandle>(std::move(fresh), graph->workshop);
  } else {
    session = unknown_session(
        doubt_about(given, call.at(), "graphlint cannot tell which graph the session gets here"));
  }
  if (!call.self().is_unknown()) call.machine.store(call.self(), session);
  return ok_status();
}

}  // namespace

void session_models(Library& library, World& world) {
  library.add({"tensorflow::ClientSession::ClientSession"}, exact([&world](Call& call) {
                const auto workshop = Scope::of(call, world, call[0]).workshop;
                return Value::make<SessionHandle>(
                    graph::Session{.graph = workshop->graph(),
                                   .at = call.at(),
                                   .state_unknown = shared_state(call, call[1])},
                    workshop);
              }));
  library.add({"tensorflow::Scope::ToGraphDef"}, exact([&world](Call& call) {
                const auto workshop = Scope::of(call, world, call[0]).workshop;
                call.machine.store(call[1], Value::make<GraphDefHandle>(workshop));
                return Value(workshop->is_sound());
              }));
  library.add({"tensorflow::NewSession"}, new_session);
  library.add({"tensorflow::Session::Create", "tensorflow::Session::Extend"},
              exact(in(world, create)));

  const Library::Names sessions = {"tensorflow::ClientSession", "tensorflow::Session"};
  library.add(sessions, {"Run"}, exact(in(world, run_session)));
  library.add(sessions, {"MakeCallable"}, exact(in(world, make_callable)));
  library.add(sessions, {"RunCallable"}, exact(in(world, run_callable)));
  library.add(sessions, {"Close", "ReleaseCallable"}, [](Call&) { return ok_status(); });
  library.add({"tensorflow::Session::ListDevices"}, [](Call& call) {
    call.machine.store(call[1], Value::unknown());
    return ok_status();
  });
  world.add_run_functions({"tensorflow::ClientSession::Run", "tensorflow::Session::Run",
                           "tensorflow::ClientSession::RunCallable",
                           "tensorflow::Session::RunCallable"});
}

}  // namespace graphlint::api
