#include "graph/evaluation.h"

#include <algorithm>

#include "graph/engine.h"
#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

bool is_merge(const Node& node) { return node.op == "Merge" || node.op == "RefMerge"; }
bool is_exit(const Node& node) { return node.op == "Exit" || node.op == "RefExit"; }
bool is_switch(const Node& node) {
  return node.op == "Switch" || node.op == "RefSwitch" || node.op == "_SwitchN";
}

Tensor named_for(const Input& input, Tensor tensor) {
  if (!input.name.empty()) tensor.name = input.name;
  return tensor;
}

/// Whether `wider`, which is a join of `value` with something, has lost nothing.
bool is_unchanged(const Tensor& value, const Tensor& wider) {
  const auto keeps = [](const Integer& a, const Integer& b) { return a.known() == b.known(); };
  const std::vector<Dim>& dims = value.shape.dims();
  if (value.dtype.value != wider.dtype.value || value.shape.ranked() != wider.shape.ranked() ||
      !std::equal(dims.begin(), dims.end(), wider.shape.dims().begin(), keeps) ||
      !value.elements != !wider.elements || !value.resource != !wider.resource) {
    return false;
  }
  if (const std::vector<Integer>* integers = value.integers();
      integers &&
      !std::equal(integers->begin(), integers->end(), wider.integers()->begin(), keeps)) {
    return false;
  }
  return !value.resource ||
         std::equal(value.resource->components.begin(), value.resource->components.end(),
                    wider.resource->components.begin(), is_unchanged);
}

/// A gradient has the dtype and shape of its variable, and none of its value.
Tensor shaped_like(const Tensor& tensor) {
  const bool is_handle = tensor.dtype == DType::Resource;
  const bool holds_one = tensor.resource && tensor.resource->components.size() == 1;
  if (is_handle && !holds_one) return doubtful_tensor(tensor.doubt);
  const Tensor& model = is_handle ? tensor.resource->components.front() : tensor;
  return {.dtype = model.dtype, .shape = model.shape, .doubt = model.doubt};
}

}  // namespace

Tensor join_values(const Tensor& a, const Tensor& b) {
  Tensor joined = join(a, b);
  if (joined.resource || !a.resource || !b.resource) return joined;
  Resource both = *a.resource;
  const Resource& other = *b.resource;
  if (both.op != other.op || both.name != other.name ||
      both.components.size() != other.components.size()) {
    return joined;
  }
  for (size_t i = 0; i < both.components.size(); ++i) {
    both.components[i] = join(both.components[i], other.components[i]);
  }
  joined.resource = std::make_shared<const Resource>(std::move(both));
  return joined;
}

bool widen(Tensor& value, const Tensor& next) {
  const Tensor before = std::exchange(value, join_values(value, next));
  return !is_unchanged(before, value);
}

void revive(std::vector<Tensor>& outputs) {
  for (Tensor& output : outputs) {
    if (!is_poisoned(output)) continue;
    output = {.dtype = output.dtype, .name = output.name, .is_reference = output.is_reference};
  }
}

std::vector<Tensor> inputs_as_built(const Graph& graph, const Node& node) {
  std::vector<Tensor> inputs;
  inputs.reserve(node.inputs.size());
  for (const Input& input : node.inputs) {
    const auto [id, index] = input.source;
    const bool is_there = id < graph.nodes.size() && index < graph.nodes[id].outputs.size();
    inputs.push_back(named_for(input, is_there ? graph[input.source] : Tensor()));
  }
  return inputs;
}

NodeResult infer_own_op(const Node& node, std::span<const Tensor> inputs) {
  NodeResult result = {.outputs = node.outputs, .is_known = true, .has_shape_function = true};
  if (inputs.empty()) return result;
  if (node.op == kEitherOp) {
    Tensor joined = inputs.front();
    for (const Tensor& input : inputs.subspan(1)) joined = join_values(joined, input);
    result.outputs = {std::move(joined)};
  } else if (node.op == kGradientOp) {
    const bool is_spoiled = std::any_of(inputs.begin(), inputs.end(), is_poisoned);
    result.outputs = {is_spoiled ? poisoned_tensor() : shaped_like(inputs.front())};
  }
  return result;
}

Tensor Evaluation::value(Endpoint endpoint) const {
  if (const auto found = fed_.find(endpoint); found != fed_.end()) return found->second;
  const std::vector<Tensor>& outputs = states_[endpoint.node].outputs;
  if (endpoint.index < outputs.size()) return outputs[endpoint.index];
  return doubtful_tensor(states_[endpoint.node].doubt);
}

std::vector<Tensor> Evaluation::inputs_of(NodeId id) {
  const Node& node = graph_.nodes[id];
  std::vector<Tensor> inputs;
  inputs.reserve(node.inputs.size());
  for (const Input& input : node.inputs) {
    if (input.source.node < id || inputs.empty()) {
      inputs.push_back(named_for(input, value(input.source)));
    } else {
      // A back edge. At first we take each turn to bring the shape that entered the loop.
      const Tensor& entered = inputs.front();
      const Tensor first_guess = {
          .dtype = entered.dtype, .shape = entered.shape, .resource = entered.resource};
      Tensor brought = back_edges_.try_emplace(input.source, first_guess).first->second;
      brought.state = entered.state;
      inputs.push_back(std::move(brought));
    }
  }
  return inputs;
}

