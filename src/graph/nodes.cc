#include "graph/nodes.h"

#include <algorithm>

namespace graphlint::graph {
namespace {

Origin doubt_in(const Attribute& attribute) {
  Origin doubt = attribute.origin.first_doubt();
  if (const auto* items = std::get_if<Attribute::List>(&attribute.value)) {
    for (const Attribute& item : *items) doubt = doubt ? doubt : doubt_in(item);
  }
  return doubt;
}

}  // namespace

bool is_own_op(const Node& node) { return node.op.starts_with("graphlint."); }

bool needs_feed(const Node& node) { return node.op == "Placeholder" || node.op == "PlaceholderV2"; }

bool is_placeholder(const Node& node) {
  return needs_feed(node) || node.op == "PlaceholderWithDefault";
}

std::string output_name(const Node& node, uint32_t index) {
  // A literal operand is a node whose name the user has never seen.
  if (node.from_source && node.name.ends_with("/Const") && node.op == "Const") return "";
  return index == 0 || node.name.empty() ? node.name : node.name + ":" + std::to_string(index);
}

Origin doubt_of(const Tensor& tensor) {
  if (tensor.doubt) return tensor.doubt;
  Origin doubt;
  const auto consider = [&](bool known, const Origin& origin) {
    if (!known && !doubt) doubt = origin.first_doubt();
  };
  consider(tensor.dtype.known(), tensor.dtype.origin);
  consider(tensor.shape.ranked(), tensor.shape.origin());
  for (const Dim& dim : tensor.shape.dims()) consider(dim.known(), dim.origin());
  return doubt;
}

Origin inherited_doubt(const Node& node, std::span<const Tensor> inputs) {
  for (const Tensor& input : inputs) {
    if (input.doubt) return input.doubt;
  }
  for (const auto& [name, attribute] : node.attributes) {
    if (Origin doubt = doubt_in(attribute)) return doubt;
  }
  return {};
}

Tensor doubtful_tensor(Origin doubt) { return {.doubt = std::move(doubt)}; }

Tensor poisoned_tensor() { return {.state = Tensor::State::Poisoned}; }

bool covers(const Shape& general, const Shape& special) {
  const auto holds = [](const Dim& claim, const Dim& size) {
    return !claim.known() || same(claim, size);
  };
  return !general.ranked() ||
         (special.ranked() && std::ranges::equal(general.dims(), special.dims(), holds));
}

bool covers(const Tensor& general, const Tensor& special) {
  return (!general.dtype.known() || general.dtype.value == special.dtype.value) &&
         covers(general.shape, special.shape);
}

Shape without_symbols(const Shape& shape) {
  if (!shape.ranked()) return shape;
  std::vector<Dim> dims;
  for (const Dim& dim : shape.dims()) dims.push_back(dim.constant() ? dim : Dim());
  return Shape(std::move(dims), shape.origin());
}

Shape refined(const Shape& shape, const Shape& declared) {
  if (!declared.ranked() || conflict(shape, declared)) return shape;
  std::vector<Dim> dims;
  for (int64_t axis = 0; axis < declared.rank(); ++axis) {
    const bool is_better = !shape[axis].known() && declared[axis].constant();
    dims.push_back(is_better ? declared[axis] : shape[axis]);
  }
  return Shape(std::move(dims), shape.ranked() ? shape.origin() : declared.origin());
}

void refine_by_attribute(const Node& node, std::string_view name, std::vector<Tensor>& outputs) {
  const auto* shapes = attribute_of<Attribute::List>(node, name);
  if (!shapes || shapes->size() != outputs.size()) return;
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (const auto* shape = std::get_if<Shape>(&(*shapes)[i].value)) {
      outputs[i].shape = refined(outputs[i].shape, *shape);
    }
  }
}

Integer lone_integer(const Tensor& tensor) {
  const std::vector<Integer>* values = tensor.integers();
  return values && values->size() == 1 ? values->front() : Integer();
}

Text lone_string(const Tensor& tensor) {
  const std::vector<Text>* values = tensor.strings();
  return values && values->size() == 1 ? values->front() : Text();
}

}  // namespace graphlint::graph
