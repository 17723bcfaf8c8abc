#include "api/workshop.h"

#include <algorithm>

#include "graph/evaluation.h"
#include "graph/nodes.h"
#include "graphlint/format.h"

namespace graphlint::api {
namespace {

using interp::Value;

// A Run looks at the whole of a graph that has grown, so a loop that both builds and runs costs the
// square of its length. This lets a hundred layers each run their own initialiser.
constexpr size_t kMaxNodesRerun = 50'000;
// Up to a gigabyte. Programs build thousands, and a loop is summarised before it gets here.
constexpr size_t kMaxOutputsBuilt = 200'000;

Origin doubt_in(const Graph& graph, const Node& node) {
  const Origin doubt = graph::inherited_doubt(node, graph::inputs_as_built(graph, node));
  return doubt || node.outputs.empty() ? doubt : node.outputs.front().doubt;
}

}  // namespace

Workshop::Workshop(World& world, const interp::Call& call, size_t serial)
    : world_(world), serial_(serial), graph_(std::make_shared<Graph>()) {
  graph_->at = call.at();
  // An object that was only built to be looked at has methods that may have added to its graph.
  if (call.machine.distrust()) open(call.machine.distrust());
}

NodeId Workshop::add(const interp::Call& call, Node node) {
  interp::Machine& machine = call.machine;
  node.from_source = true;
  const std::vector<Note> trail = machine.trail();
  for (auto note = trail.rbegin(); note != trail.rend(); ++note) {
    Origin& origin = node.attributes[std::string(graph::kTrailAttribute)].origin;
    origin = {Origin::Kind::Described, note->at, note->message, origin};
  }
  Findings findings;
  const NodeId id = world_.engine.add(*graph_, std::move(node), findings, infers_shapes_);
  Node& added = graph_->nodes[id];
  blame_unset_inputs(added, findings);
  world_.reach(call, added.at, doubt_in(*graph_, added));
  if (!added.name.empty()) built_on_.emplace(added.name, std::pair(id, machine.path()));
  machine.set_progress(nodes_rerun_ < kMaxNodesRerun ? graph_->nodes.size() : 0);
  is_plain_ &= !machine.is_guessing();
  world_.spent.outputs_built += std::max<size_t>(added.outputs.size(), 1);
  if (world_.spent.outputs_built > kMaxOutputsBuilt) {
    machine.give_up(Origin::doubt(
        added.at,
        graphlint::format("the program builds more nodes and outputs than the limit of {}",
                          kMaxOutputsBuilt)));
  }

  depend_on(machine, machine.attempt("build", added.at, std::move(findings)));
  return id;
}

Endpoint Workshop::unset_input(Findings findings, const Location& at) {
  const Endpoint empty = graph::Engine::add_unknown(
      *graph_, {.dtype = {DType::Float32}, .shape = Shape({Dim(0)})}, at);
  unset_inputs_[empty.node] = std::move(findings);
  return empty;
}

void Workshop::blame_unset_inputs(Node& node, Findings& findings) {
  Findings causes;
  for (const Input& input : node.inputs) {
    const auto unset = unset_inputs_.extract(input.source.node);
    if (!unset) continue;
    llvm::append_range(causes, unset.mapped());
    graph_->nodes[input.source.node].outputs.front().state = Tensor::State::Poisoned;
  }
  if (causes.empty()) return;
  for (Finding& cause : causes) {
    if (findings.empty()) cause.severity = Severity::Warning;
  }
  for (Tensor& output : node.outputs) output.state = Tensor::State::Poisoned;
  findings = std::move(causes);
}

void Workshop::depend_on(interp::Machine& machine, interp::Condition succeeded) {
  interp::Logic& logic = machine.logic();
  is_sound_ = logic.both(is_sound_, logic.select(machine.path(), succeeded, interp::kAlways));
}

Value Workshop::output(Endpoint endpoint, Origin origin) {
  return Value::make<OutputHandle>(shared_from_this(), endpoint).with_origin(std::move(origin));
}

Endpoint Workshop::endpoint_of(const Value& output, const Location& at) {
  const auto* handle = output.handle<OutputHandle>();
  if (handle && handle->workshop.get() == this && handle->tensor()) return handle->endpoint;
  Tensor stand_in;
  if (handle && handle->tensor()) {
    stand_in.dtype = handle->tensor()->dtype;
    stand_in.shape = handle->tensor()->shape;
    stand_in.state = handle->tensor()->state;
  }
  if (output.record(kUnsetOutput)) stand_in.state = Tensor::State::Poisoned;
  stand_in.doubt = doubt_about(output, at, "graphlint cannot tell which Output this is");
  return graph::Engine::add_unknown(*graph_, std::move(stand_in), at);
}

Value Workshop::namesake(interp::Machine& machine, std::string_view name, size_t node_count) const {
  const auto [first, last] = built_on_.equal_range(name);
  Value meant;
  if (first == last || std::next(first) == last) return meant;
  for (auto each = first; each != last; ++each) {
    const auto [id, path] = each->second;
    if (id >= node_count || machine.decide(path) == false) continue;
    const interp::Fork fork{machine.logic().simplify(path, machine.path())};
    meant = machine.merger().choose(fork, Integer(id), meant);
  }
  return meant;
}

void Workshop::open(const Origin& why) {
  if (!graph_->open)
    graph_->open = why.first_doubt()
                       ? why
                       : Origin::doubt(graph_->at,
                                       "this graph is handed to code that graphlint cannot follow");
}

void Workshop::note_run(bool is_fully_known) {
  was_run_ |= is_fully_known;
  const size_t nodes = graph_->nodes.size();
  if (std::exchange(nodes_at_last_run_, nodes) != nodes) nodes_rerun_ += nodes;
}

const Tensor* OutputHandle::tensor() const {
  return endpoint.index < node().outputs.size() ? &node().outputs[endpoint.index] : nullptr;
}

bool OutputHandle::same(const Handle& other) const {
  const auto* output = dynamic_cast<const OutputHandle*>(&other);
  return output && output->workshop == workshop && output->endpoint == endpoint;
}

std::string OutputHandle::key() const {
  const bool is_stand_in = node().op == kUnknownOp || node().op == kEitherOp;
  if (is_stand_in) return "";
  return graphlint::format("{}/{:08}:{}", workshop->serial(), endpoint.node, endpoint.index);
}

std::shared_ptr<const interp::Handle> OutputHandle::blur(const Handle& other, const Origin& why,
                                                         bool in_loop) const {
  const auto* output = dynamic_cast<const OutputHandle*>(&other);
  if (!output || output->workshop != workshop || !tensor() || !output->tensor()) return nullptr;
  Graph& graph = *workshop->graph();
  const Location at = node().at;
  if (!in_loop) {
    return std::make_shared<OutputHandle>(
        workshop, graph::Engine::add_either(graph, {endpoint, output->endpoint}, at));
  }
  if (node().op == kUnknownOp && graph::covers(*tensor(), *output->tensor())) {
    return std::make_shared<OutputHandle>(workshop, endpoint);
  }
  Tensor both = join(*tensor(), *output->tensor());
  both.elements = nullptr;
  both.resource = nullptr;
  both.doubt = why;
  return std::make_shared<OutputHandle>(workshop, graph::Engine::add_unknown(graph, both, at));
}

std::string variable_of(const Value& value) {
  const Origin& origin = value.origin();
  const bool is_named =
      origin && (origin->kind == Origin::Kind::Named || origin->kind == Origin::Kind::Passed);
  return is_named ? origin->subject : "";
}

Origin doubt_about(const Value& value, const Location& at, std::string_view reason) {
  const Origin doubt = value.origin().first_doubt();
  return doubt ? doubt : Origin::doubt(at, std::string(reason));
}

}  // namespace graphlint::api
