// Infers a graph for all the sessions that it may be given to.
#pragma once

#include <vector>

#include "graph/evaluation.h"

namespace graphlint::graph {

/// TensorFlow's builder believes what a variable or a default declares, and assumes ranks that it
/// does not know. Its kernels do neither. So where the builder takes the graph and the two may
/// differ, the graph is inferred again as the kernels see it. A Load stops at the builder's view,
/// on which more nodes may be built.
/// `is_restored`: its variables are set before anything else runs.
Evaluation evaluate_without_session(Walk& walk, const Graph& graph, const std::vector<Need>& needs,
                                    bool is_restored = false);

}  // namespace graphlint::graph
