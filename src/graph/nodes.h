// Small questions about nodes and tensors that all parts of the engine ask.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "graphlint/graph.h"

namespace graphlint::graph {

/// Marks a node with a fault that its builder would have refused, had it inferred shapes.
inline constexpr std::string_view kUninferredAttribute = "_uninferred";

/// One of the graphlint.* ops, which the runtime never sees.
bool is_own_op(const Node& node);
/// It fails if it is needed and not fed.
bool needs_feed(const Node& node);
/// It declares what it may be fed.
bool is_placeholder(const Node& node);

/// Null where the attribute is absent, unknown or of another type.
template <typename T>
const T* attribute_of(const Node& node, std::string_view name) {
  const auto found = node.attributes.find(name);
  return found == node.attributes.end() ? nullptr : std::get_if<T>(&found->second.value);
}

/// "x" for the first output, "x:1" for the second.
std::string output_name(const Node& node, uint32_t index);

/// Where our own imprecision left part of the tensor unknown, if it did.
Origin doubt_of(const Tensor& tensor);
/// The first doubt among a node's inputs and attributes.
Origin inherited_doubt(const Node& node, std::span<const Tensor> inputs);
Tensor doubtful_tensor(Origin doubt);
Tensor poisoned_tensor();
inline bool is_poisoned(const Tensor& tensor) { return tensor.state == Tensor::State::Poisoned; }
inline bool is_dead(const Tensor& tensor) { return tensor.state == Tensor::State::Dead; }

/// Whether all that is known of `general` is proved of `special`: of a tensor, its dtype and shape.
bool covers(const Shape& general, const Shape& special);
bool covers(const Tensor& general, const Tensor& special);
/// For where its symbols mean nothing: in another Run, or another program.
Shape without_symbols(const Shape& shape);
/// `shape`, with the constants of `declared` where it knows nothing and the two agree.
Shape refined(const Shape& shape, const Shape& declared);
/// Refines each output by a list of the shapes that the exporter inferred.
void refine_by_attribute(const Node& node, std::string_view name, std::vector<Tensor>& outputs);
/// The element of a tensor that has exactly one.
Integer lone_integer(const Tensor& tensor);
Text lone_string(const Tensor& tensor);

}  // namespace graphlint::graph
