// Graphs as one page that works offline. Graphviz lays out a view of each scope beforehand, and
// viewer.html moves among them.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <array>

#include "graphlint/format.h"
#include "report/drawing.h"
#include "report/escape.h"

namespace graphlint::report {
namespace {

using llvm::json::Array;
using llvm::json::Object;

constexpr std::pair<std::string_view, std::string_view> kViewer[] = {
#include "viewer.inc"
};

// Graphviz takes minutes, and gives nothing legible, for many more nodes in one view.
constexpr size_t kMaxBoxes = 150;
constexpr unsigned kLayoutSeconds = 120;
// Of a source line that is shown beside its node.
constexpr size_t kMaxSourceBytes = 300;

/// One SVG for each graph in `dot_text`.
llvm::Expected<Array> lay_out(const std::string& dot_text) {
  const llvm::ErrorOr<std::string> dot = llvm::sys::findProgramByName("dot");
  if (!dot) {
    return llvm::createStringError("--format=html needs Graphviz's 'dot': install graphviz");
  }
  llvm::SmallString<128> input;
  llvm::SmallString<128> output;
  std::error_code error = llvm::sys::fs::createTemporaryFile("graphlint", "dot", input);
  const llvm::FileRemover input_remover(input);
  if (!error) error = llvm::sys::fs::createTemporaryFile("graphlint", "svg", output);
  const llvm::FileRemover output_remover(output);
  if (!error) error = llvm::sys::writeFileWithEncoding(input, dot_text);
  if (error) return llvm::createStringError("cannot write a temporary file: " + error.message());

  // The limits on dot's passes cost a few crossed edges, and keep wide graphs to seconds.

  const std::array<std::optional<llvm::StringRef>, 3> streams = {input, output, std::nullopt};
  if (llvm::sys::ExecuteAndWait(*dot, {"dot", "-q", "-Tsvg", "-Gnslimit=4", "-Gmclimit=0.5"},
                                std::nullopt, streams, kLayoutSeconds) != 0) {
    return llvm::createStringError("Graphviz could not lay out the graph" +
                                   llvm::Twine(", or took over ") + llvm::Twine(kLayoutSeconds) +
                                   " s; try --format=text");
  }
  const auto svgs = llvm::MemoryBuffer::getFile(output);
  if (!svgs) return llvm::createFileError(output, svgs.getError());
  Array pictures;
  for (const llvm::StringRef part : llvm::split((*svgs)->getBuffer(), "</svg>")) {
    const size_t start = part.find("<svg");
    if (start != llvm::StringRef::npos) {
      pictures.push_back(utf8_text(part.substr(start)) + "</svg>");
    }
  }
  return pictures;
}

Object node_data(const Graph& graph, NodeId id, const Drawing& drawing, Sources& sources) {
  const Node& node = graph.nodes[id];
  Array inputs;
  for (const Input& input : node.inputs)
    inputs.push_back(Array{input.source.node, input.source.index});
  Array outputs;
  for (const Tensor& tensor : node.outputs) outputs.push_back(utf8_text(tensor_type(tensor)));
  Array findings;
  for (const Result* result : drawing.findings(id)) {
    Array notes;
    for (const Note& note : result->notes) notes.push_back(note_line(note, sources));
    findings.push_back(
        Object{{"text", utf8_text(graphlint::format("{}: {} [{}]", severity_name(result->severity),
                                                    result->message, result->rule))},
               {"place", to_string(sources.place(result->at))},
               {"notes", std::move(notes)}});
  }
  const llvm::StringRef source =
      node.at.line == 0 ? "" : sources.file(node.at.path()).line(node.at.line);
  return Object{{"name", utf8_text(node_name(graph, id))},
                {"op", utf8_text(node.op)},
                {"scope", drawing.scope_of(id)},
                {"place", to_string(sources.place(node.at))},
                {"source", utf8_text(source.trim().take_front(kMaxSourceBytes))},
                {"inputs", std::move(inputs)},
                {"after", Array(node.control_inputs)},
                {"outputs", std::move(outputs)},
                {"findings", std::move(findings)}};
}

}  // namespace

llvm::Error write_graph_html(const Graphs& graphs, const Output& output) {
  std::string dot_text;
  int64_t views = 0;
  const auto add_view = [&](const std::string& text) {
    dot_text += text;
    return views++;
  };
  Array data;
  for (const ShownGraph& shown : graphs.graphs) {
    const Graph& graph = *shown.graph;
    const Drawing drawing(graph, graphs.results_of(shown), output.sources, kMaxBoxes);
    Array scopes;
    for (const Drawing::Scope& scope : drawing.scopes()) {
      scopes.push_back(Object{{"name", utf8_text(scope.part.empty() ? scope.name : scope.part)},
                              {"parent", scope.parent},
                              {"view", add_view(drawing.folded(scopes.size()))}});
    }
    Array nodes;
    for (NodeId id = 0; id < graph.nodes.size(); ++id) {
      nodes.push_back(node_data(graph, id, drawing, output.sources));
    }
    const bool unfolds = scopes.size() > 1 && nodes.size() <= kMaxBoxes;
    data.push_back(Object{{"title", utf8_text(graph_title(shown, output.sources))},
                          {"unfolded", unfolds ? add_view(drawing.unfolded("")) : -1},
                          {"scopes", std::move(scopes)},
                          {"nodes", std::move(nodes)}});
  }
  llvm::Expected<Array> pictures = lay_out(dot_text);
  if (!pictures) return pictures.takeError();

  std::string json;
  llvm::raw_string_ostream(json) << llvm::json::Value(
      Object{{"graphs", std::move(data)}, {"views", std::move(*pictures)}});
  const auto [before, after] = llvm::StringRef(kViewer[0].second).split("@DATA@");
  output.stream << before;
  // With no '<' in it, nothing in the data can end its script element.
  llvm::interleave(llvm::split(json, '<'), output.stream, "\\u003c");
  output.stream << after;
  return llvm::Error::success();
}

}  // namespace graphlint::report
