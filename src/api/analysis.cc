#include "api/analysis.h"

#include <algorithm>
#include <set>

#include "api/models.h"

namespace graphlint::api {
namespace {

// Each is a whole run of the program. More versions of one file than this are a folder of drafts.
constexpr size_t kMaxRivals = 4;

bool is_of_a_graph_library(std::string_view name) {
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
        survey_(program, is_of_a_graph_library) {}

  /// Runs each `main`, and then each function that nothing called.
  Findings run_pass() {
    world_.start_pass();
    findings_.clear();
    visited_.clear();
    for (const ir::Unit& unit : program_.units()) enter_sites(world_, unit);
    for (const ir::Linked<ir::Function>& entry : survey_.entries()) {
      if (visited_.contains({entry->key, entry->at})) continue;
      const Machine::Outcome outcome = run(entry, {program_, survey_, library_});
      accept(outcome);
      if (entry->name == "main") run_with_each_rival(entry, outcome.rivals);
      if (outcome.reads_flags && world_.has_unreached_sites()) run_with_any_flags(entry);
    }
    return std::move(findings_);
  }

 private:
  Machine::Outcome run(ir::Linked<ir::Function> entry, const Machine::Context& context) {
    Machine::Outcome outcome = Machine(context, entry).run();
    const Findings held = world_.finish_entry(!context.flags_are_inputs);
    // A graph that a unit test builds and does not run is a specimen, whose kernels never start.
    if (!entry->name.ends_with("::TestBody")) {
      outcome.findings.insert(outcome.findings.end(), held.begin(), held.end());
    }
    return outcome;
  }

  void accept(const Machine::Outcome& outcome) {
    findings_.insert(findings_.end(), outcome.findings.begin(), outcome.findings.end());
    for (const ir::Function* function : outcome.visited) {
      visited_.emplace(function->key, function->at);
      if (outcome.gave_up) world_.explain_unreached(function->body.at, outcome.gave_up);
    }
  }

  /// Where the program may be linked with any of several files, what all of them show is proved.
  void run_with_each_rival(ir::Linked<ir::Function> entry,
                           const std::vector<const ir::Unit*>& rivals) {
    if (rivals.size() < 2 || rivals.size() > kMaxRivals) return;
    World::Account before = world_.account();
    std::vector<Machine::Outcome> outcomes;
    for (const ir::Unit* rival : rivals) {
      outcomes.push_back(run(entry, {program_, survey_, library_, false, rival}));
      if (!std::ranges::is_permutation(outcomes.back().findings, outcomes.front().findings, {},
                                       &Finding::message, &Finding::message)) {
        return world_.restore(std::move(before));
      }
    }
    for (const Machine::Outcome& outcome : outcomes) accept(outcome);
  }

  /// A second look at the same code is for the arms that the flags' defaults skipped.
  void run_with_any_flags(ir::Linked<ir::Function> entry) {
    Machine::Outcome outcome = run(entry, {program_, survey_, library_, true});
    std::erase_if(outcome.findings, [&](const Finding& finding) {
      return std::ranges::count(findings_, finding.at, &Finding::at) > 0;
    });
    accept(outcome);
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
  return {merge_by_cause(std::move(findings)), world.coverage(), world.account().graphs};
}

}  // namespace graphlint::api
