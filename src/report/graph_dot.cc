// Graphs in Graphviz's language, with shapes on the edges and faulty nodes in red.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <set>

#include "graphlint/format.h"
#include "report/drawing.h"
#include "report/escape.h"

namespace graphlint::report {
namespace {

// Real models nest their scopes a dozen deep at most. Deeper names stay whole within this scope.
constexpr size_t kMaxScopeDepth = 32;
// A label wraps at about this width, and is cut off where it would dwarf the rest of the picture.
constexpr size_t kLabelWidth = 44;
constexpr size_t kMaxLabelBytes = 400;
// Between two folded boxes, more arrows than this only repeat the picture.
constexpr size_t kMaxParallelEdges = 3;

constexpr std::string_view kStyle = R"(digraph {
  graph [fontname="Helvetica", fontsize=12, ranksep=0.25, nodesep=0.3, labelloc=t, pad=0.2];
  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", color="#8c959f", fillcolor="#f6f8fa"];
  edge [fontname="Helvetica", fontsize=10, color="#8c959f", fontcolor="#57606a", arrowsize=0.7];
)";
constexpr std::string_view kFaulty = R"(, color="#cf222e", fillcolor="#ffebe9", penwidth=2)";
constexpr std::string_view kInput = R"(, color="#0969da", fillcolor="#ddf4ff")";

/// One line of a quoted string. Graphviz reads entities and backslashes in these.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char byte : terminal_text(text.substr(0, kMaxLabelBytes))) {
    if (byte == '"' || byte == '\\') result += '\\';
    result += byte;
    if (byte == '&') result += "amp;";
  }
  return text.size() > kMaxLabelBytes ? result + "..." : result;
}

std::string wrapped(std::string_view text) {
  std::string lines;
  size_t width = kLabelWidth;
  for (const llvm::StringRef word : llvm::split(text.substr(0, kMaxLabelBytes), ' ')) {
    const bool breaks = width + word.size() >= kLabelWidth;
    lines += (breaks ? "\\n" : " ") + escaped(word);
    width = (breaks ? 0 : width + 1) + word.size();
  }
  return lines;
}

/// "a/b/c" lies in "a" and in "a/b".
std::vector<llvm::StringRef> prefixes_of(llvm::StringRef name) {
  std::vector<llvm::StringRef> prefixes;
  for (size_t end = name.find('/', 1);
       end != llvm::StringRef::npos && prefixes.size() < kMaxScopeDepth;
       end = name.find('/', end + 1)) {
    prefixes.push_back(name.take_front(end));
  }
  return prefixes;
}

}  // namespace

Drawing::Drawing(const Graph& graph, std::span<const Result> results, Sources& sources,
                 size_t max_boxes)
    : graph_(graph), sources_(sources), findings_(findings_by_node(graph, results)), scopes_(1) {
  sort_into_scopes();
  for (ScopeId id = 0; id < scopes_.size(); ++id) {
    while (scopes_[id].nodes.size() + scopes_[id].scopes.size() > max_boxes)
      cut_into_parts(id, max_boxes);
  }
  edges_.resize(scopes_.size());
  const auto add = [&](const Edge& edge) {
    std::set<ScopeId> touched = {kRoot};
    for (const NodeId end : {edge.from.node, edge.to}) {
      for (ScopeId id = scope_of_[end]; id != kRoot; id = scopes_[id].parent) touched.insert(id);
    }
    for (const ScopeId id : touched) edges_[id].push_back(edge);
  };
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    for (const Input& input : graph.nodes[id].inputs) add({input.source, id});
    for (const NodeId other : graph.nodes[id].control_inputs) add({{other, 0}, id, true});
  }
}

void Drawing::sort_into_scopes() {
  std::map<llvm::StringRef, size_t> sizes;
  for (const Node& node : graph_.nodes) {
    for (const llvm::StringRef prefix : prefixes_of(node.name)) ++sizes[prefix];
  }
  scopes_[kRoot].node_count = graph_.nodes.size();
  std::map<llvm::StringRef, ScopeId> ids;
  for (NodeId node = 0; node < graph_.nodes.size(); ++node) {
    ScopeId scope = kRoot;
    for (const llvm::StringRef prefix : prefixes_of(graph_.nodes[node].name)) {
      // A box for one node, or for all that is in sight, would only hide it.
      if (sizes[prefix] < 2 || sizes[prefix] == scopes_[scope].node_count) continue;
      const auto [entry, is_new] = ids.emplace(prefix, scopes_.size());
      if (is_new) {
        scopes_[scope].scopes.push_back(entry->second);
        scopes_.push_back({.name = prefix.str(), .parent = scope, .node_count = sizes[prefix]});
      }
      scope = entry->second;
      scopes_[scope].last_node = node;
      scopes_[scope].is_faulty |= !findings_[node].empty();
    }
    scopes_[scope].nodes.push_back(node);
    scope_of_.push_back(scope);
  }
}

void Drawing::cut_into_parts(ScopeId id, size_t max_boxes) {
  // In the order that they are computed. A box that is a node has no scope of its own.
  std::map<NodeId, std::optional<ScopeId>> boxes;
  for (const NodeId node : std::exchange(scopes_[id].nodes, {})) boxes[node];
  for (const ScopeId inner : std::exchange(scopes_[id].scopes, {})) {
    boxes[scopes_[inner].last_node] = inner;
  }
  const size_t size = llvm::divideCeil(boxes.size(), llvm::divideCeil(boxes.size(), max_boxes));
  for (const auto& [index, box] : llvm::enumerate(boxes)) {
    if (index % size == 0) {
      scopes_[id].scopes.push_back(scopes_.size());
      scopes_.push_back({scopes_[id].name, graphlint::format("part {}", (index / size) + 1), id});
    }
    const auto& [node, inner] = box;
    Scope& part = scopes_.back();
    part.last_node = node;
    part.node_count += inner ? scopes_[*inner].node_count : 1;
    part.is_faulty |= inner ? scopes_[*inner].is_faulty : !findings_[node].empty();
    (inner ? part.scopes : part.nodes).push_back(inner.value_or(node));
    (inner ? scopes_[*inner].parent : scope_of_[node]) = scopes_.size() - 1;
  }
}

