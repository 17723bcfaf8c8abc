#include "api/analysis.h"

#include <algorithm>
#include <set>

#include "api/models.h"

namespace graphlint::api {
namespace {

bool uses_a_graph_library(const ir::Node& node) {
  if (!node.callee || !node.callee->key.empty()) return false;
  const std::string& name = node.callee->name;
  return name.starts_with("tensorflow::") || name.starts_with("TF_") || name.starts_with("Ort::") ||
         name.starts_with("cppflow::");
}

bool mentions_a_scope(const ir::Node& node) {
  const bool is_named =
      node.op == ir::Op::String &&
      (node.text == "NewRootScope" || node.text == "NewSubScope" || node.text == "WithOpName");
  return is_named || node.type->name == "tensorflow::Scope" ||
         std::any_of(node.operands.begin(), node.operands.end(), mentions_a_scope);
}

void enter_sites(World& world, const ir::Node& node, bool has_scopes) {
  world.enter_site(node, has_scopes);
  for (const ir::Node& operand : node.operands) enter_sites(world, operand, has_scopes);
}

void enter_sites(World& world, const ir::Unit& unit) {
  const bool has_scopes =
      std::any_of(unit.functions.begin(), unit.functions.end(),
                  [](const ir::Function& function) { return mentions_a_scope(function.body); });
  for (const ir::Function& function : unit.functions) enter_sites(world, function.body, has_scopes);
  for (const ir::Global& global : unit.globals) {
    for (const ir::Node& value : global.initializer) enter_sites(world, value, has_scopes);
  }
}

class Analyzer {
 public:
  Analyzer(const ir::Program& program, World& world)
      : program_(program),
        world_(world),
        library_(all_models(world)),
        survey_(program, uses_a_graph_library) {}

  /// Runs each `main`, and then each function that nothing called.
  Findings run_pass() {
    world_.start_pass();
    findings_.clear();
    visited_.clear();
    for (const ir::Unit& unit : program_.units()) enter_sites(world_, unit);
    for (const ir::Linked<ir::Function>& entry : survey_.entries()) {
      if (visited_.contains({entry->key, entry->at})) continue;
      if (run(entry, false) && world_.has_unreached_sites()) run(entry, true);
    }
    return std::move(findings_);
  }

 private:
  /// True if the entry point reads a command-line flag.
  bool run(ir::Linked<ir::Function> entry, bool flags_are_inputs) {
    const Machine::Context context{program_, survey_, library_, flags_are_inputs};
    Machine::Outcome outcome = Machine(context, entry).run();
    for (Finding& held : world_.finish_entry(!flags_are_inputs)) {
      outcome.findings.push_back(std::move(held));
    }
    // A second look at the same code is for the arms that the first one skipped.
    if (flags_are_inputs) {
      std::erase_if(outcome.findings, [&](const Finding& finding) {
        return std::any_of(findings_.begin(), findings_.end(),
                           [&](const Finding& known) { return known.at == finding.at; });
      });
    }
    std::move(outcome.findings.begin(), outcome.findings.end(), std::back_inserter(findings_));
    for (const ir::Function* function : outcome.visited) {
      visited_.emplace(function->key, function->at);
      if (outcome.gave_up) world_.explain_unreached(function->body.at, outcome.gave_up);
    }
    return outcome.reads_flags;
  }

  const ir::Program& program_;
  World& world_;
  const Library library_;
  const interp::Survey survey_;
  /// Each unit has its own copy of a function in a header.
  std::set<std::pair<std::string_view, Location>> visited_;
  Findings findings_;
};

}  // namespace

Analysis analyze(const ir::Program& program, const graph::Engine& engine,
                 const ModelLocator& locator) {
  World world(engine, locator);
  Analyzer analyzer(program, world);
  Findings findings = analyzer.run_pass();
  // One program may read what another, analysed later, writes.
  if (world.needs_another_pass()) findings = analyzer.run_pass();
  return {merge_by_cause(std::move(findings)), world.coverage(), world.graphs()};
}

}  // namespace graphlint::api
