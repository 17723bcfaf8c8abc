#include "rules/common/unknown_name.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

using Role = sites::UnknownName::Role;

// The nodes that may have been meant, each shown by its line.
constexpr size_t kMaxCandidateNotes = 3;

std::string_view verb(Role role) {
  constexpr std::string_view kVerbs[] = {"feed", "fetch", "run", "look up"};
  return kVerbs[static_cast<size_t>(role)];
}

/// "x:0" as "x" and ":0".
std::pair<std::string, std::string> split_index(const std::string& name) {
  const size_t colon = name.rfind(':');
  const bool has_index = colon != std::string::npos && colon + 1 < name.size() &&
                         llvm::all_of(name.substr(colon + 1), llvm::isDigit);
  if (!has_index) return {name, ""};
  return {name.substr(0, colon), name.substr(colon)};
}

/// One wrong name is one fault wherever it is used, and so are all the names of one wrong scope.
std::string group_of(const sites::UnknownName& site, std::string name) {
  if (const size_t slash = name.find('/'); slash != std::string::npos) {
    const std::string scope = name.substr(0, slash + 1);
    const auto is_inside = [&](const Node& node) { return node.name.starts_with(scope); };
    if (llvm::none_of(site.graph.nodes, is_inside)) name = scope;
  }
  return graphlint::format("name {} in {}:{}", name, site.graph.at.path(), site.graph.at.line);
}

/// The tensors that the signatures give to this role, with the key of each.
std::set<std::pair<std::string, std::string>> signature_tensors(const sites::UnknownName& site) {
  std::set<std::pair<std::string, std::string>> tensors;
  if (!site.meta_graph || site.role == Role::Target) return tensors;
  for (const auto& [key, signature] : site.meta_graph->signatures) {
    if (key.starts_with("__")) continue;
    const auto add = [&](const std::vector<Port>& ports) {
      for (const Port& port : ports) {
        const std::string& name = port.declared.name;
        if (name.empty()) continue;
        tensors.emplace(port.name, site.role == Role::Operation ? split_index(name).first : name);
      }
    };
    if (site.role != Role::Fetch) add(signature.inputs);
    if (site.role != Role::Feed) add(signature.outputs);
  }
  return tensors;
}

bool was_named_by_hand(const Node& node) {
  const llvm::StringRef last = llvm::StringRef(node.name).substr(node.name.rfind('/') + 1);
  return !last.empty() && !llvm::isUpper(last.front());
}

/// What a program would name in this role: placeholders, or the nodes that its author named, or
/// those that nothing reads.
std::vector<std::string> likely_nodes(const Graph& graph, Role role) {
  std::vector<bool> is_read(graph.nodes.size());
  for (const Node& node : graph.nodes) {
    for (const Input& input : node.inputs) is_read[input.source.node] = true;
    for (const NodeId control : node.control_inputs) is_read[control] = true;
  }
  std::vector<std::string> names;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    const bool is_input = node.op.starts_with("Placeholder");
    const bool is_result = (!is_read[id] || (node.from_source && was_named_by_hand(node))) &&
                           (role != Role::Fetch || !node.outputs.empty());
    const bool fits =
        is_input ? role == Role::Feed || role == Role::Operation : is_result && role != Role::Feed;
    if (fits && !node.name.empty()) names.push_back(node.name);
  }
  return names;
}

void note_candidates(Draft draft, const Graph& graph, std::vector<std::string> names) {
  names.resize(std::min(names.size(), kMaxCandidateNotes));
  for (const std::string& name : names) {
    const auto node = llvm::find_if(graph.nodes, [&](const Node& n) { return n.name == name; });
    if (node->at.line != 0) draft.note(node->at, "'{}' is built here", name);
  }
}

void suggest_node(Draft draft, const sites::UnknownName& site) {
  auto [wrong, index] = split_index(*site.name.value);
  // An operation is looked up by its name alone.
  if (site.role == Role::Operation) index.clear();
  std::string& message = draft.finding().message;

  std::vector<std::string> tensors;
  std::vector<std::string> under_key;
  for (const auto& [key, tensor] : signature_tensors(site)) {
    if (!llvm::is_contained(tensors, tensor)) tensors.push_back(tensor);
    if (key == wrong) under_key.push_back(tensor);
  }
  if (!under_key.empty()) {
    message += graphlint::format("; that is a signature's key, for {}", listed(under_key));
    if (under_key.size() == 1) draft.fix(site.name, under_key.front());
    return;
  }

  std::vector<std::string> all;
  for (const Node& node : site.graph.nodes) {
    if (!node.name.empty()) all.push_back(node.name);
  }
  const std::vector<std::string> likely = likely_nodes(site.graph, site.role);
  std::optional<std::string> meant = meant_name(wrong, likely);
  if (!meant) meant = meant_name(wrong, all);
  if (meant) {
    message += graphlint::format("; did you mean '{}{}'?", *meant, index);
    draft.fix(site.name, *meant + index);
    note_candidates(draft, site.graph, {*meant});
  } else if (!tensors.empty()) {
    message += graphlint::format("; its signatures name {}", listed(by_likeness(wrong, tensors)));
  } else if (!likely.empty()) {
    const std::vector<std::string> nearest = by_likeness(wrong, likely);
    message += graphlint::format("; it has {}", listed(nearest));
    note_candidates(draft, site.graph, nearest);
  }
}

void report_unknown_port(const sites::UnknownName& site, Reporter& report) {
  const std::string_view kind = site.role == Role::Feed ? "input" : "output";
  std::vector<std::string> names;
  for (const Port& port : site.role == Role::Feed ? site.graph.inputs : site.graph.outputs) {
    names.push_back(port.name);
  }
  const Draft draft = report.error(site.at, "the model has no {} '{}'", kind, *site.name.value)
                          .trace(site.name)
                          .note(site.graph.at, "this is the model")
                          .group(group_of(site, *site.name.value));
  suggest(draft, site.name, names, kind);
}

void report_unknown_output(const sites::UnknownName& site, Reporter& report) {
  const Node& node = *site.node;
  const size_t count = node.outputs.size();
  const std::string reason =
      count == 0   ? "has no output, so it can only be a target"
      : count == 1 ? "has one output, ':0'"
                   : graphlint::format("has {} outputs, ':0' to ':{}'", count, count - 1);
  Draft draft = report.error(site.at, "cannot {} '{}': the {} node {}", verb(site.role),
                             *site.name.value, node.op, reason);
  draft.trace(site.name).note(node.at, "'{}' is defined here", node.name);
  if (count == 1) draft.fix(site.name, node.name + ":0");
}

}  // namespace

void report_unknown_name(const sites::UnknownName& site, Reporter& report) {
  if (site.graph.dialect == Dialect::Onnx) return report_unknown_port(site, report);
  if (site.node && !site.is_late) return report_unknown_output(site, report);

  const std::string name =
      site.role == Role::Operation ? *site.name.value : split_index(*site.name.value).first;
  Draft draft = report.error(site.at, "the graph has no node '{}' to {}", name, verb(site.role));
  draft.trace(site.name).group(group_of(site, name));
  if (site.is_late) {
    draft.note(site.node->at, "'{}' is built here, after the session was given the graph", name);
    return;
  }
  if (site.graph.at.line == 0) draft.note(site.graph.at, "the graph is read from here");
  suggest_node(draft, site);
}

}  // namespace graphlint::rules
