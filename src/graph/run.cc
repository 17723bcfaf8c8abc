// The part of the engine that runs a session.
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>

#include <unordered_map>

#include "graph/checkpoints.h"
#include "graph/feeds.h"
#include "graph/fingerprint.h"
#include "graph/nodes.h"
#include "graph/sessionless.h"
#include "graph/variables.h"

namespace graphlint::graph {
namespace {

using Kind = Reference::Kind;
using Role = Resolver::Role;

// A training loop repeats a handful of Runs. One whose feeds keep changing must not fill memory.
constexpr size_t kMaxRememberedRuns = 64;

struct Outcome {
  RunResult result;
  Findings findings;
};

/// What is worked out once for each graph that a session is given.
struct GraphState {
  std::shared_ptr<const Graph> graph;
  Names names;
  /// The faults that refuse the whole graph, among its first `placed` nodes.
  std::map<NodeId, Finding> refusals;
  NodeId placed = 0;
  std::unordered_map<size_t, Outcome> outcomes;
};

}  // namespace

struct Session::State {
  Variables variables;
  GraphState of_graph;
};

std::shared_ptr<Session::State> Session::new_state() { return std::make_shared<State>(); }

namespace {

/// One Run on a session that has a graph.
class Runner {
 public:
  Runner(const Engine& engine, const Session& session, const Run& run, Storage& storage)
      : engine_(engine),
        session_(session),
        graph_(*session.graph),
        state_(*session.state),
        run_(run),
        storage_(storage),
        resolver_{
            engine, graph_, state_.of_graph.names, session.node_count, session.meta_graph.get(),
            run.at},
        feeds_(resolver_, run.feeds) {}

  Outcome run() && {
    doubt(feeds_.doubt());
    result_.fails = feeds_.fails();
    resolve_requests();
    if (!result_.fails) {
      const Plan plan(engine_.operations(), graph_, roots_,
                      [&](Endpoint endpoint) { return feeds_.target_at(endpoint) != nullptr; });
      check_placeholders(plan);
      for (int pass = 1; !result_.fails && !evaluate(plan); ++pass) {
        state_.variables.are_all_unknown |= pass >= kMaxVariablePasses;
      }
    }
    if (result_.fails) {
      // What it would have initialised is no fault of the next Run.
      if (!knows_its_writes_) state_.variables.initialize_all();
      result_.fetched.assign(run_.fetches.size(), poisoned_tensor());
    }
    Findings findings;
    feeds_.report(findings);
    llvm::move(findings_, std::back_inserter(findings));
    return {std::move(result_), std::move(findings)};
  }

 private:
  template <typename Site>
  void check(const Site& site) {
    result_.fails |= engine_.check(site, findings_);
  }

  void doubt(const Origin& origin) {
    if (!result_.doubt) result_.doubt = origin;
  }

  bool is_order_known() const { return !run_.order_unknown && !session_.state_unknown; }

  Reference request(const Reference& reference, Role role) {
    Reference resolved = resolver_.resolve(reference, role, findings_);
    result_.fails |= resolved.kind == Kind::Faulty;
    if (resolved.kind == Kind::Unknown) {
      doubt(resolved.origin);
      state_.variables.initialize_all();
    }
    if (resolved.kind != Kind::Endpoint) return resolved;

    const Reference* feed = role == Role::Fetch ? feeds_.target_at(resolved.endpoint) : nullptr;
    if (!feed) {
      roots_.push_back({resolved.endpoint.node});
      root_names_.push_back({resolved.name, resolved.origin});
    } else if (graph_.dialect == Dialect::TensorFlow) {
      check(sites::FedFetch{run_.at, resolved.name, feed->origin, resolved.origin});
    }
    return resolved;
  }

  void resolve_requests() {
    for (const Fetch& fetch : run_.fetches) fetches_.push_back(request(fetch.source, Role::Fetch));
    for (const Reference& target : run_.targets) request(target, Role::Target);
    if (graph_.dialect == Dialect::Onnx) {
      // ONNX Runtime computes every output, whichever are asked for.
      for (const Port& port : graph_.outputs) {
        request(Reference::to(port.endpoint, port.name), Role::Fetch);
      }
    }
    if (run_.fetches.empty() && run_.targets.empty() && !run_.order_unknown) {
      check(sites::EmptyRun{run_.at, session_.at, /*has_graph=*/true});
    }
  }

