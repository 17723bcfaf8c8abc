#include <glob.h>
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "graph/catalog.h"
#include "graphlint/onnx.h"
#include "ops/notation.h"

namespace graphlint::test {
namespace {

constexpr int64_t kOldestOpset = 7;
constexpr int64_t kNewestOpset = 27;

const ShapeFunctions::Table& functions(Dialect dialect = Dialect::TensorFlow) {
  return operations().shape_functions().of(dialect);
}

std::set<std::string_view> sorted_ops(Dialect dialect = Dialect::TensorFlow) {
  std::set<std::string_view> ops;
  for (const auto& [op, entry] : functions(dialect)) ops.insert(op);
  return ops;
}

TEST(Cases, GiveWhatTheyState) {
  glob_t files;
  ASSERT_EQ(glob("tests/ops/cases/*.txt", 0, nullptr, &files), 0);
  for (const char* path : std::span(files.gl_pathv, files.gl_pathc)) {
    std::ifstream file(path);
    int number = 0;
    for (std::string line; ++number, std::getline(file, line);) {
      if (line.empty() || line.starts_with('#')) continue;
      const std::string question = line.substr(0, line.find(" => "));
      const std::string answer = question + " => " + infer_line(question);
      if (answer != line) ADD_FAILURE_AT(path, number) << "got: " << answer;
    }
  }
  globfree(&files);
}

TEST(ShapeFunctions, AreEachForOneOpOfTheCatalog) {
  EXPECT_EQ(operations().shape_functions().repeated(), std::vector<std::string_view>());
  for (const auto& [op, entry] : functions()) {
    EXPECT_NE(graph::Catalog::tensorflow().op(op), nullptr) << op;
    EXPECT_FALSE(entry.checks.empty()) << op;
  }
  for (const std::string_view op : sorted_ops(Dialect::Onnx)) {
    EXPECT_NE(graph::Catalog::onnx().op(op, kNewestOpset), nullptr) << op;
    EXPECT_EQ(graph::Catalog::onnx().op(op, kNewestOpset + 1), nullptr) << op;
    EXPECT_EQ(graph::Catalog::onnx().op(op, kOldestOpset - 1), nullptr) << op;
  }
}

/// A row for each set of checks, with the ops that it holds for.
std::string table_of(const ShapeFunctions::Table& entries) {
  std::map<std::string_view, std::set<std::string>> ops_by_checks;
  for (const auto& [op, entry] : entries) ops_by_checks[entry.checks].emplace(op);
  std::set<std::string> rows;
  for (const auto& [checks, ops] : ops_by_checks) {
    rows.insert(graphlint::format("| {} | {} |\n", llvm::join(ops, ", "), checks));
  }
  return "| ops | what is checked |\n| --- | --- |\n" + llvm::join(rows, "");
}

std::string ops_page() {
  constexpr std::string_view kPage = R"(<!-- Made by scripts/generate-ops-page. Do not edit. -->
# Ops

Every op in a catalog is checked against its signature: the number of inputs, their dtypes, the
attributes' values, and whether a kernel takes the dtypes. See [op-dtype](rules/op-dtype.md),
[op-attr](rules/op-attr.md) and [op-kernel](rules/op-kernel.md). Function calls, branches and loops
are followed into their bodies.

The ops below also have a shape function, which gives their outputs' shapes and checks what the
table says ([op-shape](rules/op-shape.md)). Any other op gives unknown shapes, which the coverage counts.

## TensorFlow

{} of the catalog's {} ops.

{}
## ONNX

{} ops.

{})";
  const ShapeFunctions::Table& onnx = operations().shape_functions().of(Dialect::Onnx);
  return graphlint::format(kPage, functions().size(),
                           graph::Catalog::tensorflow().op_names().size(), table_of(functions()),
                           onnx.size(), table_of(onnx));
}

TEST(OpsPage, IsFresh) {
  constexpr const char* kPath = "docs/ops.md";
  if (std::getenv("GRAPHLINT_WRITE_OPS_PAGE")) std::ofstream(kPath) << ops_page();
  std::ostringstream committed;
  committed << std::ifstream(kPath).rdbuf();
  EXPECT_TRUE(committed.str() == ops_page()) << "run scripts/generate-ops-page";
}

/// Makes nodes whose dtypes fit their op, so that its shape function runs, and whose ranks, sizes,
/// values and attributes are anything that a file could hold.
class NodeMaker {
 public:
  explicit NodeMaker(uint32_t seed) : random_(seed) {}

