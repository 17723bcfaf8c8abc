// What library models share beyond the interpreter's memory: the engine, the files that the
// program loads, the graphs that it builds, and the account of what was checked.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "api/analysis.h"
#include "graph/engine.h"
#include "interp/library.h"

namespace graphlint::api {

class Workshop;

/// How a load turned out.
struct Loaded {
  /// With its graphs inferred. Null if it fails, or if we could not find the file.
  std::shared_ptr<const Model> model;
  /// Why there is no model.
  Origin doubt;
  Findings findings;
};

class World {
 public:
  World(const graph::Engine& engine, const ModelLocator& locator);

  const graph::Engine& engine;
  graph::Storage storage;

  /// Has the rules check a site, and reports from where the machine is. True if it is an error.
  template <typename Site>
  bool check(const interp::Call& call, const Site& site) const {
    Findings findings;
    const bool fails = engine.check(site, findings);
    report(call, std::move(findings));
    return fails;
  }

  /// What the call at hand gets by loading `path` as `format`.
  Loaded load(const interp::Call& call, const Text& path, FileFormat format);
  /// The file or folder that the code at `at` means by `path`, if it is there.
  std::optional<std::string> locate(const std::string& path, const Location& at,
                                    std::string_view suffix = "") const;
  /// Some program of the tree writes this file, so what is on disk now says nothing.
  void note_written(const std::string& path);

  /// Calls of these functions are Runs, or build ops, to the coverage.
  void add_run_functions(interp::Library::Names names);
  void add_op_functions(interp::Library::Names names);
  /// Enters the site that the node is, if it is one, as not reached.
  /// In code that does not compile, a name such as `Add` is an op only where its unit `has_scopes`.
  void enter_site(const ir::Node& node, bool has_scopes);
  /// The site was reached, and was checked unless there is a doubt.
  void reach(const interp::Call& call, const Location& at, const Origin& doubt);
  /// Gives a reason to each site that was not reached and has none.
  void explain_unreached(const Location& within, const Origin& reason);
  bool has_unreached_sites() const;
  Coverage coverage() const;

  /// What the user is told of besides findings. A run that proves nothing must leave it as it was.
  struct Account {
    std::map<Location, CoveredSite> sites;
    /// An empty entry for a load that found its model on some visit.
    std::map<Location, std::optional<UnboundModel>> loads;
    std::vector<std::shared_ptr<const Graph>> graphs;
  };
  const Account& account() const { return account_; }
  void restore(Account account) { account_ = std::move(account); }

  /// A graph to build in. It lives at least until the end of this entry point.
  std::shared_ptr<Workshop> new_workshop(const interp::Call& call);
  /// The graph for ops whose scope we have lost track of.
  std::shared_ptr<Workshop> stray_workshop(const interp::Call& call, const Origin& why);
  /// The status of a scope that we have lost track of, and that may be any.
  interp::Condition all_graphs_are_sound(interp::Machine& machine) const;
  /// The tensor whose elements are in that object, as it was when the program took their address.
  std::map<interp::Address, Tensor> buffers;

  /// The ops that the project gives gradients of its own.
  std::vector<std::string> registered_gradients;

  /// The work on graphs since this entry point began, which the interpreter's steps do not show.
  struct Spent {
    size_t outputs_built = 0;
    size_t nodes_run = 0;
  } spent;

  /// Ends an entry point, and gives the faults of its graphs that no Run could judge.
  Findings finish_entry(bool keeps_graphs);
  /// Forgets what a pass over the program found, but not what it learned of saves and writes.
  void start_pass();
  bool needs_another_pass() const { return storage.stale || is_stale_; }

 private:
  struct File;

  static void report(const interp::Call& call, Findings findings);
  const File& read(const std::string& path, std::optional<FileFormat> format);
  std::shared_ptr<const Checkpoint> read_checkpoint(const std::string& prefix, const Location& at);

  const ModelLocator& locator_;
  std::map<std::pair<std::string, std::optional<FileFormat>>, std::shared_ptr<const File>> files_;
  std::map<std::string, std::shared_ptr<const Checkpoint>> checkpoints_;
  std::set<std::string> read_paths_;
  std::set<std::string> written_paths_;
  bool is_stale_ = false;
  std::set<std::string, std::less<>> run_functions_;
  std::set<std::string, std::less<>> op_functions_;
  Account account_;
  std::vector<std::shared_ptr<Workshop>> workshops_;
  std::shared_ptr<Workshop> stray_;
};

}  // namespace graphlint::api
