// Runs a linked program abstractly, with every library modelled, and gathers what the rules find.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graphlint/coverage.h"
#include "graphlint/finding.h"
#include "graphlint/graph.h"
#include "ir/program.h"

namespace graphlint::graph {
class Engine;
}

namespace graphlint::api {

/// Finds the files that a program loads. It never guesses.
class ModelLocator {
 public:
  virtual ~ModelLocator() = default;

  /// The folders that a relative path in the code at `load` is tried against, in order.
  virtual std::vector<std::string> search_folders(const Location& load) const = 0;
  /// The absolute path that the user bound to this load, by a comment above it or in the config.
  virtual std::optional<std::string> binding(const Location& load) const = 0;
};

struct Analysis {
  /// Merged by cause.
  std::vector<Finding> findings;
  Coverage coverage;
  /// Those that the program builds or loads.
  std::vector<std::shared_ptr<const Graph>> graphs;
};

Analysis analyze(const ir::Program& program, const graph::Engine& engine,
                 const ModelLocator& locator);

}  // namespace graphlint::api
