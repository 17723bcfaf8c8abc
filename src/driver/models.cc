#include "driver/models.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/ThreadPool.h>

#include <set>

#include "driver/files.h"
#include "formats/read.h"
#include "graph/engine.h"

namespace graphlint::driver {
namespace {

/// The prefix of the checkpoint that `path` names, if it names one.
llvm::Expected<std::optional<std::string>> checkpoint_prefix(llvm::StringRef path) {
  if (!exists(path) || path.consume_back(".index")) return path.str();
  if (!path.ends_with("/checkpoint")) return std::nullopt;
  return formats::read_checkpoint_state(path);
}

/// A checkpoint has nothing to check but that it can be read. It is shown as its variables.
llvm::Error check_checkpoint(ModelCheck& check, const std::string& prefix) {
  llvm::Expected<Checkpoint> checkpoint = formats::read_checkpoint(prefix);
  if (!checkpoint) return checkpoint.takeError();
  Graph graph{.at = Location::in(prefix)};
  for (const auto& [key, tensor] : checkpoint->tensors) {
    graph.nodes.push_back({.name = key, .op = "Variable", .at = graph.at, .outputs = {tensor}});
  }
  check.graphs.push_back({{.graph = std::make_shared<Graph>(std::move(graph))}, check.path, true});
  return llvm::Error::success();
}

llvm::Error check_file(ModelCheck& check, const graph::Engine& engine) {
  llvm::Expected<std::optional<std::string>> prefix = checkpoint_prefix(check.path);
  if (!prefix) return prefix.takeError();
  if (*prefix) return check_checkpoint(check, **prefix);

  llvm::Expected<Model> model = formats::read_model(check.path);
  if (!model) return model.takeError();
  graph::Storage storage;
  storage.read = [](const std::string& prefix, const Location&) {
    std::optional<Checkpoint> saved;
    if (prefix.starts_with('/')) saved = llvm::expectedToOptional(formats::read_checkpoint(prefix));
    return saved ? std::make_shared<const Checkpoint>(std::move(*saved)) : nullptr;
  };
  const auto inferred = engine.check_model(*model, storage, check.findings, check.sites);
  check.findings = merge_by_cause(std::move(check.findings));
  for (auto [meta_graph, graph] : llvm::zip(model->meta_graphs, inferred)) {
    meta_graph.graph = graph;
    check.graphs.push_back({std::move(meta_graph), check.path, true});
  }
  return llvm::Error::success();
}

void check_one(ModelCheck& check, const graph::Engine& engine, bool keep_graphs) {
  check.is_model = check.is_named || formats::recognise(check.path);
  if (!check.is_model) return;
  if (llvm::Error error = check_file(check, engine)) {
    formats::ReadError read_error = formats::ReadError::take(std::move(error));
    check.failure = {std::move(read_error.at), std::move(read_error.cause)};
  }
  if (!keep_graphs) check.graphs.clear();
}

}  // namespace

void check_models(std::vector<ModelCheck>& models, const graph::Engine& engine, unsigned jobs,
                  bool keep_graphs) {
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(jobs));
  for (ModelCheck& model : models) pool.async([&] { check_one(model, engine, keep_graphs); });
}

void drop_repeated(std::vector<Finding>& of_models, const std::vector<Finding>& of_code) {
  std::multimap<Location, const Finding*> by_place;
  for (const Finding& finding : of_code) {
    by_place.emplace(finding.at, &finding);
    for (const Note& note : finding.notes) by_place.emplace(note.at, &finding);
  }
  std::erase_if(of_models, [&](const Finding& finding) {
    // All the nodes of a binary model share one place, so there the node's name must match too.
    const auto names_node = [&](llvm::StringRef text) {
      return text.contains("'" + finding.owner + "'");
    };
    const auto repeats = [&](const auto& entry) {
      const Finding& other = *entry.second;
      return other.rule == finding.rule &&
             (finding.at.line != 0 || other.owner == finding.owner ||
              other.message == finding.message || names_node(other.message) ||
              llvm::any_of(other.notes,
                           [&](const Note& note) { return names_node(note.message); }));
    };
    return llvm::any_of(llvm::make_range(by_place.equal_range(finding.at)), repeats);
  });
}

}  // namespace graphlint::driver
