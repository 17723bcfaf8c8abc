// Graphs for reading: first what a caller must know to run them, then every node.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "graphlint/format.h"
#include "report/escape.h"
#include "report/graphs.h"

namespace graphlint::report {
namespace {

// One long name should not push a column out on every line.
constexpr size_t kMaxColumnWidth = 48;

using Row = std::vector<std::string>;

void write_table(std::string_view heading, const std::vector<Row>& rows, llvm::raw_ostream& out) {
  if (rows.empty()) return;
  std::vector<size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      if (row[i].size() <= kMaxColumnWidth) widths[i] = std::max(widths[i], row[i].size());
    }
  }
  out << terminal_text(heading) << '\n';
  for (const Row& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += "  " + row[i] + std::string(widths[i] - std::min(widths[i], row[i].size()), ' ');
    }
    out << terminal_text(llvm::StringRef(line).rtrim(' ')) << '\n';
  }
}

void write_signature(const Graph& graph, const std::string& key, const Signature& signature,
                     llvm::raw_ostream& out) {
  std::vector<Row> rows;
  const auto add = [&](const char* role, const std::vector<Port>& ports) {
    for (const Port& port : ports) {
      rows.push_back({role, port.name, port.declared.name, tensor_type(port_tensor(graph, port))});
    }
  };
  add("input", signature.inputs);
  add("output", signature.outputs);
  write_table("signature " + key, rows, out);
}

void write_ports(std::string_view heading, const Graph& graph, const std::vector<Port>& ports,
                 llvm::raw_ostream& out) {
  std::vector<Row> rows;
  for (const Port& port : ports) rows.push_back({port.name, tensor_type(port_tensor(graph, port))});
  write_table(heading, rows, out);
}

void write_nodes(const Graph& graph, std::span<const Result> results, llvm::raw_ostream& out) {
  const auto findings = findings_by_node(graph, results);
  std::vector<Row> rows;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const Node& node = graph.nodes[id];
    std::vector<std::string> types;
    for (const Tensor& tensor : node.outputs) types.push_back(tensor_type(tensor));
    Row& row =
        rows.emplace_back(Row{node_name(graph, id), llvm::join(types, ", "),
                              node.op + "(" + llvm::join(input_names(graph, node), ", ") + ")"});
    for (const Result* result : findings[id]) {
      row.push_back(graphlint::format("<- {}: {} [{}]", severity_name(result->severity),
                                      result->message, result->rule));
    }
  }
  write_table("nodes", rows, out);
}

}  // namespace

llvm::Error write_graph_text(const Graphs& graphs, const Output& output) {
  llvm::raw_ostream& out = output.stream;
  llvm::ListSeparator blank_line("\n");
  for (const ShownGraph& shown : graphs.graphs) {
    const Graph& graph = *shown.graph;
    out << blank_line << terminal_text(graph_title(shown, output.sources)) << ": "
        << counted(graph.nodes.size(), "node") << '\n';
    for (const auto& [key, signature] : shown.signatures) {
      if (!key.starts_with("__saved_model_")) write_signature(graph, key, signature, out);
    }
    write_ports("inputs", graph, graph_inputs(graph), out);
    if (shown.signatures.empty()) write_ports("outputs", graph, graph_outputs(graph), out);
    if (shown.saver) {
      write_table("saver",
                  {{"file name", shown.saver->filename_tensor},
                   {"save", shown.saver->save_tensor},
                   {"restore", shown.saver->restore_op}},
                  out);
    }
    write_nodes(graph, graphs.results_of(shown), out);
  }
  return llvm::Error::success();
}

}  // namespace graphlint::report
