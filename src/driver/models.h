// Checks model files by themselves, apart from any code that loads them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graphlint/coverage.h"
#include "report/graphs.h"

namespace graphlint::graph {
class Engine;
}

namespace graphlint::driver {

struct ModelCheck {
  std::string path;
  /// One that the user named must be a model. One that a walk came upon may be anything.
  bool is_named = false;

  bool is_model = false;
  /// Why it could not be read.
  std::optional<Note> failure;
  std::vector<Finding> findings;
  std::vector<CoveredSite> sites;
  std::vector<report::ShownGraph> graphs;
};

/// Fills in each of `models`, on `jobs` threads (0 for one a core), which have ended on return.
void check_models(std::vector<ModelCheck>& models, const graph::Engine& engine, unsigned jobs,
                  bool keep_graphs);

/// Takes out of `of_models` the faults that `of_code` reports already, where code loads the model.
void drop_repeated(std::vector<Finding>& of_models, const std::vector<Finding>& of_code);

}  // namespace graphlint::driver
