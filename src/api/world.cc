#include "api/world.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "api/workshop.h"
#include "formats/read.h"
#include "graph/catalog.h"
#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::api {
namespace {

using formats::ReadError;

constexpr std::string_view kOps = "tensorflow::ops::";

}  // namespace

struct World::File {
  std::shared_ptr<const Model> model;
  std::optional<ReadError> error;
};

World::World(const graph::Engine& engine, const ModelLocator& locator)
    : engine(engine), locator_(locator) {
  storage.read = [this](const std::string& prefix, const Location& at) {
    return read_checkpoint(prefix, at);
  };
}

void World::report(const interp::Call& call, Findings findings) {
  if (!findings.empty()) call.machine.report(std::move(findings));
}

std::optional<std::string> World::locate(const std::string& path, const Location& at,
                                         std::string_view suffix) const {
  if (path.empty()) return std::nullopt;
  for (const std::string& folder : locator_.search_folders(at)) {
    llvm::SmallString<256> whole(path);
    llvm::sys::path::make_absolute(folder, whole);
    llvm::sys::path::remove_dots(whole);
    if (llvm::sys::fs::exists(whole + suffix)) return std::string(whole);
  }
  return std::nullopt;
}

void World::note_written(const std::string& path) {
  is_stale_ |= written_paths_.insert(path).second && read_paths_.contains(path);
}

const World::File& World::read(const std::string& path, std::optional<FileFormat> format) {
  std::shared_ptr<const File>& cached = files_[{path, format}];
  if (cached) return *cached;
  File file;
  llvm::Expected<Model> model =
      format ? formats::read_model(path, *format) : formats::read_model(path);
  if (model) {
    for (MetaGraph& meta_graph : model->meta_graphs) {
      meta_graph.graph = std::make_shared<const Graph>(engine.infer(*meta_graph.graph));
    }
    file.model = std::make_shared<const Model>(std::move(*model));
  } else {
    file.error = ReadError::take(model.takeError());
  }
  cached = std::make_shared<const File>(std::move(file));
  return *cached;
}

Loaded World::load(const interp::Call& call, const Text& path, FileFormat format) {
  const File* file = nullptr;
  if (path.value && !written_paths_.contains(*path.value)) {
    read_paths_.insert(*path.value);
    if (const auto found = locate(*path.value, call.at())) file = &read(*found, format);
  }
  const auto is_absent = [&] {
    return !file || (file->error && file->error->kind == ReadError::Kind::Missing);
  };
  const std::optional<std::string> binding =
      is_absent() ? locator_.binding(call.at()) : std::nullopt;
  if (binding) file = &read(*binding, std::nullopt);

  Loaded loaded;
  if (file && file->model) {
    account_.loads[call.at()] = std::nullopt;
    loaded.model = file->model;
    loaded.findings = file->model->findings;
    for (const MetaGraph& meta_graph : file->model->meta_graphs) {
      if (!std::count(account_.graphs.begin(), account_.graphs.end(), meta_graph.graph)) {
        account_.graphs.push_back(meta_graph.graph);
      }
    }
    return loaded;
  }
  if (is_absent() && !binding) {
    account_.loads.try_emplace(call.at(), UnboundModel{call.at(), path.value.value_or("")});
    loaded.doubt = Origin::doubt(
        call.at(), "the model was not found; name it above this line: // graphlint: model=PATH");
    return loaded;
  }
  const ReadError& error = *file->error;
  loaded.doubt =
      Origin::doubt(call.at(), graphlint::format("'{}' {}", error.at.path(), error.cause));
  if (!binding && error.kind != ReadError::Kind::Unsupported) {
    engine.check(sites::FailedLoad{call.at(), std::string(call.method()), path, error.cause,
                                   error.at, format, error.actual},
                 loaded.findings);
  }
  return loaded;
}

std::shared_ptr<const Checkpoint> World::read_checkpoint(const std::string& prefix,
                                                         const Location& at) {
  const std::optional<std::string> found = locate(prefix, at, ".index");
  if (!found) return nullptr;
  const auto [cached, is_new] = checkpoints_.try_emplace(*found);
  if (is_new) {
    if (llvm::Expected<Checkpoint> checkpoint = formats::read_checkpoint(*found)) {
      cached->second = std::make_shared<const Checkpoint>(std::move(*checkpoint));
    } else {
      llvm::consumeError(checkpoint.takeError());
    }
  }
  return cached->second;
}

void World::add_run_functions(interp::Library::Names names) {
  run_functions_.insert(names.begin(), names.end());
}

void World::add_op_functions(interp::Library::Names names) {
  op_functions_.insert(names.begin(), names.end());
}

