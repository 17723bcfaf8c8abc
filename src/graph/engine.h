// Builds graphs, runs them abstractly, and hands the sites that it meets to the rules.
//
// The engine is const and shared among threads: all state is in objects that the caller owns.
// Every `findings` is appended to.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/operations.h"
#include "graph/session.h"
#include "graphlint/coverage.h"
#include "graphlint/rule.h"

namespace graphlint::graph {

/// On a node whose name is unknown, a string that the name is known to start with. Without it, no
/// name can be proved missing from the graph.
inline constexpr std::string_view kNameStemAttribute = "_stem";

/// Its origin holds the calls that led to the node, for a fault that only a Run finds.
inline constexpr std::string_view kTrailAttribute = "_trail";

/// A node whose inputs are named as a NodeDef names them: "x", "x:1", "^x".
struct NodeDef {
  Node node;
  std::vector<Text> inputs;
};

struct Gradients {
  /// One for each input.
  std::vector<Endpoint> endpoints;
  bool fails = false;
};

/// Whether any from the position `from` on is an error.
bool has_error(const Findings& findings, size_t from = 0);

class Engine {
 public:
  Engine(const Rules& rules, ShapeFunctions functions)
      : rules_(rules), operations_(rules, std::move(functions)) {}

  /// For the sites that the API layer makes. True if it found an error.
  template <typename Site>
  bool check(const Site& site, Findings& findings) const {
    const size_t before = findings.size();
    rules_.check(site, findings);
    return has_error(findings, before);
  }

  // Building. Set Node::from_source on what C++ builds.

  /// Fills in the node's attributes and outputs. Reports what fails as it is built, which poisons
  /// its outputs; what fails later is found again by the Run that meets it. The node gets at least
  /// as many outputs as it comes with, which is how to give some to an op outside the catalog.
  /// A builder that does not infer shapes refuses only a node that is malformed.
  NodeId add(Graph& graph, Node node, Findings& findings, bool infers_shapes = true) const;
  /// A literal operand. An empty name is one that we cannot tell.
  Endpoint add_constant(Graph& graph, Tensor value, std::string name, Location at) const;
  /// An Output that we lost track of: give `value` its doubt, or poison it after a fault.
  static Endpoint add_unknown(Graph& graph, Tensor value, Location at);
  static Endpoint add_either(Graph& graph, const std::vector<Endpoint>& choices, Location at);
  /// In any order. An input that names no node of these or of the graph is unknown.
  void add_all(Graph& graph, std::vector<NodeDef> nodes, Findings& findings) const;
  /// AddSymbolicGradients. The real one adds nodes that are named like ops, so a default name that
  /// is asked for afterwards has a suffix that we cannot tell. `registered_ops` are those that
  /// the program gives a gradient itself.
  Gradients add_gradients(Graph& graph, const std::vector<Endpoint>& outputs,
                          const std::vector<Endpoint>& inputs, const Location& at,
                          Findings& findings,
                          const std::vector<std::string>& registered_ops = {}) const;

  /// A file's graph with its outputs inferred. Its faults are left to the Runs that reach them.
  Graph infer(const Graph& loaded) const;
  /// Appends a graph that was built or inferred, as "prefix/name" if there is a prefix. Its node i
  /// becomes the result + i. Importing into an empty graph also takes on its file and version.
  static NodeId import(Graph& graph, const Graph& other, const std::string& prefix = {});

  /// A look-up by name outside a Run, such as TF_GraphOperationByName or MakeCallable. Gives an
  /// Endpoint, an Unknown, or after a finding a Faulty.
  Reference find(const Graph& graph, const Text& name, sites::UnknownName::Role role,
                 const Location& at, Findings& findings,
                 const MetaGraph* meta_graph = nullptr) const;

  // Running.

  RunResult run(Session& session, const Run& run, Storage& storage, Findings& findings) const;
  /// The faults that only a Run would report, for a graph on which no Run was fully known: one
  /// that is only written to a file, or handed to code that we cannot see.
  void report_held_faults(const Graph& graph, Findings& findings) const;

  // Models and checkpoints.

  /// The graph of exactly these tags. Null after a finding, or where unknown tags leave a choice.
  const MetaGraph* choose(const sites::TagChoice& choice, Findings& findings) const;
  /// What LoadSavedModel does to a session that has its graph and meta_graph: restore, then init.
  void load_variables(Session& session, const Location& at, Storage& storage,
                      Findings& findings) const;
  /// A direct look-up, as by BundleReader. Gives what was saved; poisoned after a finding. `into`
  /// is the tensor to be filled, where it has a buffer that must fit.
  Tensor read_saved(const Text& prefix, const Text& key, const Tensor& into, const Location& at,
                    Storage& storage, Findings& findings) const;

  /// `graphlint model.pb`: reports the faults of every stage, and Model::findings. Gives each meta
  /// graph's graph, inferred, and a site for each node.
  std::vector<std::shared_ptr<const Graph>> check_model(const Model& model, Storage& storage,
                                                        Findings& findings,
                                                        std::vector<CoveredSite>& sites) const;

  const Operations& operations() const { return operations_; }

 private:
  Rules rules_;
  Operations operations_;
};

}  // namespace graphlint::graph
