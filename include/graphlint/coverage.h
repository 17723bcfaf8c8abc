// The account of what was checked, and of why the rest was not.
#pragma once

#include <string>
#include <vector>

#include "graphlint/finding.h"

namespace graphlint {

/// A Run or an op: a call site in the source, reached or not, or a node of a named model.
struct CoveredSite {
  enum class Kind : uint8_t { Run, Op };
  Kind kind = Kind::Op;
  Location at;
  /// "Run", or the op's name.
  std::string what;
  bool reached = false;
  /// Reached with no doubt in its inputs.
  bool checked = false;
  /// For a site that is not checked: where knowledge was lost, and what the user can do.
  Note reason;
};

/// A load whose model was not found. A binding would let us check what uses it.
struct UnboundModel {
  Location at;
  /// The path that the source proves, if it does.
  std::string path;
};

struct Coverage {
  std::vector<CoveredSite> sites;
  std::vector<UnboundModel> unbound_models;
};

}  // namespace graphlint
