#include "graphlint/onnx.h"

#include "formats/scratch.h"

namespace graphlint::formats {
namespace {

class Onnx : public Scratch {
 protected:
  std::string model(const std::string& graph, const std::string& rest = "ir_version: 8") {
    return write("m/model.onnx", encode("onnx.ModelProto", "graph { " + graph + " } " + rest +
                                                               " opset_import { version: 17 }"));
  }

  /// The message on a model whose 24 bytes of weights are kept at `location`.
  std::string external(const std::string& location) {
    const auto findings =
        must(read_model(model("output { name: 'w' } initializer { name: 'w' dims: 6 data_type: 1 "
                              "is_external: true external_data { key: 'location' value: '" +
                              location + "' } }")))
            .findings;
    return findings.empty() ? "" : findings.at(0).message;
  }
};

TEST_F(Onnx, NamedSizesAreSymbols) {
  const Graph graph = graph_of("fixtures/cases/onnx/embedding-gather/topics.onnx");
  EXPECT_EQ(graph.version, 17);
  const Tensor& tokens = graph.inputs.at(0).declared;
  EXPECT_EQ(to_string(tokens), "'tokens' [batch, length]");
  EXPECT_EQ(tokens.dtype, DType::Int64);
  EXPECT_TRUE(same(tokens.shape[0], graph.outputs.at(0).declared.shape[0]));
  EXPECT_EQ(inputs(graph, "embed"), "embedding:0 tokens:0");
  EXPECT_EQ(to_string(attribute<Tensor>(node(graph, "embedding"), "value").shape), "[120, 8]");
}

TEST_F(Onnx, AQuestionMarkIsNoName) {
  const Graph graph = graph_of(model(R"(output { name: 'x' } input { name: 'x' type { tensor_type {
    shape { dim { dim_param: '?' } dim { dim_value: -1 } dim { dim_value: 0 } dim {} } } } })"));
  const Shape& shape = graph.inputs.at(0).declared.shape;
  EXPECT_EQ(to_string(shape), "[?, ?, 0, ?]");
  EXPECT_FALSE(shape[0].known());
}

TEST_F(Onnx, AnInitializerCanBeFedSinceVersion4) {
  const std::string graph = R"(initializer { name: 'w' data_type: 7 int64_data: 5 }
    input { name: 'w' } input { name: 'x' } output { name: 'w' })";
  EXPECT_EQ(graph_of(model(graph, "ir_version: 3")).inputs.size(), 1U);
  const Graph read = graph_of(model(graph, "ir_version: 4"));
  EXPECT_EQ(read.nodes[read.inputs.at(1).endpoint.node].op, "PlaceholderWithDefault");
}

