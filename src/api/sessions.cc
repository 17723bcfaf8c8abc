#include "api/sessions.h"

#include "graphlint/format.h"

namespace graphlint::api {
namespace {

// A few seconds. Code that adds to its graph between Runs costs the square of their number.
constexpr size_t kMaxNodesRun = 2'000'000;

std::shared_ptr<const Graph> unknown_graph(const Origin& why) {
  Graph graph;
  graph.open = why;
  return std::make_shared<const Graph>(std::move(graph));
}

/// The name as the output that it means, given which of its namesakes is meant.
graph::Reference pinned(const graph::Reference& name, const Value& node) {
  const auto [stem, suffix] = llvm::StringRef(name.name).split(':');
  uint32_t index = 0;
  if (!node.constant() || (!suffix.empty() && suffix.getAsInteger(10, index)) || index != 0)
    return name;
  return graph::Reference::to({static_cast<NodeId>(*node.constant())}, stem.str(), name.origin);
}

Value session_to_run(const Call& call, World& world, const Value& session) {
  const auto* handle = session.handle<SessionHandle>();
  if (!handle) {
    return unknown_session(
        doubt_about(session, call.at(), "graphlint cannot tell which session this is"));
  }
  if (world.spent.nodes_run <= kMaxNodesRun) return session;
  const Origin why = Origin::doubt(
      call.at(),
      graphlint::format("earlier Runs used up the limit of {} inferred nodes", kMaxNodesRun));
  world.reach(call, call.at(), why);
  handle->escape(why);
  return unknown_session(why);
}

void account_for(Call& call, World& world, const SessionHandle& handle,
                 const graph::RunResult& result) {
  world.spent.nodes_run += result.cost;
  world.reach(call, call.at(), result.doubt);
  if (!handle.workshop) return;
  handle.workshop->note_run(!result.doubt);
  for (const NodeId id : result.checked)
    world.reach(call, handle.workshop->graph()->nodes[id].at, {});
}

}  // namespace

void SessionHandle::escape(const Origin& why) const {
  if (session.state_unknown) return;
  session.state_unknown =
      why.first_doubt() ? why : Origin::doubt(session.at, "graphlint loses track of this session");
  if (!session.graph) session.graph = unknown_graph(session.state_unknown);
}

Value unknown_session(const Origin& why) {
  return Value::make<SessionHandle>(
      graph::Session{.graph = unknown_graph(why), .at = why->at, .state_unknown = why});
}

graph::Session session_on(const std::shared_ptr<const Model>& model, const MetaGraph& meta_graph,
                          const Location& at) {
  return {.graph = meta_graph.graph, .meta_graph = {model, &meta_graph}, .at = at};
}

Origin shared_state(Call& call, const Value& options) {
  const bool has_target = options.record() && options.record()->find("target");
  const Value target = options.string() ? options
                       : has_target     ? options["target"]
                                        : Value::string("");
  if (text_of(call.machine, target).value == "") return {};
  return Origin::doubt(call.at(), "this session runs on a server, which others may use");
}

std::vector<Value> items_of(Machine& machine, const Value& list) {
  if (const auto entries = entries_of(list)) return *entries;
  const List items = list_of(machine, list);
  return items.elements().value_or(
      std::vector{Value::unknown(list.origin() | items.size.origin())});
}

graph::Reference reference_to(Call& call, const Value& session, const Value& value) {
  using graph::Reference;
  const auto* owner = session.handle<SessionHandle>();
  if (const auto* output = value.handle<OutputHandle>()) {
    if (owner && owner->workshop == output->workshop) {
      return Reference::to(output->endpoint, variable_of(value), value.origin());
    }
  }
  if (value.record(kUnsetOutput)) {
    return {Reference::Kind::Unset, {}, variable_of(value), value.origin()};
  }
  const Text name = text_of(call.machine, value);
  if (name.value) return Reference::to(name);
  return {.origin =
              doubt_about(value, call.at(), "graphlint cannot tell which tensors this Run names")};
}

RunOutcome run(Call& call, World& world, const Value& session, graph::Run request) {
  Machine& machine = call.machine;
  const Value held = session_to_run(call, world, session);
  const SessionHandle& handle = *held.handle<SessionHandle>();
  request.at = call.at();
  request.order_unknown = !machine.knows_order();
  if (request.order_unknown && !handle.session.graph) handle.escape({});

  std::vector<graph::Reference*> references;
  for (graph::Feed& feed : request.feeds) references.push_back(&feed.target);
  for (graph::Fetch& fetch : request.fetches) references.push_back(&fetch.source);
  for (graph::Reference& target : request.targets) references.push_back(&target);
  std::vector<graph::Reference> given;
  std::vector<Value> namesakes;
  for (const graph::Reference* reference : references) {
    const bool is_name = handle.workshop && reference->kind == graph::Reference::Kind::Name;
    const std::string_view node = llvm::StringRef(reference->name).split(':').first;
    given.push_back(*reference);
    namesakes.push_back(
        is_name ? handle.workshop->namesake(machine, node, handle.session.node_count) : Value());
  }

  RunOutcome outcome;
  const Value succeeded = machine.cases(namesakes, call.at(), [&](const std::vector<Value>& nodes) {
    for (size_t i = 0; i < references.size(); ++i) *references[i] = pinned(given[i], nodes[i]);
    Findings findings;
    const graph::RunResult result =
        world.engine.run(handle.session, request, world.storage, findings);
    account_for(call, world, handle, result);
    for (size_t i = 0; i < outcome.fetched.size(); ++i) {
      outcome.fetched[i] = join(outcome.fetched[i], result.fetched[i]);
    }
    if (outcome.fetched.empty()) outcome.fetched = result.fetched;
    return Value(machine.attempt("run", call.at(), std::move(findings)));
  });
  outcome.succeeded = machine.operators().truth(succeeded);
  return outcome;
}

}  // namespace graphlint::api
