// How a shape function reads its node and gives its outputs. Its checks are in inference_checks.cc.
#include "graphlint/inference.h"

#include <algorithm>
#include <atomic>

#include "graphlint/op_sites.h"

namespace graphlint {
namespace {

/// Null unless the attribute is there and of this kind.
template <typename T>
const T* value_of(const Attribute* attribute) {
  return attribute ? std::get_if<T>(&attribute->value) : nullptr;
}

Integer integer_in(const Attribute& attribute) {
  const auto* value = value_of<Integer>(&attribute);
  if (!value) return Integer::unknown(attribute.origin);
  return value->origin() ? *value : value->with_origin(attribute.origin);
}

ElementType dtype_in(const Attribute& attribute) {
  const auto* value = value_of<DType>(&attribute);
  return {value ? *value : DType::Unknown, attribute.origin};
}

Sizes integers_in(const Attribute& attribute, std::string_view name) {
  const Source source{.kind = Source::Kind::Attribute, .role = name};
  std::vector<Integer> items;
  Origin origin = attribute.origin;
  if (const auto* list = value_of<Attribute::List>(&attribute)) {
    for (const Attribute& item : *list) items.push_back(integer_in(item));
  } else if (const auto* shape = value_of<Shape>(&attribute); shape && shape->ranked()) {
    items = shape->dims();
    if (shape->origin()) origin = shape->origin();
  } else {
    return Sizes::unknown(origin);
  }
  if (std::ssize(items) > kMaxKnownElements) return Sizes::unknown(origin);
  for (Integer& item : items) {
    if (!item.origin()) item = item.with_origin(origin);
  }
  return {items, source, origin};
}

Sizes shape_in(const Attribute& attribute, std::string_view name) {
  return {integers_in(attribute, name).shape(), {.kind = Source::Kind::Attribute, .role = name}};
}

}  // namespace

Inference::Inference(const sites::Op& site, const Rules& rules, std::vector<Tensor>& outputs,
                     std::vector<Finding>& findings)
    : site_(site), rules_(rules), outputs_(outputs), findings_(findings) {}

const Node& Inference::node() const { return site_.node; }
const OpSpec& Inference::spec() const { return site_.spec; }
int64_t Inference::version() const { return site_.graph.version ? site_.graph.version : INT64_MAX; }
bool Inference::on_cpu() const { return site_.on_cpu; }
bool Inference::building() const { return site_.setting.building; }
bool Inference::running() const { return site_.setting.running; }
int64_t Inference::input_count() const { return std::ssize(site_.inputs); }

Operand Inference::input(InputRef input) const {
  if (input.operand_) return *input.operand_;
  int64_t first = 0;
  for (const sites::Op::Argument& argument : site_.arguments) {
    const int64_t count = std::ssize(argument.tensors);
    const int64_t position = argument.spec->name == input.name_ ? first : input.position_;
    if (position >= first && position < first + count) {
      const bool is_absent = site_.graph.dialect == Dialect::Onnx &&
                             position < std::ssize(node().inputs) &&
                             node().inputs[position].source.node < site_.graph.nodes.size() &&
                             site_.graph.nodes[node().inputs[position].source.node].op == kAbsentOp;
      return is_absent ? Operand() : Operand(site_.inputs[position], argument.spec->name);
    }
    first += count;
  }
  // ONNX appends the outer values that a subgraph uses, which the signature does not name.
  const bool is_extra = input.position_ >= first && input.position_ < input_count();
  return is_extra ? Operand(site_.inputs[input.position_], "input") : Operand();
}

std::vector<Operand> Inference::inputs(std::string_view list) const {
  int64_t first = 0;
  int64_t count = list.empty() ? input_count() : 0;
  for (const sites::Op::Argument& argument : site_.arguments) {
    if (argument.spec->name != list) continue;
    first = argument.tensors.data() - site_.inputs.data();
    count = std::ssize(argument.tensors);
  }
  std::vector<Operand> operands;
  operands.reserve(count);
  for (int64_t i = 0; i < count; ++i) operands.push_back(input(first + i));
  return operands;
}

const Attribute* Inference::attribute(std::string_view name) const {
  if (const auto found = node().attributes.find(name); found != node().attributes.end()) {
    return &found->second;
  }
  const AttrSpec* declared = spec().attribute(name);
  return declared && declared->default_value ? &*declared->default_value : nullptr;
}

bool Inference::flag(std::string_view name, bool fallback) {
  return constant(integer(name, fallback ? 1 : 0)) != 0;
}

std::string_view Inference::text(std::string_view name, std::string_view fallback) {
  const Attribute* found = attribute(name);
  if (const auto* value = value_of<std::string>(found)) return *value;
  if (found) stop();
  return fallback;
}

Size Inference::integer(std::string_view name, const Size& fallback) const {
  const Attribute* found = attribute(name);
  if (!found) return fallback;
  return {integer_in(*found), {.kind = Source::Kind::Attribute, .role = name}};
}

Sizes Inference::integers(std::string_view name, const Sizes& fallback) const {
  const Attribute* found = attribute(name);
  return found ? integers_in(*found, name) : fallback;
}

std::optional<double> Inference::real(std::string_view name) const {
  if (const auto* value = value_of<double>(attribute(name))) return *value;
  return integer(name).constant();
}

Text Inference::string(std::string_view name) const {
  const Attribute* found = attribute(name);
  if (const auto* value = value_of<std::string>(found)) return {*value, found->origin};
  return {};
}

ElementType Inference::dtype(std::string_view name) const { return site_.dtype(name); }

Sizes Inference::shape(std::string_view name) const {
  const Attribute* found = attribute(name);
  return found ? shape_in(*found, name) : Sizes::unknown();
}

std::vector<ElementType> Inference::dtypes(std::string_view name) {
  std::vector<ElementType> items;
  const Attribute* found = attribute(name);
  if (const auto* list = value_of<Attribute::List>(found)) {
    for (const Attribute& item : *list) {
      items.push_back(dtype_in(item));
      if (!item.origin) items.back().origin = found->origin;
    }
  } else if (found) {
    stop();
  }
  return items;
}

std::vector<Sizes> Inference::shapes(std::string_view name) {
  std::vector<Sizes> items;
  const Attribute* found = attribute(name);
  if (const auto* list = value_of<Attribute::List>(found)) {
    for (const Attribute& item : *list) items.push_back(shape_in(item, name));
  } else if (found) {
    stop();
  }
  return items;
}

int64_t Inference::constant(const Integer& value) {
  if (!value.constant()) stop();
  return value.constant().value_or(0);
}

Tensor& Inference::next_output() {
  return !stopped_ && next_output_ < outputs_.size() ? outputs_[next_output_++] : discarded_;
}

Tensor& Inference::output(const Sizes& shape) {
  Tensor& tensor = next_output();
  tensor.shape = shape.shape();
  return tensor;
}

Tensor& Inference::output(const Sizes& shape, const Sizes& values) {
  Tensor& tensor = output(shape);
  const auto is_known = [](const Size& value) { return value.known(); };
  const bool holds_integers = is_integer(tensor.dtype.value) || tensor.dtype == DType::Bool;
  if (holds_integers && values.known() && shape.product().is(values.size()) &&
      (values.size() == 0 || std::any_of(values.begin(), values.end(), is_known))) {
    tensor.elements =
        std::make_shared<const Elements>(Elements{.integers = {values.begin(), values.end()}});
  }
  return tensor;
}

Tensor& Inference::output_reshaped(const Sizes& shape, const Operand& from) {
  Tensor& tensor = output(shape);
  if (from.tensor().elements && tensor.dtype.value == from.dtype().value && shape.is_constant() &&
      same(shape.product(), from.product())) {
    tensor.elements = from.tensor().elements;
  }
  return tensor;
}

Tensor& Inference::forward(const Operand& input) {
  Tensor& tensor = output(input);
  const Tensor& from = input.tensor();
  if (from.dtype.known()) tensor.dtype = from.dtype;
  tensor.elements = from.elements;
  // Reading a reference gives a plain value, which no longer stands for the variable.
  if (tensor.is_reference || !from.is_reference) tensor.resource = from.resource;
  return tensor;
}

void Inference::outputs(const Sizes& shape) {
  while (!stopped_ && next_output_ < outputs_.size()) output(shape);
}

Size Inference::new_symbol() const {
  // The interpreter numbers its own symbols from 0, so the two never meet.
  static std::atomic<uint64_t> next_serial = uint64_t{1} << 63;
  return Integer::symbol({}, next_serial.fetch_add(1, std::memory_order_relaxed));
}

std::vector<Tensor> Inference::call(const FunctionRef& function, std::vector<Tensor> arguments) {
  if (stopped_ || !site_.setting.call) return {};
  return site_.setting.call(function, std::move(arguments), findings_);
}

void ShapeFunctions::add(std::string_view ops, void (*infer)(Inference&), std::string_view checks,
                         Dialect dialect) {
  Table& table = dialect == Dialect::Onnx ? onnx_ : tensorflow_;
  while (!ops.empty()) {
    const std::string_view op = ops.substr(0, ops.find(' '));
    if (!op.empty() && !table.emplace(op, Entry{infer, checks}).second) repeated_.push_back(op);
    ops.remove_prefix(std::min(ops.size(), op.size() + 1));
  }
}

}  // namespace graphlint
