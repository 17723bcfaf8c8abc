#include "fuzz/models.h"

#include <llvm/Support/raw_ostream.h>

#include "driver/models.h"
#include "fuzz/target.h"

namespace graphlint::fuzz {
namespace {

void show(const driver::ModelCheck& check) {
  std::vector<report::Result> results;
  for (const Finding& finding : check.findings) results.push_back({finding});
  std::ranges::stable_sort(results, {}, &report::Result::at);
  report::Sources sources("/");
  const report::Output output{llvm::nulls(), sources};
  for (const auto write :
       {report::write_graph_text, report::write_graph_json, report::write_graph_dot}) {
    llvm::cantFail(write({check.graphs, results}, output));
  }
  const report::Report report{.results = std::move(results)};
  report::write_text(report, output);
  report::write_json(report, output);
}

/// Feeds every input what it declares, and asks for everything.
void run(const std::shared_ptr<const Graph>& graph) {
  graph::Run run{.at = Location::in("/main.cc", 1, 1)};
  for (const Port& port : report::graph_inputs(*graph)) {
    run.feeds.push_back({graph::Reference::to(Text{port.name}), report::port_tensor(*graph, port)});
  }
  for (const Port& port : report::graph_outputs(*graph)) {
    run.fetches.push_back({graph::Reference::to(Text{port.name})});
  }
  for (const Node& node : graph->nodes) {
    if (node.outputs.empty()) run.targets.push_back(graph::Reference::to(Text{node.name}));
  }
  graph::Session session{.graph = graph};
  graph::Storage storage;
  Findings findings;
  engine().run(session, run, storage, findings);
}

}  // namespace

bool use_model(const std::string& path) {
  std::vector<driver::ModelCheck> checks = {{.path = path, .is_named = true}};
  driver::check_models(checks, engine(), /*jobs=*/1, /*keep_graphs=*/true);
  const driver::ModelCheck& check = checks.front();
  if (check.failure) {
    require(check.failure->at.path() == path && !check.failure->message.empty(),
            "the error does not name the file and the cause");
    return false;
  }
  show(check);
  for (const report::ShownGraph& shown : check.graphs) run(shown.graph);
  return true;
}

}  // namespace graphlint::fuzz