void World::enter_site(const ir::Node& node, bool has_scopes) {
  const auto enter = [&](const Location& at, CoveredSite::Kind kind, std::string_view what) {
    CoveredSite& site = account_.sites[at];
    site = {kind, at, std::string(what)};
    if (node.op == ir::Op::Unknown) site.reason = {node.at, node.text};
  };
  if (node.op == ir::Op::Unknown) {
    for (const ir::Node& name : node.operands) {
      if (name.op != ir::Op::String) continue;
      const Location& at = name.at ? name.at : node.at;
      if (name.text == "Run" || run_functions_.contains(name.text)) {
        enter(at, CoveredSite::Kind::Run, "Run");
      } else if (has_scopes && graph::Catalog::tensorflow().wrapper(name.text)) {
        enter(at, CoveredSite::Kind::Op, name.text);
      }
    }
    return;
  }
  if (!node.callee || node.op == ir::Op::Function) return;
  const std::string& name = node.callee->name;
  const std::string_view last = std::string_view(name).substr(name.rfind(':') + 1);
  if (name == "tensorflow::ops::GradOpRegistry::Register" && node.operands.size() > 1) {
    const ir::Node* op = &node.operands[1];
    while (op->op != ir::Op::String && !op->operands.empty()) op = &op->operands.front();
    registered_gradients.push_back(op->text);
  }
  if (run_functions_.contains(name)) enter(node.at, CoveredSite::Kind::Run, "Run");
  const bool is_op_class = node.op == ir::Op::Construct && node.callee->key.empty() &&
                           name.starts_with(kOps) && last != "Attrs";
  if (is_op_class || op_functions_.contains(name)) enter(node.at, CoveredSite::Kind::Op, last);
}

void World::reach(const interp::Call& call, const Location& at, const Origin& doubt) {
  const auto found = account_.sites.find(at);
  if (found == account_.sites.end()) return;
  CoveredSite& site = found->second;
  const Origin why = doubt ? doubt.first_doubt() : call.machine.distrust();
  site.checked |= !why;
  if (site.checked) site.reason = {};
  if (!site.checked && !site.reached) site.reason = {why->at, why->subject};
  site.reached = true;
}

void World::explain_unreached(const Location& within, const Origin& reason) {
  for (auto site = account_.sites.lower_bound({within.file}); site != account_.sites.end();
       ++site) {
    if (site->first.path() != within.path()) break;
    if (!site->second.reached && !site->second.reason.at && within.contains(site->first)) {
      site->second.reason = {reason->at, reason->subject};
    }
  }
}

bool World::has_unreached_sites() const {
  return std::any_of(account_.sites.begin(), account_.sites.end(),
                     [](const auto& site) { return !site.second.reached; });
}

Coverage World::coverage() const {
  Coverage coverage;
  for (const auto& [at, site] : account_.sites) {
    CoveredSite& added = coverage.sites.emplace_back(site);
    if (!site.reached && !site.reason.at) {
      added.reason = {at, "no path that graphlint followed leads here"};
    }
  }
  for (const auto& [at, unbound] : account_.loads) {
    if (unbound) coverage.unbound_models.push_back(*unbound);
  }
  return coverage;
}

std::shared_ptr<Workshop> World::new_workshop(const interp::Call& call) {
  return workshops_.emplace_back(std::make_shared<Workshop>(*this, call, workshops_.size()));
}

std::shared_ptr<Workshop> World::stray_workshop(const interp::Call& call, const Origin& why) {
  if (!stray_) {
    stray_ = new_workshop(call);
    stray_->open(why);
  }
  return stray_;
}

interp::Condition World::all_graphs_are_sound(interp::Machine& machine) const {
  interp::Condition all = interp::kAlways;
  for (const auto& workshop : workshops_) all = machine.logic().both(all, workshop->is_sound());
  return all;
}

Findings World::finish_entry(bool keeps_graphs) {
  Findings findings;
  std::set<Location> shown;
  for (const std::shared_ptr<Workshop>& workshop : workshops_) {
    if (workshop->holds_unjudged_faults()) engine.report_held_faults(*workshop->graph(), findings);
    const Graph& graph = *workshop->graph();
    if (keeps_graphs && !graph.nodes.empty() && shown.insert(graph.at).second) {
      account_.graphs.push_back(workshop->graph());
    }
  }
  workshops_.clear();
  stray_ = nullptr;
  buffers.clear();
  spent = {};
  return findings;
}

void World::start_pass() {
  storage.stale = storage.consulted = is_stale_ = false;
  account_.graphs.clear();
  account_.loads.clear();
}

}  // namespace graphlint::api
