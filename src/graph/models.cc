// The part of the engine that infers, loads and checks what files hold.
#include <llvm/ADT/STLExtras.h>

#include <map>
#include <set>

#include "graph/engine.h"
#include "graph/evaluation.h"
#include "graph/nodes.h"
#include "graph/sessionless.h"

namespace graphlint::graph {
namespace {

// A file may read any output of an op that we do not know. Real ops have a few hundred at most.
constexpr uint32_t kMaxOutputs = 4096;

/// Copies of function bodies with their default attributes filled in, each made once.
class Library {
 public:
  explicit Library(const Operations& operations) : operations_(operations) {}

  /// The node, and all functions that it reaches.
  void complete(const Graph& graph, Node& node) {
    complete_alone(graph, node);
    while (!pending_.empty()) {
      Graph& body = *pending_.back();
      pending_.pop_back();
      for (Node& inner : body.nodes) complete_alone(body, inner);
    }
  }

 private:
  void complete_alone(const Graph& graph, Node& node) {
    for (auto& [name, attribute] : node.attributes) adopt(attribute);
    if (!is_own_op(node)) operations_.complete(graph, node);
  }

  void adopt(Attribute& attribute) {
    if (auto* list = std::get_if<Attribute::List>(&attribute.value)) {
      for (Attribute& item : *list) adopt(item);
    }
    auto* function = std::get_if<FunctionRef>(&attribute.value);
    if (!function || !function->body) return;
    std::shared_ptr<Graph>& copy = copies_[function->body];
    if (!copy) pending_.push_back((copy = std::make_shared<Graph>(*function->body)).get());
    function->body = copy;
  }

  const Operations& operations_;
  std::map<std::shared_ptr<const Graph>, std::shared_ptr<Graph>> copies_;
  std::vector<Graph*> pending_;
};

/// Completes and infers all nodes. Gives the doubt of each.
std::vector<Origin> infer_nodes(Walk& walk, Graph& graph, std::vector<Need> needs,
                                bool is_restored = false) {
  Library library(walk.operations);
  for (Node& node : graph.nodes) library.complete(graph, node);
  for (Need& need : needs) need = std::max(need, Need::Maybe);
  const Evaluation evaluation = evaluate_without_session(walk, graph, needs, is_restored);
  std::vector<Origin> doubts;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    graph.nodes[id].outputs = evaluation.outputs(id);
    doubts.push_back(evaluation.doubt(id));
  }
  // The outputs of an op that we do not know are those that are read.
  const auto provide = [&](Endpoint endpoint) {
    Node& node = graph.nodes[endpoint.node];
    if (walk.operations.spec(graph, node.op) || endpoint.index < node.outputs.size()) return;
    node.outputs.resize(std::min(endpoint.index + 1, kMaxOutputs),
                        doubtful_tensor(doubts[endpoint.node]));
  };
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    provide({id, 0});
    for (const Input& input : graph.nodes[id].inputs) provide(input.source);
    for (Tensor& output : graph.nodes[id].outputs) {
      if (is_dead(output)) output.state = Tensor::State::Live;
    }
  }
  return doubts;
}

/// What a server runs: the signatures. Training and saving code that an export carries along is
/// held only to what would stop its import. With no signature, any node may be asked for.
std::vector<Need> needs_of(const Operations& operations, const MetaGraph& meta_graph) {
  const Graph& graph = *meta_graph.graph;
  std::vector<Plan::Root> roots;
  for (const auto& [key, signature] : meta_graph.signatures) {
    for (const Port& port : signature.outputs) roots.push_back({port.endpoint.node});
  }
  if (roots.empty()) return std::vector(graph.nodes.size(), Need::Value);
  return Plan(operations, graph, roots, [](Endpoint) { return false; }).needs;
}

Feed string_feed(const std::string& name, const Text& text) {
  return {Reference::to(Text{name}),
          {.dtype = {DType::String},
           .shape = Shape::scalar(),
           .elements = std::make_shared<const Elements>(Elements{.strings = {text}})}};
}

}  // namespace