  void check_placeholders(const Plan& plan) {
    if (!feeds_.is_complete()) return;
    sites::UnfedInputs unfed = {run_.at};
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      if (plan.needs[id] <= Need::Maybe || !needs_feed(graph_.nodes[id])) continue;
      // A control edge from a placeholder moves to its feed.
      if (feeds_.target_at({id})) continue;
      if (unfed.placeholders.empty()) unfed.needed_by = root_names_[plan.needed_by[id]];
      unfed.placeholders.push_back(&graph_.nodes[id]);
    }
    if (!unfed.placeholders.empty()) check(unfed);
  }

  /// False if it must be done again, because it changed a variable that it may also have read.
  bool evaluate(const Plan& plan) {
    VariableTracker variables(engine_.operations(), graph_, state_.variables);
    CheckpointTracker checkpoints(engine_, storage_, run_.at);
    if (!is_order_known() || state_.variables.any_may_be_initialized) {
      variables.assume_any_assign_ran();
    }
    Walk walk = {engine_.operations(), feeds_.is_complete() ? Walk::Mode::Run : Walk::Mode::AnyRun};
    walk.observer = [&](const Visit& visit, NodeResult& result) {
      variables.excuse_first_assign(visit, result);
      checkpoints.observe(visit, result);
      variables.observe(visit, result);
    };
    Evaluation evaluation(walk, graph_);
    feeds_.hand_to(evaluation);
    evaluation.run(plan.needs);
    if (variables.has_widened()) return false;

    for (Walk::Fault& fault : walk.faults) report(fault);
    result_.fails |= walk.fails;
    doubt(walk.doubt);
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      if (plan.needs[id] != Need::None && !evaluation.doubt(id)) result_.checked.push_back(id);
    }
    for (size_t i = 0; i < fetches_.size(); ++i) {
      result_.fetched.push_back(fetch(i, evaluation, variables));
    }
    if (is_order_known()) {
      if (const auto unset = variables.unset_reads(run_.at, session_.at)) check(*unset);
    }
    // A poisoned node was not observed, so we do not know what it would have written.
    knows_its_writes_ = !walk.fails;
    variables.commit();
    checkpoints.commit();
    return true;
  }

  Tensor fetch(size_t position, const Evaluation& evaluation, VariableTracker& variables) {
    const Reference& source = fetches_[position];
    if (source.kind != Kind::Endpoint) return doubtful_tensor(source.origin);
    const Node& node = graph_.nodes[source.endpoint.node];
    Tensor value = evaluation.value(source.endpoint);
    if (is_dead(value)) check(sites::DeadFetch{run_.at, source.name, source.origin, node});
    if (is_own_op(node)) doubt(value.doubt);
    variables.fetch(value, source.endpoint.node);

    // What comes back is a copy, and its notes say which fetch it was.
    const std::string note = graphlint::format("'{}' is fetched here", source.name);
    const auto fetched = [&](const Origin& origin) {
      return Origin(Origin::Kind::Described, run_.at, note, origin | source.origin);
    };
    value.name = source.name;
    value.is_reference = false;
    for (const Port& port : graph_.outputs) {
      if (port.endpoint != source.endpoint) continue;
      if (!value.dtype.known()) value.dtype = port.declared.dtype;
      value.shape = refined(value.shape, port.declared.shape);
    }
    if (const std::optional<Tensor>& buffer = run_.fetches[position].buffer;
        buffer && !result_.fails) {
      result_.fails |= is_poisoned(*buffer);
      if (!result_.fails) check(sites::BoundOutput{run_.at, *buffer, value});
    }
    value.dtype.origin = fetched(value.dtype.origin);
    value.shape = value.shape.with_origin(fetched(value.shape.origin()));
    return value;
  }

