#include "graph/names.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "graph/engine.h"
#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

/// As the C++ API names a node by default, after its class.
bool looks_generated(std::string_view name) {
  for (const llvm::StringRef part : llvm::split(name, '/')) {
    if (!part.empty() && llvm::isUpper(part.front())) return true;
  }
  return false;
}

}  // namespace

TensorName::TensorName(std::string_view text) : node(text) {
  const auto [head, tail] = llvm::StringRef(text).rsplit(':');
  if (!head.empty() && !tail.getAsInteger(10, index)) {
    node = head;
  } else if (text.starts_with('^')) {
    node.remove_prefix(1);
    is_control = true;
  }
}

void Names::update(const Graph& graph) {
  for (; count_ < graph.nodes.size(); ++count_) {
    const Node& node = graph.nodes[count_];
    has_gradients_ |= node.op == kGradientOp;
    if (is_own_op(node)) continue;
    if (node.name.empty()) {
      const auto* stem = attribute_of<std::string>(node, kNameStemAttribute);
      stems_.insert(stem ? *stem : "");
      if (!first_nameless_) first_nameless_ = node.at;
    } else if (const auto [entry, is_new] = nodes_.try_emplace(node.name, count_); !is_new) {
      entry->second.reset();
    }
  }
}

Names::Match Names::find(const Graph& graph, std::string_view name, const Location& at) const {
  const auto doubt = [&](const Location& place, std::string_view reason) {
    return Match{.doubt = Origin::doubt(place, graphlint::format("'{}' {}", name, reason))};
  };
  if (const auto found = nodes_.find(name); found != nodes_.end()) {
    if (found->second) return {.node = found->second};
    return doubt(at, "may be any of several nodes, built on different branches");
  }
  if (graph.open) return {.doubt = graph.open};
  if (std::any_of(stems_.begin(), stems_.end(),
                  [&](const std::string& stem) { return name.starts_with(stem); })) {
    return doubt(first_nameless_, "may be a node whose name the source does not fix");
  }
  if (has_gradients_ && looks_generated(name)) {
    return doubt(at, "may be a node that AddSymbolicGradients made");
  }
  return {};
}

}  // namespace graphlint::graph