bool Drawing::holds(ScopeId outer, ScopeId inner) const {
  while (inner != outer && inner != kRoot) inner = scopes_[inner].parent;
  return inner == outer;
}

std::string Drawing::box_of(NodeId node, ScopeId view) const {
  std::string box = graphlint::format("n{}", node);
  for (ScopeId id = scope_of_[node]; !holds(id, view); id = scopes_[id].parent) {
    box = graphlint::format("s{}", id);
  }
  return box;
}

std::string Drawing::name_within(const std::string& name, ScopeId scope) const {
  llvm::StringRef rest = name;
  if (scope != kRoot) rest.consume_front(scopes_[scope].name + "/");
  return escaped(rest);
}

std::string Drawing::node_statement(NodeId id, ScopeId within) const {
  const Node& node = graph_.nodes[id];
  std::string label = name_within(node_name(graph_, id), within) + "\\n" + escaped(node.op);
  if (node.at.line != 0) {
    const std::string_view path = node.at.path();
    label += graphlint::format(", {}:{}", escaped(path.substr(path.rfind('/') + 1)), node.at.line);
  }
  for (const Result* result : findings_[id]) {
    label += wrapped(graphlint::format("{} [{}]", result->message, result->rule));
  }
  const std::string_view plain = node.op.starts_with("Placeholder") ? kInput : "";
  return graphlint::format("  n{0} [id=n{0}, label=\"{1}\", tooltip=\"{2}\"{3}];\n", id, label,
                           escaped(to_string(sources_.place(node.at))),
                           findings_[id].empty() ? plain : kFaulty);
}

std::string Drawing::scope_statement(ScopeId id, ScopeId within) const {
  const Scope& scope = scopes_[id];
  return graphlint::format(
      "  s{0} [id=s{0}, label=\"{1}\\n{2}\", shape=folder, style=filled{3}];\n", id,
      scope.part.empty() ? name_within(scope.name, within) : scope.part,
      counted(scope.node_count, "node"), scope.is_faulty ? kFaulty : R"(, fillcolor="#fff8c5")");
}

std::string Drawing::edge_statement(const Edge& edge, const std::string& from,
                                    const std::string& to) const {
  return graphlint::format(
      "  {} -> {} [{}];\n", from, to,
      edge.is_control
          ? "style=dashed"
          : "label=\"&#160;" + escaped(tensor_type(tensor_at(graph_, edge.from))) + "\"");
}

std::string Drawing::cluster(ScopeId id) const {
  std::string text;
  for (const NodeId node : scopes_[id].nodes) text += node_statement(node, id);
  for (const ScopeId inner : scopes_[id].scopes) {
    text += graphlint::format(
        "  subgraph cluster_{} {{\n  label=\"{}\"; labeljust=l; style=rounded; color=\"#d4a72c\";\n"
        "{}  }}\n",
        inner, name_within(scopes_[inner].name, id), cluster(inner));
  }
  return text;
}

std::string Drawing::unfolded(std::string_view title) const {
  std::string text =
      graphlint::format("{}  label=\"{}\";\n{}", kStyle, escaped(title), cluster(kRoot));
  for (const Edge& edge : edges_[kRoot]) {
    text += edge_statement(edge, graphlint::format("n{}", edge.from.node),
                           graphlint::format("n{}", edge.to));
  }
  return text + "}\n";
}

std::string Drawing::folded(ScopeId view) const {
  std::string text(kStyle);
  for (const NodeId node : scopes_[view].nodes) text += node_statement(node, view);
  for (const ScopeId inner : scopes_[view].scopes) text += scope_statement(inner, view);

  std::set<std::string> drawn;
  const auto box = [&](NodeId node) {
    std::string name = box_of(node, view);
    if (holds(view, scope_of_[node]) || !drawn.insert(name).second) return name;
    const uint32_t id = std::stoul(name.substr(1));
    text += name.front() == 'n' ? node_statement(id, kRoot) : scope_statement(id, kRoot);
    text += "  " + name + " [style=\"rounded,dashed\", fontcolor=\"#57606a\"];\n";
    return name;
  };
  std::map<std::pair<std::string, std::string>, std::set<std::string>> arrows;
  // Exports tie every weight to one NoOp. Those long edges take Graphviz minutes, and hide the
  // data's way, so a folded view leaves control edges to the node's details.
  for (const Edge& edge : edges_[view]) {
    if (edge.is_control) continue;
    const std::string from = box(edge.from.node);
    const std::string to = box(edge.to);
    const std::string statement = edge_statement(edge, from, to);
    std::set<std::string>& parallel = arrows[{from, to}];
    if (from != to && parallel.size() < kMaxParallelEdges && parallel.insert(statement).second) {
      text += statement;
    }
  }
  return text + "}\n";
}

llvm::Error write_graph_dot(const Graphs& graphs, const Output& output) {
  for (const ShownGraph& shown : graphs.graphs) {
    output.stream << Drawing(*shown.graph, graphs.results_of(shown), output.sources)
                         .unfolded(graph_title(shown, output.sources));
  }
  return llvm::Error::success();
}

}  // namespace graphlint::report