  void report(Walk::Fault& fault) {
    Finding& finding = fault.finding;
    const Node& node = *fault.node;
    if (node.from_source && state_.of_graph.refusals.contains(fault.outermost)) return;
    const bool is_at_model = !node.from_source && finding.at == node.at;
    if (feeds_.take_blame(fault.outermost, finding)) return;
    if (is_at_model) {
      Draft(finding).note(node.at, "'{}' is a node of this model", node.name);
      finding.at = run_.at;
      finding.owner.clear();
    } else if (!run_.at.contains(finding.at)) {
      if (const auto trail = node.attributes.find(kTrailAttribute);
          trail != node.attributes.end()) {
        for (const Origin::Step* step : trail->second.origin.steps()) {
          Draft(finding).add_note({step->at, step->subject});
        }
      }
      Draft(finding).note(run_.at, "it is run here");
    }
    findings_.push_back(std::move(finding));
  }

  const Engine& engine_;
  const Session& session_;
  const Graph& graph_;
  Session::State& state_;
  const Run& run_;
  Storage& storage_;
  const Resolver resolver_;
  Feeds feeds_;
  std::vector<Reference> fetches_;
  std::vector<Plan::Root> roots_;
  std::vector<Text> root_names_;
  RunResult result_;
  Findings findings_;
  bool knows_its_writes_ = false;
};

/// A session finds a device for every node, needed or not. In a loaded graph such a fault waits for
/// a Run that needs the node, since other builds of TensorFlow have other kernels.
void place_new_nodes(const Operations& operations, size_t node_count, GraphState& state) {
  const Graph& graph = *state.graph;
  for (; state.placed < std::min(node_count, graph.nodes.size()); ++state.placed) {
    const Node& node = graph.nodes[state.placed];
    if (!node.from_source || is_own_op(node) || llvm::any_of(node.outputs, is_poisoned)) continue;
    for (Finding& finding : operations.infer(graph, node, inputs_as_built(graph, node)).findings) {
      if (finding.stage == Stage::Session) state.refusals.emplace(state.placed, std::move(finding));
    }
  }
}

}  // namespace

RunResult Engine::run(Session& session, const Run& run, Storage& storage,
                      Findings& findings) const {
  if (!session.graph) {
    if (!run.order_unknown && !session.state_unknown) {
      check(sites::EmptyRun{run.at, session.at}, findings);
      return {.fetched = std::vector(run.fetches.size(), poisoned_tensor()), .fails = true};
    }
    const Origin doubt = session.state_unknown
                             ? session.state_unknown
                             : Origin::doubt(run.at, "the session's graph is not known here");
    session.state->variables.initialize_all();
    return {.fetched = std::vector(run.fetches.size(), doubtful_tensor(doubt)), .doubt = doubt};
  }

  GraphState& state = session.state->of_graph;
  if (state.graph != session.graph) state = {session.graph};
  state.names.update(*session.graph);
  place_new_nodes(operations_, session.node_count, state);
  llvm::append_range(findings, llvm::make_second_range(state.refusals));

  const size_t key =
      llvm::hash_combine(fingerprint(run), session.state->variables.version,
                         session.graph->nodes.size(), session.node_count, session.graph->open.get(),
                         session.state_unknown.get(), storage.saves.size());
  auto known = state.outcomes.find(key);
  const bool is_new = known == state.outcomes.end();
  if (is_new) {
    if (state.outcomes.size() >= kMaxRememberedRuns) state.outcomes.clear();
    known = state.outcomes.emplace(key, Runner(*this, session, run, storage).run()).first;
  }
  llvm::append_range(findings, known->second.findings);
  known->second.result.cost = is_new ? session.graph->nodes.size() : 0;
  return known->second.result;
}

void Engine::report_held_faults(const Graph& graph, Findings& findings) const {
  Walk walk = {operations_, Walk::Mode::AnyRun};
  evaluate_without_session(walk, graph, std::vector(graph.nodes.size(), Need::Value));
  for (Walk::Fault& fault : walk.faults) {
    if (fault.node->from_source) findings.push_back(std::move(fault.finding));
  }
}

}  // namespace graphlint::graph