void Evaluation::place_among_branches(NodeId id, std::span<const Tensor> inputs) {
  const Node& node = graph_.nodes[id];
  State& state = states_[id];
  size_t live = 0;
  bool closes_loop = false;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Endpoint source = node.inputs[i].source;
    closes_loop |= source.node >= id;
    if (is_dead(inputs[i])) continue;
    ++live;
    if (is_fed(source)) continue;
    const Node& maker = graph_.nodes[source.node];
    const std::vector<Tensor>& siblings = states_[source.node].outputs;
    const bool is_undecided =
        is_switch(maker) && std::none_of(siblings.begin(), siblings.end(), is_dead);
    state.branches = std::max(state.branches, states_[source.node].branches + is_undecided);
  }
  const bool rejoins = (is_merge(node) && live > 1 && !closes_loop) || is_exit(node);
  if (rejoins && state.branches > 0) --state.branches;

  const bool takes_any = is_merge(node) || node.op == kEitherOp;
  state.is_dead = takes_any ? live == 0 : live < inputs.size();
  if (takes_any || node.op == "ControlTrigger") return;
  for (const NodeId control : node.control_inputs) {
    state.is_dead |= states_[control].is_dead;
    state.branches = std::max(state.branches, states_[control].branches);
  }
}

NodeResult Evaluation::infer(Visit& visit) {
  const Node& node = visit.node;
  if (is_own_op(node)) return infer_own_op(node, visit.inputs);
  const bool is_spoiled = std::any_of(node.outputs.begin(), node.outputs.end(), is_poisoned);
  if (node.from_source && (is_spoiled || (node.op == "Const" && !node.outputs.empty()))) {
    return {.outputs = node.outputs, .is_known = true};
  }
  if (Results results = follow_call(visit)) {
    visit.was_followed = true;
    return {.outputs = std::move(*results), .is_known = true, .has_shape_function = true};
  }
  // What an ONNX op does with a subgraph is its own affair, so we cannot be sure that it runs.
  const auto call_subgraph = [&](const FunctionRef& function, const std::vector<Tensor>& arguments,
                                 Findings& /*findings*/) {
    return call(visit, &function, arguments, Need::Maybe).value_or(std::vector<Tensor>());
  };
  const Setting setting = {.building = visit.is_being_built,
                           .running = walk_.mode == Walk::Mode::Run,
                           .call = std::ref(call_subgraph)};
  return walk_.operations.infer(graph_, node, visit.inputs, setting);
}

bool Evaluation::was_reported_when_built(const Node& node) const {
  if (!node.from_source || node.attributes.contains(kUninferredAttribute)) return false;
  const Findings findings =
      walk_.operations.infer(graph_, node, inputs_as_built(graph_, node), {.building = true})
          .findings;
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.stage == Stage::Build; });
}

void Evaluation::keep_faults(const Visit& visit, NodeResult& result) {
  if (result.findings.empty()) return;
  const bool is_refused = walk_.mode == Walk::Mode::Import &&
                          result.findings.front().stage == Stage::Build &&
                          (!caller_ || graph_.dialect == Dialect::Onnx);
  if (visit.need == Need::Maybe && !is_refused) {
    revive(result.outputs);
    return;
  }
  walk_.fails |= has_error(result.findings);
  if (was_reported_when_built(visit.node)) return;
  for (Finding& finding : result.findings) {
    walk_.faults.push_back({std::move(finding), &visit.node, visit.outermost});
  }
}

void Evaluation::step(NodeId id, Need need) {
  const Node& node = graph_.nodes[id];
  states_[id] = {};
  const std::vector<Tensor> inputs = inputs_of(id);
  place_among_branches(id, inputs);
  State& state = states_[id];
  if (state.branches > 0 || state.is_dead) need = Need::Maybe;

  Visit visit = {graph_, id, node, inputs, need, caller_.value_or(id)};
  const bool is_of_file = walk_.is_static() && !caller_;
  visit.is_being_built = is_of_file && !walk_.is_built;
  NodeResult result = infer(visit);
  if (state.is_dead) {
    for (Tensor& output : result.outputs) output.state = Tensor::State::Dead;
  } else if (walk_.observer && std::none_of(inputs.begin(), inputs.end(), is_poisoned)) {
    walk_.observer(visit, result);
  }
  keep_faults(visit, result);
  // The exporter's shapes are the builder's, and rest on the same declarations.
  if (is_of_file && !is_placeholder(node) && (visit.is_being_built || !result.has_shape_function)) {
    refine_by_attribute(node, "_output_shapes", result.outputs);
  }

  for (const Tensor& input : inputs) {
    if (!state.doubt) state.doubt = doubt_of(input);
  }
  if (!result.is_known && !state.doubt) {
    state.doubt = Origin::doubt(node.at, graphlint::format("the op '{}' is not known", node.op));
  }
  if (!walk_.doubt) walk_.doubt = state.doubt;

  for (uint32_t index = 0; index < result.outputs.size(); ++index) {
    Tensor& output = result.outputs[index];
    output.name = index < node.outputs.size() ? node.outputs[index].name : output_name(node, index);
    walk_.fails |= need > Need::Maybe && is_poisoned(output);
  }
  state.outputs = std::move(result.outputs);
}

bool Evaluation::widen_back_edges(bool gives_up) {
  bool has_changed = false;
  for (auto& [source, assumed] : back_edges_) {
    const Tensor brought = gives_up ? Tensor{.dtype = assumed.dtype} : value(source);
    if (!is_poisoned(brought)) has_changed |= widen(assumed, brought);
  }
  return has_changed;
}

void Evaluation::run(const std::vector<Need>& needs) {
  const size_t faults_before = walk_.faults.size();
  const bool failed_before = walk_.fails;
  for (int turn = 1;; ++turn) {
    for (NodeId id = 0; id < needs.size(); ++id) {
      if (needs[id] != Need::None) step(id, needs[id]);
    }
    if (!widen_back_edges(false)) return;
    if (turn >= kMaxLoopTurns) widen_back_edges(true);
    walk_.faults.resize(faults_before);
    walk_.fails = failed_before;
  }
}

}  // namespace graphlint::graph