Graph Engine::infer(const Graph& loaded) const {
  Graph graph = loaded;
  Walk walk = {operations_, Walk::Mode::Load};
  infer_nodes(walk, graph, std::vector(graph.nodes.size(), Need::Maybe));
  return graph;
}

const MetaGraph* Engine::choose(const sites::TagChoice& choice, Findings& findings) const {
  if (check(choice, findings)) return nullptr;
  const std::vector<MetaGraph>& all = choice.model.meta_graphs;
  std::set<std::string> wanted;
  for (const Text& tag : choice.tags) {
    // With one graph, a load that succeeds has chosen it.
    if (!tag.value) return all.size() == 1 ? &all.front() : nullptr;
    wanted.insert(*tag.value);
  }
  const auto found = llvm::find_if(all, [&](const MetaGraph& graph) {
    return std::set(graph.tags.begin(), graph.tags.end()) == wanted;
  });
  return found == all.end() ? nullptr : &*found;
}

void Engine::load_variables(Session& session, const Location& at, Storage& storage,
                            Findings& findings) const {
  const MetaGraph& meta_graph = *session.meta_graph;
  // The file names its own nodes, and which assets it feeds where is not worth a doubt.
  Run load = {.at = at, .feeds = {Feed()}, .order_unknown = true};
  if (meta_graph.saver) {
    // Variables that are not in the tree may be there when the program runs.
    const std::string& prefix = meta_graph.variables_prefix;
    load.feeds.push_back(
        string_feed(meta_graph.saver->filename_tensor, prefix.empty() ? Text() : Text{prefix}));
    load.targets = {Reference::to(Text{meta_graph.saver->restore_op})};
    run(session, load, storage, findings);
  }
  if (!meta_graph.init_op.empty()) {
    load.feeds = {Feed()};
    load.targets = {Reference::to(Text{meta_graph.init_op})};
    run(session, load, storage, findings);
  }
}

std::vector<std::shared_ptr<const Graph>> Engine::check_model(
    const Model& model, Storage& storage, Findings& findings,
    std::vector<CoveredSite>& sites) const {
  llvm::append_range(findings, model.findings);
  std::vector<std::shared_ptr<const Graph>> graphs;
  for (const MetaGraph& meta_graph : model.meta_graphs) {
    const auto graph = std::make_shared<Graph>(*meta_graph.graph);
    graphs.push_back(graph);
    Walk walk = {operations_, Walk::Mode::Import};
    const std::vector<Origin> doubts =
        infer_nodes(walk, *graph, needs_of(operations_, meta_graph), meta_graph.saver.has_value());
    for (Walk::Fault& fault : walk.faults) findings.push_back(std::move(fault.finding));

    for (NodeId id = 0; id < graph->nodes.size(); ++id) {
      const Node& node = graph->nodes[id];
      if (is_own_op(node)) continue;
      for (const Input& input : node.inputs) {
        const Node& source = graph->nodes[input.source.node];
        const bool is_spoiled = walk.fails && source.outputs.empty();
        if (input.source.index < source.outputs.size() || is_spoiled) continue;
        if (!doubts[input.source.node]) {
          check(sites::DanglingInput{node, source, input.source.index}, findings);
        }
      }
      const Origin& doubt = doubts[id];
      sites.push_back({.at = node.at,
                       .what = node.op,
                       .reached = true,
                       .checked = !doubt,
                       .reason = doubt ? Note{doubt->at, doubt->subject} : Note()});
    }

    if (walk.fails || meta_graph.variables_prefix.empty()) continue;
    Session session = {.graph = graph, .meta_graph = std::make_shared<const MetaGraph>(meta_graph)};
    load_variables(session, Location::in(std::string(graph->at.path())), storage, findings);
  }
  return graphs;
}

}  // namespace graphlint::graph
