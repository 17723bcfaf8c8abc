#include "graph/resolver.h"

#include <llvm/ADT/STLExtras.h>

#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

using Kind = Reference::Kind;

Reference unknown(Origin doubt) { return {.origin = std::move(doubt)}; }

bool has_unknown_attribute(const Node& node) {
  return llvm::any_of(node.attributes, [](const auto& entry) {
    return std::holds_alternative<std::monostate>(entry.second.value);
  });
}

}  // namespace

Reference Resolver::find_port(const Reference& reference, Role role, Findings& findings) const {
  for (const Port& port : role == Role::Feed ? graph.inputs : graph.outputs) {
    if (port.name == reference.name)
      return Reference::to(port.endpoint, port.name, reference.origin);
  }
  if (graph.open) return unknown(graph.open);
  engine.check(sites::UnknownName{at, role, {reference.name, reference.origin}, graph}, findings);
  return {Kind::Faulty};
}

Reference Resolver::find_node(const Reference& reference, Role role, Findings& findings) const {
  TensorName name(reference.name);
  if (role == Role::Operation) name.node = reference.name;
  const auto [id, doubt] = names.find(graph, name.node, at);
  if (doubt) return unknown(doubt);

  const Text text = {reference.name, reference.origin};
  sites::UnknownName site = {at, role, text, graph, meta_graph};
  if (id) {
    const Node& node = graph.nodes[*id];
    site.node = &node;
    site.is_late = *id >= node_count;
    // The index of a target is ignored.
    const bool is_target = role == Role::Target || role == Role::Operation;
    const bool has_output = !name.is_control && name.index < node.outputs.size();
    if (!site.is_late && (is_target || has_output)) {
      return Reference::to({*id, is_target ? 0 : name.index}, reference.name, reference.origin);
    }
    if (!site.is_late &&
        (!engine.operations().spec(graph, node.op) || has_unknown_attribute(node))) {
      return unknown(Origin::doubt(at, "the outputs of '" + node.name + "' are not known"));
    }
  }
  engine.check(site, findings);
  return {Kind::Faulty};
}

Reference Resolver::resolve(const Reference& reference, Role role, Findings& findings) const {
  const std::string_view use = role == Role::Feed ? "fed" : role == Role::Fetch ? "fetched" : "run";
  const auto lost = [&](const Origin& origin) {
    const Origin doubt = origin.first_doubt();
    return unknown(
        doubt ? doubt
              : Origin::doubt(at, graphlint::format("the source does not fix what is {}", use)));
  };
  switch (reference.kind) {
    case Kind::Unknown:
      return lost(reference.origin);
    case Kind::Faulty:
      return reference;
    case Kind::Unset:
      engine.check(sites::UnsetOutput{at, reference.name, reference.origin, std::string(use)},
                   findings);
      return {Kind::Faulty};
    case Kind::Name:
      return graph.dialect == Dialect::Onnx ? find_port(reference, role, findings)
                                            : find_node(reference, role, findings);
    case Kind::Endpoint:
      break;
  }
  const auto [id, index] = reference.endpoint;
  if (id >= std::min(node_count, graph.nodes.size())) return lost({});
  const Node& node = graph.nodes[id];
  if (role != Role::Target && index >= node.outputs.size()) {
    // The C API pairs an operation with any index.
    if (node.name.empty()) return lost({});
    return find_node({Kind::Name, {}, node.name + ":" + std::to_string(index), reference.origin},
                     role, findings);
  }
  Reference resolved = reference;
  if (resolved.name.empty()) resolved.name = output_name(node, role == Role::Target ? 0 : index);
  return resolved;
}

Reference Engine::find(const Graph& graph, const Text& name, sites::UnknownName::Role role,
                       const Location& at, Findings& findings, const MetaGraph* meta_graph) const {
  Names names;
  names.update(graph);
  const Resolver resolver = {*this, graph, names, graph.nodes.size(), meta_graph, at};
  return resolver.resolve(Reference::to(name), role, findings);
}

}  // namespace graphlint::graph
