// Graphs for programs: every node's inferred dtypes and shapes.
#include <llvm/Support/JSON.h>

#include "report/escape.h"
#include "report/graphs.h"

namespace graphlint::report {
namespace {

using llvm::json::OStream;

void write_strings(OStream& json, llvm::StringRef key, const std::vector<std::string>& strings) {
  json.attributeArray(key, [&] {
    for (const std::string& text : strings) json.value(utf8_text(text));
  });
}

void write_type(OStream& json, const Tensor& tensor) {
  json.attribute("dtype", tensor.dtype.known() ? llvm::json::Value(to_string(tensor.dtype))
                                               : llvm::json::Value(nullptr));
  if (!tensor.shape.ranked()) {
    json.attribute("shape", nullptr);
    return;
  }
  json.attributeArray("shape", [&] {
    for (const Dim& dim : tensor.shape.dims()) json.value(dim.constant().value_or(-1));
  });
}

void write_ports(OStream& json, llvm::StringRef key, const Graph& graph,
                 const std::vector<Port>& ports) {
  json.attributeArray(key, [&] {
    for (const Port& port : ports) {
      json.object([&] {
        json.attribute("name", utf8_text(port.name));
        if (!port.declared.name.empty()) json.attribute("tensor", utf8_text(port.declared.name));
        write_type(json, port_tensor(graph, port));
      });
    }
  });
}

void write_node(OStream& json, const Graph& graph, NodeId id,
                const std::vector<const Result*>& findings, Sources& sources) {
  const Node& node = graph.nodes[id];
  json.attribute("name", utf8_text(node_name(graph, id)));
  json.attribute("op", utf8_text(node.op));
  write_strings(json, "inputs", input_names(graph, node));
  json.attributeArray("outputs", [&] {
    for (uint32_t index = 0; index < node.outputs.size(); ++index) {
      json.object([&] {
        json.attribute("name", utf8_text(tensor_name(graph, {id, index})));
        write_type(json, node.outputs[index]);
      });
    }
  });
  if (node.from_source && node.at) {
    json.attribute("file", utf8_text(sources.shown(node.at.path())));
  }
  if (node.at.line != 0) json.attribute("line", node.at.line);
  if (findings.empty()) return;
  json.attributeArray("findings", [&] {
    for (const Result* result : findings) {
      json.value(llvm::json::Object{{"rule", result->rule},
                                    {"severity", llvm::StringRef(severity_name(result->severity))},
                                    {"message", utf8_text(result->message)}});
    }
  });
}

void write_graph(OStream& json, const ShownGraph& shown, std::span<const Result> results,
                 Sources& sources) {
  const Graph& graph = *shown.graph;
  json.attribute("file", utf8_text(sources.shown(shown.file)));
  write_strings(json, "tags", shown.tags);
  write_ports(json, "inputs", graph, graph_inputs(graph));
  write_ports(json, "outputs", graph, graph_outputs(graph));
  json.attributeObject("signatures", [&] {
    for (const auto& [key, signature] : shown.signatures) {
      json.attributeObject(utf8_text(key), [&] {
        json.attribute("method", utf8_text(signature.method));
        write_ports(json, "inputs", graph, signature.inputs);
        write_ports(json, "outputs", graph, signature.outputs);
      });
    }
  });
  const auto findings = findings_by_node(graph, results);
  json.attributeArray("nodes", [&] {
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      json.object([&] { write_node(json, graph, id, findings[id], sources); });
    }
  });
}

}  // namespace

llvm::Error write_graph_json(const Graphs& graphs, const Output& output) {
  OStream json(output.stream);
  json.object([&] {
    json.attributeArray("graphs", [&] {
      for (const ShownGraph& shown : graphs.graphs) {
        json.object([&] { write_graph(json, shown, graphs.results_of(shown), output.sources); });
      }
    });
  });
  output.stream << '\n';
  return llvm::Error::success();
}

}  // namespace graphlint::report
