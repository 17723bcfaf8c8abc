// What `graphlint graph` shows, and the formats that it is written in.
#pragma once

#include <llvm/Support/Error.h>

#include <span>
#include <string>
#include <vector>

#include "graphlint/model.h"
#include "report/report.h"

namespace graphlint::report {

/// A graph with its outputs inferred. One that C++ builds has no tags and no signatures.
struct ShownGraph : MetaGraph {
  /// The model as the user named it, or the source that starts the graph.
  std::string file;
  /// Checked by itself, and not as part of a program.
  bool stands_alone = false;
};

struct Graphs {
  std::span<const ShownGraph> graphs;
  /// In order of place.
  std::span<const Result> results;

  /// Those that may concern `shown`, so that many models cost no more than each of them alone.
  std::span<const Result> results_of(const ShownGraph& shown) const;
};

llvm::Error write_graph_text(const Graphs& graphs, const Output& output);
llvm::Error write_graph_json(const Graphs& graphs, const Output& output);
llvm::Error write_graph_dot(const Graphs& graphs, const Output& output);
/// Fails where Graphviz's `dot` is missing, or fails.
llvm::Error write_graph_html(const Graphs& graphs, const Output& output);

/// A node whose name we cannot tell goes by its op and number: "MatMul#12".
std::string node_name(const Graph& graph, NodeId id);
/// As Run takes it: "x:0", or a value's name in ONNX.
std::string tensor_name(const Graph& graph, Endpoint endpoint);
/// As a NodeDef lists them: "x", "x:1", "^init".
std::vector<std::string> input_names(const Graph& graph, const Node& node);
/// "float32 [?, 28]".
std::string tensor_type(const Tensor& tensor);
/// That of the endpoint; unknown for an output that its node does not have.
const Tensor& tensor_at(const Graph& graph, Endpoint endpoint);
std::string graph_title(const ShownGraph& shown, Sources& sources);

/// What a caller feeds, and what it may want to fetch: the ports that the file declares, or else
/// the placeholders, and the values that nothing uses.
std::vector<Port> graph_inputs(const Graph& graph);
std::vector<Port> graph_outputs(const Graph& graph);
/// What the file declares, with the sizes that inference adds.
Tensor port_tensor(const Graph& graph, const Port& port);

/// For each node, the findings that stand on it, or else that name it in a note.
std::vector<std::vector<const Result*>> findings_by_node(const Graph& graph,
                                                         std::span<const Result> results);

}  // namespace graphlint::report
