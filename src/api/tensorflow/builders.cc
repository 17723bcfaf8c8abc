#include "api/tensorflow/builders.h"

#include <llvm/ADT/STLExtras.h>

#include "api/tensorflow/operands.h"
#include "graph/catalog.h"

namespace graphlint::api {
namespace {

/// A GraphDef that the program has added to: a list of its `parts`.
constexpr std::string_view kGraphDraft = "graph draft";

/// Everything of the node but its inputs. Nothing if we cannot tell its op.
std::optional<Node> node_of(Call& call, const Value& draft) {
  Machine& machine = call.machine;
  const Text op = text_of(machine, draft["op"]);
  if (!draft.record(kNodeDraft) || !op.value) return std::nullopt;
  Node node{.name = text_of(machine, draft["name"]).value.value_or(""),
            .op = *op.value,
            .device = text_of(machine, draft["device"]).value.value_or(""),
            .at = call.at(),
            .from_source = true};
  const OpSpec* spec = graph::Catalog::tensorflow().op(node.op);
  if (!spec) return node;
  const Value given = draft["attrs"];
  for (const AttrSpec& attribute : spec->attributes) {
    if (given.record(kAttributeMap) && !given.record()->find(attribute.name)) continue;
    node.attributes[attribute.name] =
        to_attribute(call, machine.resolve(given[attribute.name]), attribute, attribute.is_list);
  }
  return node;
}

/// The items of one of a draft's lists, with inner lists spread out. Nothing if some are unknown.
std::optional<std::vector<Value>> spread(const Value& list) {
  const auto items = list.list() ? list.list()->elements() : std::nullopt;
  if (!items) return std::nullopt;
  std::vector<Value> all;
  for (const Value& item : *items) {
    const auto inner = item.list() ? item.list()->elements() : std::vector{item};
    if (!inner) return std::nullopt;
    all.insert(all.end(), inner->begin(), inner->end());
  }
  return all;
}

std::vector<Value> parts_of(const Value& graph_def) {
  if (!graph_def.record(kGraphDraft)) return {graph_def};
  return spread(graph_def["parts"])
      .value_or(std::vector{Value::unknown(graph_def["parts"].origin())});
}

Origin lost_draft(Call& call, const Value& draft) {
  return doubt_about(draft, call.at(), "graphlint cannot tell which node is added here");
}

void import_part(Workshop& workshop, const GraphDefHandle& part, const std::string& prefix) {
  const graph::Session& session = part.session;
  if (session.node_count >= session.graph->nodes.size()) {
    graph::Engine::import(*workshop.graph(), *session.graph, prefix);
  } else {
    Graph earlier = *session.graph;
    earlier.nodes.resize(session.node_count);
    graph::Engine::import(*workshop.graph(), earlier, prefix);
  }
  // Its nodes are judged as part of the graph that takes them in.
  if (part.workshop) part.workshop->note_run(true);
}

}  // namespace

bool GraphHandle::same(const Handle& other) const {
  const auto* graph = dynamic_cast<const GraphHandle*>(&other);
  return graph && graph->workshop == workshop;
}

Value start_draft(Call& call, const Value& op, const Value& name) {
  return Record::of(kNodeDraft, {{"op", string_of(call.machine, op)},
                                 {"name", string_of(call.machine, name)},
                                 {"device", Value::string("")},
                                 {"inputs", List()},
                                 {"controls", List()},
                                 {"attrs", Record{.kind = kAttributeMap}},
                                 {"start", Value::unknown(call.written())}});
}

void add_to_draft(Machine& machine, const Value& address, std::string_view list,
                  const Value& item) {
  if (!address.is_unknown()) append(machine, field_of(machine, address, list), List::of({item}));
}

void set_draft_attribute(Machine& machine, const Value& address, const Value& name,
                         const Value& value) {
  if (address.is_unknown()) return;
  const Value attributes = field_of(machine, address, "attrs");
  if (const Text key = text_of(machine, name); key.value) {
    machine.store(field_of(machine, attributes, machine.keep(*key.value)), value);
  } else {
    machine.store(attributes, Value::unknown(key.origin));
  }
}

Finished finish_draft(Call& call, World& world, const Value& draft, const Value& graph) {
  Machine& machine = call.machine;
  const Value held = machine.load(graph);
  const auto* target = held.handle<GraphHandle>();
  std::optional<Node> node = node_of(call, draft);
  const auto inputs = spread(draft["inputs"]);
  const auto controls = spread(draft["controls"]);
  if (!target || !node || !inputs || !controls) {
    const Origin why = lost_draft(call, target ? draft : held);
    machine.heap().spoil_through(held, why);
    world.reach(call, call.at(), why);
    return {Value::unknown(why)};
  }
  Workshop& workshop = *target->workshop;
  for (const Value& input : *inputs) {
    node->inputs.push_back({workshop.endpoint_of(input, call.at())});
  }
  for (const Value& control : *controls) {
    const auto* operation = control.handle<OutputHandle>();
    const bool is_ours = operation && operation->workshop == target->workshop;
    node->control_inputs.push_back(
        (is_ours ? operation->endpoint : workshop.endpoint_of(control, call.at())).node);
  }
  const Condition was_sound = workshop.is_sound();
  const NodeId id = workshop.add(call, std::move(*node));
  return {machine.heap().allocate(workshop.output({id})),
          workshop.is_sound() == was_sound ? kAlways : workshop.is_sound()};
}

Value extended(const Value& graph_def, const Value& part) {
  std::vector<Value> parts = parts_of(graph_def);
  llvm::append_range(parts, parts_of(part));
  return Record::of(kGraphDraft, {{"parts", List::of(std::move(parts))}});
}

Value settle_graph_def(Call& call, World& world, const Value& graph_def) {
  if (!graph_def.record(kGraphDraft)) return graph_def;
  const std::shared_ptr<Workshop> workshop = world.new_workshop(call);
  std::vector<graph::NodeDef> nodes;
  for (const Value& part : parts_of(graph_def)) {
    if (!part.record(kNodeDraft)) {
      import_into(call, world, *workshop, part, {""});
      continue;
    }
    std::optional<Node> node = node_of(call, part);
    const auto inputs = spread(part["inputs"]);
    if (!node || !inputs) {
      workshop->open(lost_draft(call, part));
      continue;
    }
    if (const Origin start = part["start"].origin()) node->at = start->at;
    graph::NodeDef& definition = nodes.emplace_back(std::move(*node));
    for (const Value& input : *inputs) definition.inputs.push_back(text_of(call.machine, input));
  }
  Findings findings;
  world.engine.add_all(*workshop->graph(), std::move(nodes), findings);
  call.machine.report(std::move(findings));
  return Value::make<GraphDefHandle>(workshop);
}

void import_into(Call& call, World& world, Workshop& workshop, const Value& graph_def,
                 const Text& prefix) {
  const Value settled = settle_graph_def(call, world, graph_def);
  if (const auto* part = settled.handle<GraphDefHandle>(); part && prefix.value) {
    import_part(workshop, *part, *prefix.value);
  } else {
    workshop.open(doubt_about(part ? value_of(prefix) : settled, call.at(),
                              "graphlint cannot tell which nodes are imported here"));
  }
}

}  // namespace graphlint::api
