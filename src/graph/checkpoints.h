// Pairs what is restored with what was saved, on disk or by any program of the tree.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "graph/engine.h"
#include "graph/evaluation.h"

namespace graphlint::graph {

/// All that one prefix may stand for.
class Sources {
 public:
  /// Reports a prefix that is no prefix. `at` is the code that a relative one is relative to.
  Sources(const Engine& engine, Storage& storage, Text prefix, const Location& at,
          Findings& findings);

  /// Checks one key against what it is read as, and gives what is known of its value.
  Tensor read(const Text& key, const Tensor& target, bool is_enforced, const Location& at,
              Findings& findings) const;
  /// Why nothing is known of it, if nothing is.
  const Origin& doubt() const { return doubt_; }

 private:
  const Engine& engine_;
  Text prefix_;
  std::shared_ptr<const sites::Saved> on_disk_;
  std::vector<const sites::Saved*> all_;
  Origin doubt_;
};

/// The saves and restores of one Run.
class CheckpointTracker {
 public:
  CheckpointTracker(const Engine& engine, Storage& storage, Location run)
      : engine_(engine), storage_(storage), run_(std::move(run)) {}

  void observe(const Visit& visit, NodeResult& result);
  /// Adds this Run's saves to the storage.
  void commit();

 private:
  struct Restored {
    std::shared_ptr<const Sources> sources;
    Text key;
  };

  Location place_of(const Node& node) const { return node.from_source ? node.at : run_; }
  void save(const Visit& visit);
  void merge_saves(const Text& prefix);
  void restore(const Visit& visit, NodeResult& result);
  void assign(const Visit& visit, NodeResult& result) const;

  const Engine& engine_;
  Storage& storage_;
  Location run_;
  std::vector<sites::Saved> saves_;
  std::map<std::pair<const Graph*, Endpoint>, Restored> restored_;
};

}  // namespace graphlint::graph
