#include "ops/notation.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include "graphlint/onnx.h"
#include "rules/all.h"

namespace graphlint::test {
namespace {

using llvm::StringRef;
using Words = llvm::SmallVector<StringRef, 8>;

Words split(StringRef text, char separator) {
  Words words;
  text.split(words, separator, -1, false);
  return words;
}

Integer parse_integer(StringRef text) {
  int64_t number = 0;
  if (!text.getAsInteger(10, number)) return number;
  return text == "?" ? Integer() : Integer::symbol(text.str());
}

std::optional<double> parse_real(StringRef text) {
  double number = 0;
  return text.getAsDouble(number) ? std::nullopt : std::optional(number);
}

Shape parse_shape(StringRef text) {
  if (text == "*") return {};
  std::vector<Dim> dims;
  for (const StringRef size : split(text.trim("[]"), ',')) dims.push_back(parse_integer(size));
  return Shape(std::move(dims));
}

Tensor parse_tensor(StringRef text) {
  const auto [type, values] = text.split('=');
  const StringRef dtype = type.take_front(type.find_first_of("[*"));
  Tensor tensor{.dtype = {dtype.empty() ? DType::Float32 : dtype_from_name(dtype)}};
  const Words items = split(values.trim("{}"), ',');
  if (type.size() > dtype.size()) {
    tensor.shape = parse_shape(type.drop_front(dtype.size()));
  } else {
    tensor.shape = values.starts_with("{") ? Shape({Dim(std::ssize(items))}) : Shape::scalar();
  }
  if (values.empty() || !tensor.shape.element_count().is(std::ssize(items))) return tensor;
  Elements elements;
  for (const StringRef item : items) {
    if (tensor.dtype == DType::String) {
      elements.strings.push_back({item.str()});
    } else if (is_floating(tensor.dtype.value)) {
      elements.reals.push_back(parse_real(item));
    } else {
      elements.integers.push_back(parse_integer(item));
    }
  }
  tensor.elements = std::make_shared<const Elements>(std::move(elements));
  return tensor;
}

Attribute parse_item(StringRef text, AttrSpec::Kind kind) {
  if (text == "?") return {};
  switch (kind) {
    case AttrSpec::Kind::Float:
      return {parse_real(text).value_or(0)};
    case AttrSpec::Kind::String:
      return {text.str()};
    case AttrSpec::Kind::Type:
      return {dtype_from_name(text)};
    case AttrSpec::Kind::Shape:
      return text == "-1" ? Attribute{Integer(-1)} : Attribute{parse_shape(text)};
    case AttrSpec::Kind::Tensor:
      return {parse_tensor(text)};
    default:
      return {parse_integer(text)};
  }
}

Attribute parse_attribute(StringRef text, const AttrSpec& spec) {
  if (!spec.is_list || text == "?") return parse_item(text, spec.kind);
  Attribute::List items;
  for (const StringRef item : split(text, spec.kind == AttrSpec::Kind::Shape ? '/' : ',')) {
    items.push_back(parse_item(item, spec.kind));
  }
  return {std::move(items)};
}

std::string text_of(const Integer& value) {
  const bool is_nameless = !value.terms().empty() && value.terms()[0].factors[0].name.empty();
  std::string text = is_nameless ? "?" : to_string(value);
  std::erase(text, ' ');
  return text;
}

std::string list_of(const std::vector<Integer>& values) {
  std::string text;
  for (const Integer& value : values) text += (text.empty() ? "" : ",") + text_of(value);
  return text;
}

std::string text_of(const Tensor& tensor) {
  if (tensor.state != Tensor::State::Live) {
    return tensor.state == Tensor::State::Dead ? "dead" : "poisoned";
  }
  std::string text = tensor.dtype == DType::Float32 ? "" : to_string(tensor.dtype);
  text += tensor.shape.ranked() ? "[" + list_of(tensor.shape.dims()) + "]" : "*";
  if (tensor.integers()) text += "={" + list_of(*tensor.integers()) + "}";
  if (tensor.strings() && !tensor.strings()->empty()) {
    text += "=" + tensor.strings()->front().value.value_or("?");
  }
  return tensor.doubt ? text + "(doubt)" : text;
}

std::string text_of(const Finding& finding) {
  constexpr const char* kStages[] = {"build", "session", "kernel"};
  const char* mark = finding.severity == Severity::Warning ? "?" : "";
  return finding.rule + mark + "@" + kStages[static_cast<int>(finding.stage)] + ": " +
         finding.message;
}

}  // namespace

const graph::Operations& operations() {
  static const graph::Operations kOperations(rules::all_rules(), rules::all_shape_functions());
  return kOperations;
}

graph::NodeResult infer_steps(std::string_view text) {
  StringRef line(text);
  const bool running = line.consume_front("run ");
  const bool building = !running && !line.consume_front("called ");
  const bool on_cpu = line.consume_front("cpu ");
  Graph graph;
  if (line.consume_front("onnx=") && !line.consumeInteger(10, graph.version)) {
    graph.dialect = Dialect::Onnx;
  }
  const std::string outputs_key(kOnnxOutputs);
  std::vector<NodeId> steps;
  graph::NodeResult result;
  const auto add = [&](Node node) {
    graph.nodes.push_back(std::move(node));
    return static_cast<NodeId>(graph.nodes.size() - 1);
  };
  for (const StringRef step : split(line, ';')) {
    const Words words = split(step, ' ');
    Node node{
        .op = words.front().str(), .device = on_cpu ? "/device:CPU:0" : "", .from_source = true};
    if (graph.dialect == Dialect::Onnx) node.attributes[outputs_key] = {Attribute::List(1)};
    const OpSpec* spec = operations().spec(graph, node.op);
    std::vector<Tensor> inputs;
    for (StringRef word : llvm::ArrayRef(words).drop_front()) {
      const auto [name, value] = word.split('=');
      if (const AttrSpec* attribute = spec ? spec->attribute(name) : nullptr) {
        node.attributes[name.str()] = parse_attribute(value, *attribute);
        continue;
      }
      if (name == "outputs") {
        node.attributes[outputs_key] = {Attribute::List(std::stoul(value.str()))};
        continue;
      }
      Endpoint source;
      if (word.consume_front("$")) {
        const auto [number, index] = word.split(':');
        source = {steps.at(std::stoul(number.str())),
                  static_cast<uint32_t>(parse_integer(index).constant().value_or(0))};
      } else if (word == "-") {
        source.node = add({.op = std::string(kAbsentOp), .outputs = {Tensor()}});
      } else {
        source.node = add({.op = "Placeholder", .outputs = {parse_tensor(word)}});
      }
      node.inputs.push_back({source});
      const bool is_there = source.index < graph.nodes[source.node].outputs.size();
      inputs.push_back(is_there ? graph[source] : Tensor());
    }
    operations().complete(graph, node);
    result = operations().infer(graph, node, inputs, {.building = building, .running = running});
    if (!result.findings.empty()) break;
    node.outputs = result.outputs;
    steps.push_back(add(std::move(node)));
  }
  return result;
}

std::string infer_line(std::string_view line) {
  const graph::NodeResult result = infer_steps(line);
  if (!result.findings.empty()) return text_of(result.findings.front());
  std::string outputs;
  for (const Tensor& output : result.outputs) {
    outputs += (outputs.empty() ? "" : " ") + text_of(output);
  }
  return outputs.empty() ? "ok" : outputs;
}

}  // namespace graphlint::test