TEST_F(Onnx, SortsNodesAndMarksWhatIsLeftOut) {
  const Graph graph = graph_of(model(R"(input { name: 'x' }
    node { op_type: 'Clip' input: ['b', '', 'x', ''] output: 'y' }
    node { op_type: 'Two' domain: 'my.ops' input: 'x' output: ['a', 'b'] })"));
  EXPECT_EQ(inputs(graph, "y"), "a:1 :0 x:0");
  EXPECT_EQ(graph.nodes.back().name, "y");
  EXPECT_EQ(graph.nodes[graph.nodes.back().inputs[1].source.node].op, kAbsentOp);
  EXPECT_EQ(node(graph, "a").op, "my.ops.Two");
}

TEST_F(Onnx, ALongListIsWeights) {
  std::string values;
  for (int64_t i = 0; i <= kMaxKnownElements; ++i) values += " floats: 1";
  const Graph graph =
      graph_of(model("node { op_type: 'Trees' output: 'y' attribute { name: 'values' type: FLOATS" +
                     values + " } }"));
  EXPECT_TRUE(
      std::holds_alternative<std::monostate>(node(graph, "y").attributes.at("values").value));
}

TEST_F(Onnx, RefusesBrokenGraphs) {
  for (const char* graph :
       {"node { op_type: 'Abs' input: 'a' output: 'a' }",
        "node { op_type: 'Abs' input: 'b' output: 'a' }",
        "input { name: 'a' } node { op_type: 'Foo' output: 'a' }", "output { name: 'a' }"}) {
    EXPECT_EQ(error_of(read_model(model(graph))).kind, ReadError::Kind::BadGraph) << graph;
  }
}

TEST_F(Onnx, OuterValuesBecomeInputsOfEverySubgraph) {
  const Graph graph = graph_of(model(R"(input { name: 'c' } input { name: 'a' } input { name: 'b' }
    node { op_type: 'If' input: 'c' output: 'y'
      attribute { name: 'then_branch' type: GRAPH g { output { name: 'b' } } }
      attribute { name: 'else_branch' type: GRAPH g { output { name: 'z' }
        node { op_type: 'Nest' output: 'z'
               attribute { name: 'body' type: GRAPH g { output { name: 'a' } } } } } } })"));
  EXPECT_EQ(inputs(graph, "y"), "c:0 a:0 b:0");
  EXPECT_TRUE(attribute<Integer>(node(graph, "y"), std::string(kOnnxCaptured)).is(2));
  const Graph& then = *attribute<FunctionRef>(node(graph, "y"), "then_branch").body;
  EXPECT_EQ(then.outputs.at(0).endpoint, then.inputs.at(1).endpoint);
  EXPECT_EQ(inputs(*attribute<FunctionRef>(node(graph, "y"), "else_branch").body, "z"), "a:0");
}

TEST_F(Onnx, ALocalFunctionTakesTheAttributesOfEachCall) {
  const Graph graph = graph_of(model(R"(input { name: 'x' }
    node { op_type: 'F' domain: 'my' input: 'x' output: 'a' attribute { name: 'n' type: INT i: 3 } }
    node { op_type: 'F' domain: 'my' input: 'x' output: 'b' })",
                                     R"(ir_version: 9
    functions { name: 'F' domain: 'my' input: ['p', 'optional'] output: 'q'
      attribute_proto { name: 'n' type: INT i: 1 }
      node { op_type: 'Flatten' input: 'p' output: 'q' attribute { name: 'axis' ref_attr_name: 'n' } }
      node { op_type: 'F' domain: 'my' input: 'p' output: 'again' } })"));
  const auto body = [&](const char* call) {
    return attribute<FunctionRef>(node(graph, call), "f").body;
  };
  EXPECT_TRUE(attribute<Integer>(node(*body("a"), "q"), "axis").is(3));
  EXPECT_TRUE(attribute<Integer>(node(*body("b"), "q"), "axis").is(1));
  EXPECT_EQ(body("a")->inputs.size(), 1U);
  EXPECT_EQ(node(*body("a"), "again").op, "my.F");
}

TEST_F(Onnx, CallsThatDoubleAtEachLevelAreCutShort) {
  std::string functions = "ir_version: 8";
  for (int level = 0; level < 60; ++level) {
    const std::string call = "node { op_type: 'F" + std::to_string(level + 1) + "' name: '" +
                             std::string(10'000, 'n') + "' }";
    functions += " functions { name: 'F" + std::to_string(level) + "' " + call + call + " }";
  }
  const Graph graph = graph_of(model("node { op_type: 'F0' } node { op_type: 'F0' }", functions));
  EXPECT_EQ(graph.nodes.at(0).op, "PartitionedCall");
  EXPECT_EQ(graph.nodes.at(1).op, "F0");
}

TEST_F(Onnx, ExternalDataMustLieInTheModelsFolder) {
  write("m/data/w.bin", std::string(24, '\0'));
  write("m/short.bin", std::string(23, '\0'));
  write("outside.bin", std::string(24, '\0'));
  EXPECT_EQ(external("data/w.bin"), "");
  EXPECT_EQ(external("w.bin"), "the data of 'w' is kept in 'w.bin', which does not exist");
  EXPECT_TRUE(external("short.bin").ends_with("is truncated: it has 23 of at least 24 bytes"));
  EXPECT_TRUE(external("data/../../outside.bin").ends_with("lies outside the model's folder"));
  EXPECT_TRUE(external(path("outside.bin")).ends_with("lies outside the model's folder"));
  ASSERT_FALSE(llvm::sys::fs::create_link(path("nowhere"), path("m/link")));
  EXPECT_EQ(external("link/w.bin"), "");
}

TEST_F(Onnx, WeightsOfTheWrongLengthAreAFinding) {
  const Model read =
      must(read_model(model("output { name: 'w' } initializer { name: 'w' dims: 99 "
                            "data_type: 1 raw_data: '" +
                            std::string(400, 'a') + "' }")));
  EXPECT_EQ(read.findings.at(0).message,
            "the float32 constant 'w' [99] needs 396 bytes, but the model holds 400");
}

}  // namespace
}  // namespace graphlint::formats
