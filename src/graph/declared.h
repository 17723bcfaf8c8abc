// What an ONNX model declares of a node's results, against what is inferred.
#pragma once

#include <vector>

#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::graph {

/// A declared dtype binds, and stands in for one that is unknown. A declared shape does neither:
/// ONNX Runtime only logs that it differs, so that is a warning, and none in a Run.
void meet_declarations(const Node& node, const Rules& rules, const Setting& setting,
                       std::vector<Tensor>& outputs, Findings& findings);

}  // namespace graphlint::graph
