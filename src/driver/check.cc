#include "driver/check.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <tuple>

#include "driver/baseline.h"
#include "driver/faults.h"
#include "driver/files.h"
#include "driver/fixes.h"
#include "driver/locator.h"
#include "driver/models.h"
#include "driver/nolint.h"
#include "driver/project.h"
#include "graph/engine.h"
#include "graphlint/format.h"
#include "ir/print.h"
#include "rules/all.h"

namespace graphlint::driver {
namespace {

/// What the options and the configs say about the files.
class Workspace {
 public:
  Workspace(const Options& options, std::vector<RuleSetting> checks)
      : options_(options),
        working_folder_(real_path(".")),
        configs_(working_folder_, std::move(checks)),
        walker_(configs_, exclude_patterns()) {
    if (!options.config.empty()) configs_.use_only(options.config);
  }

  llvm::Expected<std::vector<Project>> projects() {
    const Selection selection{options_.paths, working_folder_, options_.force_exclude,
                              options_.parsing.buffer ? options_.parsing.buffer->path : ""};
    llvm::Expected<std::vector<Project>> found = find_projects(selection, walker_, roots_);
    if (!found) return found;
    // So that a bad config stops the check before it starts, and whether or not there is a finding.
    for (const Project& project : *found) {
      configs_.of_folder(project.root);
      for (const std::string& path : project.wanted.sources) configs_.of_file(path);
      for (const std::string& path : project.named_models) configs_.of_file(path);
    }
    if (llvm::Error error = configs_.take_error()) return error;
    return found;
  }

  parsing::Request request(const Project& project) {
    parsing::Request request = options_.parsing;
    request.root = project.root;
    llvm::append_range(request.sources, project.all.sources);
    llvm::append_range(request.headers, project.all.headers);
    if (project.wanted.sources != project.all.sources ||
        project.wanted.headers != project.all.headers) {
      llvm::append_range(request.wanted, project.wanted.sources);
      llvm::append_range(request.wanted, project.wanted.headers);
    }
    request.extra_flags = resolve_flags(std::move(request.extra_flags), working_folder_);
    request.flags_for = [this](const std::string& path) { return configs_.of_file(path).flags; };
    return request;
  }

  Configs& configs() { return configs_; }
  Roots& roots() { return roots_; }
  Walker& walker() { return walker_; }

 private:
  PathPatterns exclude_patterns() const {
    PathPatterns patterns;
    for (const llvm::StringRef pattern : options_.exclude) {
      // A bare name means the same in any folder, also outside the working one.
      const bool is_bare = !pattern.rtrim('/').contains('/');
      patterns.add(is_bare ? pattern.str() : resolve(working_folder_, pattern));
    }
    return patterns;
  }

  const Options& options_;
  std::string working_folder_;
  Configs configs_;
  Walker walker_;
  Roots roots_;
};

/// Checks one project, and adds what it finds to an Outcome.
class ProjectCheck {
 public:
  ProjectCheck(const Project& project, const Options& options, Workspace& workspace,
               const graph::Engine& engine, report::Sources& sources, Outcome& outcome)
      : project_(project),
        options_(options),
        workspace_(workspace),
        engine_(engine),
        sources_(sources),
        outcome_(outcome),
        report_(outcome.report) {}

  llvm::Error run() {
    llvm::append_range(report_.skipped, project_.wanted.unreadable);
    llvm::Expected<std::vector<ir::Unit>> units = parse();
    if (!units) return units.takeError();
    if (options_.dump_ir) {
      for (const ir::Unit& unit : *units) {
        if (is_wanted(unit.source)) outcome_.ir += ir::print(unit);
      }
      return llvm::Error::success();
    }
    if (!units->empty()) analyze(ir::Program(std::move(*units)));
    check_model_files();
    settle();
    return llvm::Error::success();
  }

 private:
  /// Whether the user asked about `path`. What a build captured is wanted whole.
  bool is_wanted(std::string_view path) const {
    const std::string key(path);
    return !project_.captured.empty() || project_.wanted.sources.contains(key) ||
           project_.wanted.headers.contains(key) || included_.contains(key);
  }

  /// A source is checked with the code that it includes; an editor shows one file alone.
  void want_included_files(const ir::Program& program) {
    if (options_.parsing.buffer) return;
    for (const ir::Unit& unit : program.units()) {
      if (!project_.wanted.sources.contains(unit.source)) continue;
      for (const ir::Function& function : unit.functions) included_.emplace(function.at.path());
    }
    std::erase_if(included_, [&](const std::string& path) {
      return workspace_.walker().ignores(path, project_.root);
    });
  }

  bool is_wanted(const Finding& finding) const {
    const bool is_in_model = kind_of(finding.at.path()) == FileKind::Other;
    return is_wanted(finding.at.path()) || (is_in_model && !has_context()) ||
           llvm::any_of(finding.notes, [&](const Note& note) { return is_wanted(note.at.path()); });
  }

