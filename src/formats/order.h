// Puts the nodes of a graph that was read into dependency order.
#pragma once

#include <llvm/Support/Error.h>

#include "graphlint/graph.h"

namespace graphlint::formats {

/// Renumbers inputs and ports to match. Nodes that are in order stay in it. Fails on a cycle, but
/// for one that a NextIteration closes at a Merge.
llvm::Error sort_nodes(Graph& graph);

}  // namespace graphlint::formats
