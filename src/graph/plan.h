// Which nodes a Run needs, and how sure it is that each of them runs.
#pragma once

#include <functional>
#include <vector>

#include "graph/operations.h"

namespace graphlint::graph {

enum class Need : uint8_t {
  None,
  Maybe,  ///< Only through an Either, or by an edge that the optimiser may drop.
  Shape,  ///< For its shape alone, which the optimiser may fold without reading a variable.
  Value,
};

struct Plan {
  struct Root {
    NodeId node = 0;
    Need need = Need::Value;
  };

  /// The roots, and all that they read but through an endpoint that is fed.
  Plan(const Operations& operations, const Graph& graph, const std::vector<Root>& roots,
       const std::function<bool(Endpoint)>& is_fed);

  /// Both by node. The second is a position among the roots.
  std::vector<Need> needs;
  std::vector<uint32_t> needed_by;
};

bool reads_shape_only(const Node& node);
/// Whether running it changes something, so that no optimiser drops it.
bool has_effect(const Operations& operations, const Graph& graph, const Node& node);

}  // namespace graphlint::graph