  bool has_context() const { return project_.wanted.sources.size() != project_.all.sources.size(); }

  llvm::Expected<std::vector<ir::Unit>> parse() {
    parsing::Parsed parsed;
    if (!project_.wanted.sources.empty() || !project_.wanted.headers.empty()) {
      if (llvm::Error error =
              parsing::parse_project(workspace_.request(project_)).moveInto(parsed)) {
        return error;
      }
      outcome_.parsing_log.push_back(
          graphlint::format("Sources: parsed {}, cached {}, skipped {}. Compilation database: {}.",
                            parsed.units.size() - parsed.cached, parsed.cached, parsed.skipped,
                            parsed.database.empty() ? "none" : sources_.shown(parsed.database)));
    }
    report_.buffer_errors = parsed.buffer_errors;
    for (const parsing::Failure& failure : parsed.failures) {
      (is_wanted(failure.source) ? report_.failures : report_.skipped)
          .push_back({Location::in(failure.source), failure.cause});
    }
    // Headers count as files only where they stand in for sources.
    llvm::append_range(report_.files, project_.wanted.sources.empty() ? project_.wanted.headers
                                                                      : project_.wanted.sources);
    for (const std::string& path : project_.captured) {
      llvm::Expected<ir::Unit> unit = parsing::load_unit(path);
      if (!unit) return unit.takeError();
      report_.files.push_back(unit->source);
      parsed.units.push_back(std::move(*unit));
    }
    return std::move(parsed.units);
  }

  void analyze(const ir::Program& program) {
    const Locator locator(program, project_.root, workspace_.roots(), workspace_.configs(),
                          sources_);
    api::Analysis analysis;
    run_on_deep_stack([&] { analysis = api::analyze(program, engine_, locator); });

    want_included_files(program);
    findings_ = std::move(analysis.findings);
    std::erase_if(findings_, [&](const Finding& finding) { return !is_wanted(finding); });
    for (CoveredSite& site : analysis.coverage.sites) {
      if (is_wanted(site.at.path())) sites_.push_back(std::move(site));
    }
    for (UnboundModel& model : analysis.coverage.unbound_models) {
      is_whole_ = false;
      if (is_wanted(model.at.path())) report_.coverage.unbound_models.push_back(std::move(model));
    }
    for (const ir::Unit& unit : program.units()) {
      if (unit.errors == 0 && unit.missing_headers.empty()) continue;
      is_whole_ = false;
      if (!is_wanted(unit.source)) continue;
      report_.incomplete.push_back({unit.source, unit.missing_headers, unit.errors});
    }
    if (options_.keep_graphs) keep_graphs(analysis.graphs);
  }

  void keep_graphs(const std::vector<std::shared_ptr<const Graph>>& graphs) {
    // A graph may be started in one file, built in a second and run in a third, so the ones that
    // no wanted file has a hand in are left out only where some other is known to be meant.
    const auto is_built_here = [&](const std::shared_ptr<const Graph>& graph) {
      return is_wanted(graph->at.path()) || llvm::any_of(graph->nodes, [&](const Node& node) {
               return is_wanted(node.at.path());
             });
    };
    const bool is_selective = has_context() && llvm::any_of(graphs, is_built_here);
    for (const std::shared_ptr<const Graph>& graph : graphs) {
      if (graph->nodes.empty() || (is_selective && !is_built_here(graph))) continue;
      outcome_.graphs.push_back({{.graph = graph}, std::string(graph->at.path())});
    }
  }

  void check_model_files() {
    std::vector<ModelCheck> models;
    for (const std::string& path : project_.named_models) models.push_back({path, true});
    for (const std::string& path : project_.wanted.models) {
      if (!project_.named_models.contains(path)) models.push_back({path, false});
    }
    check_models(models, engine_, options_.parsing.jobs, options_.keep_graphs);

    std::vector<Finding> of_models;
    for (ModelCheck& model : models) {
      if (model.failure) {
        (model.is_named ? report_.failures : report_.skipped).push_back(*model.failure);
      } else if (model.is_model) {
        report_.files.push_back(model.path);
      }
      llvm::append_range(of_models, model.findings);
      // The thousands of nodes of a model that merely lies in the tree would drown the code's ops.
      if (model.is_named || project_.wanted.sources.empty()) {
        llvm::move(model.sites, std::back_inserter(sites_));
      }
      llvm::move(model.graphs, std::back_inserter(outcome_.graphs));
    }
    drop_repeated(of_models, findings_);
    llvm::append_range(findings_, of_models);
  }

