// Finds a graph's tensors by the names that a program gives them.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "graphlint/graph.h"

namespace graphlint::graph {

/// "x", "x:1" or "^x".
struct TensorName {
  explicit TensorName(std::string_view text);

  std::string_view node;
  uint32_t index = 0;
  bool is_control = false;
};

/// An index of a graph that may still grow.
class Names {
 public:
  struct Match {
    std::optional<NodeId> node;
    /// Why there is no node, where that proves nothing.
    Origin doubt;
  };

  /// Takes in the nodes that were added since the last call.
  void update(const Graph& graph);
  Match find(const Graph& graph, std::string_view name, const Location& at) const;

 private:
  /// Nothing where nodes on different arms of a branch have one name.
  llvm::StringMap<std::optional<NodeId>> nodes_;
  /// How the names that we cannot tell begin.
  std::set<std::string, std::less<>> stems_;
  Location first_nameless_;
  NodeId count_ = 0;
  bool has_gradients_ = false;
};

}  // namespace graphlint::graph