  Node make(const OpSpec& spec, std::vector<Tensor>& inputs) {
    Node node{.op = spec.name};
    for (const AttrSpec& attribute : spec.attributes) {
      if (attribute.default_value && !one_in(4)) {
        node.attributes[attribute.name] = *attribute.default_value;
        continue;
      }
      Attribute::List items(attribute.is_list ? std::max(pick(6), attribute.minimum.value_or(0))
                                              : 1);
      for (Attribute& item : items) item = attribute_item(attribute);
      node.attributes[attribute.name] = attribute.is_list ? Attribute{items} : items.front();
    }
    for (const ArgSpec& argument : spec.inputs) {
      if (!argument.number_attr.empty()) node.attributes[argument.number_attr] = {Integer(2)};
      const auto* list =
          argument.type_list_attr.empty()
              ? nullptr
              : std::get_if<Attribute::List>(&node.attributes[argument.type_list_attr].value);
      const size_t count = list ? list->size() : argument.number_attr.empty() ? 1 : 2;
      for (size_t i = 0; i < count; ++i) {
        const Attribute type = list                         ? (*list)[i]
                               : argument.type_attr.empty() ? Attribute{argument.dtype}
                                                            : node.attributes[argument.type_attr];
        const DType* dtype = std::get_if<DType>(&type.value);
        inputs.push_back(tensor(dtype ? *dtype : DType::Unknown));
      }
    }
    if (!inputs.empty() && one_in(30)) inputs.pop_back();
    return node;
  }

  /// The same with ONNX's optional and variadic parts, whose types no attribute holds.
  Node make_onnx(const OpSpec& spec, std::vector<Tensor>& inputs) {
    Node node = make(spec, inputs);
    for (const AttrSpec& attribute : spec.attributes) {
      if (attribute.kind == AttrSpec::Kind::Type || (attribute.is_optional && one_in(2))) {
        node.attributes.erase(attribute.name);
      }
    }
    while (!inputs.empty() && spec.inputs[inputs.size() - 1].arity != ArgSpec::Arity::One &&
           one_in(2)) {
      inputs.pop_back();
    }
    while (!inputs.empty() && spec.inputs.back().is_list() && one_in(2)) {
      inputs.push_back(tensor(inputs.back().dtype.value));
    }
    node.attributes[std::string(kOnnxOutputs)] = {
        Attribute::List(one_in(2) ? spec.outputs.size() : pick(4))};
    return node;
  }

  bool one_in(int64_t count) { return pick(count) == 0; }

 private:
  int64_t pick(int64_t count) { return static_cast<int64_t>(random_() % count); }

  Integer number() {
    constexpr int64_t kOdd[] = {-1, -2, -7, 70, 5000, INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN};
    if (one_in(12)) return one_in(2) ? Integer() : Integer::symbol("n");
    return one_in(6) ? kOdd[pick(std::size(kOdd))] : pick(4);
  }

  Shape shape() {
    if (one_in(8)) return {};
    std::vector<Dim> dims(one_in(40) ? 70 : one_in(2) ? pick(2) : pick(6));
    for (Dim& dim : dims) dim = one_in(4) ? number() : Dim(1 + pick(2));
    return Shape(std::move(dims));
  }

  Tensor tensor(DType dtype) {
    Tensor made{.dtype = {dtype}, .shape = shape()};
    const int64_t count = one_in(20) ? pick(3) : made.shape.element_count().constant().value_or(-1);
    if (count >= 0 && count <= 64 && !one_in(4)) {
      Elements elements;
      for (int64_t i = 0; i < count; ++i) {
        elements.integers.push_back(number());
        elements.reals.emplace_back(number().constant());
        elements.strings.push_back({"ab"});
      }
      made.elements = std::make_shared<const Elements>(std::move(elements));
    }
    if (dtype == DType::Resource || dtype == DType::Variant) {
      made.resource = std::make_shared<const Resource>(
          Resource{.components = std::vector<Tensor>(pick(3), tensor(DType::Unknown))});
    }
    return made;
  }

  Attribute attribute_item(const AttrSpec& spec) {
    constexpr const char* kWords[] = {"",       "NCHW",  "ab,b...->a...", "...,->",
                                      "aa->a,", "->...", "IGNORE"};
    if (one_in(25)) return {};
    switch (spec.kind) {
      case AttrSpec::Kind::Float:
        return {static_cast<double>(number().constant().value_or(0)) / 2};
      case AttrSpec::Kind::String:
        return {spec.allowed_strings.empty()
                    ? kWords[pick(std::size(kWords))]
                    : spec.allowed_strings[pick(std::ssize(spec.allowed_strings))]};
      case AttrSpec::Kind::Type: {
        const std::vector<DType>& allowed = spec.allowed_dtypes;
        const bool takes_int =
            allowed.empty() || std::count(allowed.begin(), allowed.end(), DType::Int32);
        return {takes_int ? DType::Int32 : allowed[pick(std::ssize(allowed))]};
      }
      case AttrSpec::Kind::Shape:
        return {shape()};
      case AttrSpec::Kind::Tensor:
        return {tensor(DType::Int32)};
      default:
        return {number()};
    }
  }

