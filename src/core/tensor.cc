#include "graphlint/tensor.h"

namespace graphlint {
namespace {

/// The list, if it is the one that the dtype uses.
template <typename T>
const std::vector<T>* list_if(bool fits, const Elements* elements,
                              std::vector<T> Elements::* list) {
  return fits && elements ? &(elements->*list) : nullptr;
}

std::shared_ptr<const Elements> join_elements(const Tensor& a, const Tensor& b) {
  if (a.elements == b.elements) return a.elements;
  if (!a.integers() || !b.integers() || a.integers()->size() != b.integers()->size()) return {};
  Elements joined;
  for (size_t i = 0; i < a.integers()->size(); ++i) {
    joined.integers.push_back(join((*a.integers())[i], (*b.integers())[i]));
  }
  return std::make_shared<const Elements>(std::move(joined));
}

}  // namespace

const std::vector<Integer>* Tensor::integers() const {
  return list_if(is_integer(dtype.value) || dtype == DType::Bool, elements.get(),
                 &Elements::integers);
}

const std::vector<std::optional<double>>* Tensor::reals() const {
  return list_if(is_floating(dtype.value), elements.get(), &Elements::reals);
}

const std::vector<Text>* Tensor::strings() const {
  return list_if(dtype == DType::String, elements.get(), &Elements::strings);
}

Tensor join(const Tensor& a, const Tensor& b) {
  if (a.state == Tensor::State::Dead) return b;
  if (b.state == Tensor::State::Dead) return a;
  Tensor joined;
  joined.shape = join(a.shape, b.shape);
  if (a.dtype.value == b.dtype.value) {
    joined.dtype = a.dtype;
    if (same(a.shape, b.shape)) joined.elements = join_elements(a, b);
  }
  if (a.resource == b.resource) joined.resource = a.resource;
  if (a.name == b.name) joined.name = a.name;
  joined.doubt = a.doubt ? a.doubt : b.doubt;
  joined.state = a.state == Tensor::State::Poisoned ? a.state : b.state;
  joined.is_reference = a.is_reference || b.is_reference;
  return joined;
}

std::string to_string(const Tensor& tensor) {
  if (tensor.name.empty()) return to_string(tensor.shape);
  const std::string name = "'" + tensor.name + "'";
  return tensor.shape.ranked() ? name + " " + to_string(tensor.shape) : name;
}

}  // namespace graphlint