  /// Applies the comments and the configs to the findings, and gives the report what is left.
  void settle() {
    Nolints nolints(sources_);
    for (Finding& finding : findings_) add_result(std::move(finding), nolints);

    std::map<std::string_view, std::vector<const CoveredSite*>> sites_by_file;
    for (const CoveredSite& site : sites_) sites_by_file[site.at.path()].push_back(&site);
    for (const auto& [path, sites] : sites_by_file) {
      if (!is_wanted(path)) continue;
      for (Finding& finding : nolints.unused(std::string(path), workspace_.configs().of_file(path),
                                             sites, is_whole_)) {
        add_result(std::move(finding), nolints);
      }
    }
    llvm::move(sites_, std::back_inserter(report_.coverage.sites));
  }

  void add_result(Finding finding, Nolints& nolints) {
    const Level level = workspace_.configs().of_file(finding.at.path()).level(finding.rule);
    if (level == Level::Off) return;
    if (nolints.silence(finding)) {
      ++report_.silenced;
      return;
    }
    if (level != Level::AsFound) {
      finding.severity = level == Level::Error ? Severity::Error : Severity::Warning;
    }
    report::Result& result = report_.results.emplace_back(report::Result{std::move(finding)});
    const std::string& marked = workspace_.roots().steady(parent_of(result.at.path()));
    result.project_file =
        report::relative_path(result.at.path(), marked.empty() ? project_.root : marked);
    if (result.at.line != 0)
      result.statement = sources_.file(result.at.path()).statement(result.at);
  }

  const Project& project_;
  const Options& options_;
  Workspace& workspace_;
  const graph::Engine& engine_;
  report::Sources& sources_;
  Outcome& outcome_;
  report::Report& report_;
  std::set<std::string> included_;
  std::vector<Finding> findings_;
  std::vector<CoveredSite> sites_;
  /// Every source compiled, and every model was found.
  bool is_whole_ = true;
};

/// Projects may overlap, where one lies within another, so what is repeated goes as well.
void put_in_order(report::Report& report) {
  const auto key = [](const Finding& finding) {
    return std::tie(finding.at, finding.rule, finding.owner, finding.message);
  };
  llvm::stable_sort(report.results,
                    [&](const Finding& a, const Finding& b) { return key(a) < key(b); });
  report.results.erase(
      llvm::unique(report.results,
                   [&](const Finding& a, const Finding& b) { return key(a) == key(b); }),
      report.results.end());
  llvm::sort(report.files);
  report.files.erase(llvm::unique(report.files), report.files.end());
  const auto by_place = [](const auto& a, const auto& b) { return a.at < b.at; };
  llvm::stable_sort(report.coverage.sites, by_place);
  llvm::stable_sort(report.coverage.unbound_models, by_place);
}

llvm::Error nothing_to_check(const Options& options, const report::Report& report,
                             report::Sources& sources) {
  if (report.skipped.empty()) {
    return file_error(llvm::join(options.paths, ", "), "holds no C or C++ source and no model");
  }
  const Note& first = report.skipped.front();
  return file_error(to_string(sources.place(first.at)),
                    first.message + "; there is no other source or model to check");
}

}  // namespace

llvm::Expected<Outcome> check(const Options& options, report::Sources& sources) {
  llvm::Expected<std::vector<RuleSetting>> checks = parse_checks(options.checks);
  if (!checks) return checks.takeError();
  llvm::Expected<Baseline> baseline =
      options.baseline.empty() ? Baseline() : Baseline::read(options.baseline);
  if (!baseline) return baseline.takeError();
  Workspace workspace(options, std::move(*checks));
  llvm::Expected<std::vector<Project>> projects = workspace.projects();
  if (!projects) return projects.takeError();
  if (const auto& buffer = options.parsing.buffer) sources.overlay(buffer->path, buffer->text);

  const graph::Engine engine(rules::all_rules(), rules::all_shape_functions());
  Outcome outcome;
  for (const Project& project : *projects) {
    if (llvm::Error error =
            ProjectCheck(project, options, workspace, engine, sources, outcome).run()) {
      return error;
    }
  }
  if (llvm::Error error = workspace.configs().take_error()) return error;
  report::Report& report = outcome.report;
  // With no project at all, every named file was excluded, as the user asked.
  if (!projects->empty() && report.files.empty() && report.failures.empty()) {
    return nothing_to_check(options, report, sources);
  }
  put_in_order(report);
  set_fingerprints(report.results);
  baseline->apply(report);
  keep_sound_fixes(report.results, sources);
  return outcome;
}

llvm::Error capture(const Options& options, const std::string& output, const std::string& depfile) {
  const std::string& source = options.paths.front();
  Workspace workspace(options, {});
  llvm::Expected<std::vector<Project>> projects = workspace.projects();
  if (!projects) return projects.takeError();
  const FileKind kind = kind_of(source);
  if (projects->empty() || (kind != FileKind::Source && kind != FileKind::Header)) {
    return file_error(source, "is not a C or C++ source");
  }
  return parsing::capture_file(workspace.request(projects->front()), real_path(source), output,
                               depfile);
}

}  // namespace graphlint::driver