  std::mt19937 random_;
};

int rounds() {
  const char* given = std::getenv("GRAPHLINT_ROUNDS");
  return given ? std::stoi(given) : 16;
}

void expect_sound(const graph::NodeResult& result) {
  ASSERT_LE(result.findings.size(), 1U);
  const bool fails = !result.findings.empty() && result.findings[0].severity == Severity::Error;
  for (const Tensor& output : result.outputs) {
    ASSERT_EQ(output.state == Tensor::State::Poisoned, fails);
    ASSERT_LE(output.shape.rank(), kMaxRank);
    for (const Dim& size : output.shape.dims()) ASSERT_FALSE(below(size, 0));
  }
}

TEST(ShapeFunctions, SurviveMalformedOnnxNodes) {
  NodeMaker maker(1);
  for (const std::string_view op : sorted_ops(Dialect::Onnx)) {
    SCOPED_TRACE(op);
    for (int round = 0; round < rounds(); ++round) {
      const Graph graph{Dialect::Onnx, kNewestOpset - round % (kNewestOpset - kOldestOpset + 1)};
      const OpSpec* spec = operations().spec(graph, op);
      if (!spec) continue;
      std::vector<Tensor> inputs;
      const Node node = maker.make_onnx(*spec, inputs);
      expect_sound(operations().infer(graph, node, inputs, {.running = maker.one_in(2)}));
    }
  }
}

TEST(ShapeFunctions, SurviveMalformedNodes) {
  NodeMaker maker(1);
  for (const std::string_view op : sorted_ops()) {
    SCOPED_TRACE(op);
    for (int round = rounds(); round > 0; --round) {
      std::vector<Tensor> inputs;
      const Node node = maker.make(*graph::Catalog::tensorflow().op(op), inputs);
      expect_sound(operations().infer({}, node, inputs, {.building = maker.one_in(2)}));
    }
  }
}

Origin written_at(uint32_t line) { return {Origin::Kind::Written, Location::in("/a.cc", line, 1)}; }

Tensor matrix(const char* name, Dim rows, Dim columns) {
  return {.dtype = {DType::Float32},
          .shape = Shape({std::move(rows), std::move(columns)}),
          .name = name};
}

Node node_at(const char* op, uint32_t line) {
  return {.name = "step", .op = op, .at = Location::in("/a.cc", line, 1), .from_source = true};
}

TEST(Operations, TraceBothSizesThroughTheOpsBetween) {
  const Tensor input = matrix("x", {}, {128, written_at(1)});
  Tensor hidden = operations().infer({}, node_at("Relu", 3), {&input, 1}).outputs.at(0);
  hidden.name = "hidden";
  const Tensor operands[] = {hidden, matrix("w2", {64, written_at(2)}, {10, written_at(9)})};
  const graph::NodeResult result = operations().infer({}, node_at("MatMul", 4), operands);

  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_EQ(result.findings[0].message,
            "MatMul needs the columns of 'hidden' [?, 128] to equal the rows of 'w2' [64, 10]");
  std::vector<std::string> notes;
  for (const Note& note : result.findings[0].notes) {
    notes.push_back(graphlint::format("{}: {}", note.at.line, note.message));
  }
  EXPECT_EQ(notes,
            (std::vector<std::string>{"1: 128 comes from here", "3: Relu gives [?, 128] here",
                                      "2: 64 comes from here"}));
}

std::set<uint32_t> lines_behind(const Integer& value) {
  std::set<uint32_t> lines;
  for (const Origin::Step* step : value.origin().steps()) lines.insert(step->at.line);
  return lines;
}

Tensor integers(const std::vector<Integer>& values) {
  return {.dtype = {DType::Int32},
          .shape = Shape({Dim(std::ssize(values))}),
          .elements = std::make_shared<const Elements>(Elements{.integers = values})};
}

TEST(Operations, TraceWhatChoseAnElementOrMovedASize) {
  const Tensor lookup[] = {integers({{5, written_at(1)}, {7, written_at(2)}}),
                           integers({{1, written_at(3)}})};
  const Tensor picked = operations().infer({}, node_at("Gather", 9), lookup).outputs.at(0);
  EXPECT_EQ(lines_behind(picked.integers()->at(0)), (std::set<uint32_t>{2, 3}));

  const Tensor swap[] = {matrix("x", {5, written_at(1)}, {7, written_at(2)}),
                         integers({{1, written_at(3)}, {0, written_at(4)}})};
  const Tensor swapped = operations().infer({}, node_at("Transpose", 9), swap).outputs.at(0);
  EXPECT_EQ(lines_behind(swapped.shape[0]), (std::set<uint32_t>{2, 3}));
}

TEST(Operations, SayNothingBelowAFaultOrOnADeadBranch) {
  for (const Tensor::State state : {Tensor::State::Poisoned, Tensor::State::Dead}) {
    Tensor operands[] = {matrix("a", 2, 3), matrix("b", 4, 5)};
    operands[1].state = state;
    const graph::NodeResult result = operations().infer({}, node_at("MatMul", 1), operands);
    EXPECT_TRUE(result.findings.empty());
    EXPECT_EQ(result.outputs.at(0).state, state);
  }
}

TEST(Operations, KeepADoubtOnlyWhileSomethingIsUnknown) {
  Tensor input = matrix("x", {}, 3);
  input.doubt = Origin::doubt({}, "lost");
  EXPECT_TRUE(operations().infer({}, node_at("Relu", 1), {&input, 1}).outputs.at(0).doubt);
  EXPECT_FALSE(operations().infer({}, node_at("L2Loss", 1), {&input, 1}).outputs.at(0).doubt);
}

}  // namespace
}  // namespace graphlint::test
