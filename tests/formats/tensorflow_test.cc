#include <llvm/Support/LEB128.h>
#include <unistd.h>

#include <random>

#include "formats/limits.h"
#include "formats/scratch.h"

namespace graphlint::formats {
namespace {

using enum ReadError::Kind;
using TensorFlow = Scratch;

const std::string kLoad = "fixtures/cases/load/";
const std::string kBinary = kLoad + "capi-train-steps/plane.pb";
const std::string kText = kLoad + "capi-train-steps/plane.pbtxt";
const std::string kMeta = kLoad + "ckpt-meta-restore/runs/narrow/model.ckpt-200.meta";
const std::string kPrefix = kLoad + "ckpt-meta-restore/runs/narrow/model.ckpt-200";
const std::string kSaved = kLoad + "saved-signature-lookup/churn_model";
const std::string kOnnx = "fixtures/cases/onnx/embedding-gather/topics.onnx";

std::string constant(const std::string& name, const std::string& dtype, int64_t size,
                     const std::string& values) {
  return "node { name: '" + name +
         "' op: 'Const' attr { key: 'value' value { tensor { dtype: " + dtype +
         " tensor_shape { dim { size: " + std::to_string(size) + " } } " + values + " } } } }\n";
}

TEST_F(TensorFlow, TextAndBinaryGiveTheSameGraph) {
  const Graph binary = graph_of(kBinary);
  const Graph text = graph_of(kText);
  ASSERT_EQ(binary.nodes.size(), text.nodes.size());
  ASSERT_GT(binary.nodes.size(), 10U);
  for (const Node& read : binary.nodes) {
    EXPECT_EQ(read.op, node(text, read.name).op);
    EXPECT_EQ(read.attributes.size(), node(text, read.name).attributes.size());
    EXPECT_EQ(inputs(binary, read.name), inputs(text, read.name));
    EXPECT_EQ(read.at.line, 0U);
  }
}

TEST_F(TensorFlow, SortsNodesAndKeepsTheirLines) {
  const Graph graph = graph_of(write("g.pbtxt",
                                     "\xEF\xBB\xBF# A comment.\r\n"
                                     "node { name: 'c' op: 'Add' input: ['b:1', 'a', '^d'] }\r\n"
                                     "node { name: 'b' op: 'Foo' from_the_future { x: 1 } }\r\n"
                                     "\t\tnode { name: 'a' op: 'Foo' }\r\n"
                                     "node { name: 'd' op: 'NoOp' }\r\n"));
  EXPECT_EQ(graph.nodes.back().name, "c");
  EXPECT_EQ(inputs(graph, "c"), "b:1 a:0");
  EXPECT_EQ(graph.nodes[graph.nodes.back().control_inputs.at(0)].name, "d");
  EXPECT_EQ(node(graph, "b").at.line, 3U);
  EXPECT_EQ(node(graph, "a").at.column, 3U);
}

TEST_F(TensorFlow, OnlyALoopsBackEdgeMayCloseACycle) {
  const auto loop = [&](const std::string& op) {
    return read_model(write("g.pbtxt", "node { name: 'next' op: '" + op + "' input: 'merge' }" +
                                           "node { name: 'merge' op: 'Merge' input: 'next' }"));
  };
  EXPECT_EQ(must(loop("NextIteration")).meta_graphs[0].graph->nodes[0].name, "merge");
  EXPECT_EQ(error_of(loop("Identity")).cause, "has a cycle: 'next' needs 'merge' needs 'next'");
}

TEST_F(TensorFlow, RefusesDanglingInputsAndRepeatedNames) {
  const std::string first = "node { name: 'a' op: 'Foo' }\n";
  for (const char* second :
       {"node { name: 'b' op: 'Foo' input: 'c' }", "node { name: 'b' op: 'Foo' input: '^c' }",
        "node { name: 'b' op: 'Foo' input: 'a:4294967296' }", "node { name: 'a' op: 'Foo' }",
        "node { name: 'b' }"}) {
    const ReadError error = error_of(read_model(write("g.pbtxt", first + second)));
    EXPECT_EQ(error.kind, BadGraph) << second;
    EXPECT_EQ(error.at.line, 2U) << second;
  }
}

TEST_F(TensorFlow, AnEmptyShapeIsUnknownOnlyInOldGraphs) {
  const auto shape = [&](const std::string& producer) {
    const Graph graph = graph_of(
        write("g.pbtxt",
              "node { name: 'x' op: 'Placeholder' attr { key: 'shape' value { shape {} } } }"
              "versions { producer: " +
                  producer + " }"));
    return attribute<Shape>(graph.nodes[0], "shape");
  };
  EXPECT_FALSE(shape("21").ranked());
  EXPECT_TRUE(shape("22").ranked());
}

TEST_F(TensorFlow, KeepsOnlySmallConstants) {
  const std::string text =
      constant("filled", "DT_INT32", 3, "int_val: [4, 7]") + constant("zeros", "DT_INT64", 2, "") +
      constant("raw", "DT_INT16", 2, R"(tensor_content: '\377\377\001\001')") +
      constant("short", "DT_INT32", 2, R"(tensor_content: '\001')") +
      constant("huge", "DT_UINT64", 1, "uint64_val: 18446744073709551615") +
      constant("long", "DT_INT32", 200, "tensor_content: '" + std::string(800, 'a') + "'") +
      constant("large", "DT_INT32", kMaxKnownElements + 1, "int_val: 1") +
      constant("scale", "DT_FLOAT", 1, "float_val: 0.5") +
      constant("weights", "DT_FLOAT", 200, "tensor_content: '" + std::string(800, 'a') + "'") +
      constant("keys", "DT_STRING", 2, "string_val: ['w', 'b']");
  for (const std::string& file :
       {write("g.pbtxt", text), write("g.pb", encode("tf.GraphDef", text))}) {
    const Graph graph = graph_of(file);
    const auto value = [&](const char* name) {
      return attribute<Tensor>(node(graph, name), "value");
    };
    EXPECT_EQ(integers(value("filled")), "4 7 7");
    EXPECT_EQ(integers(value("zeros")), "0 0");
    EXPECT_EQ(integers(value("raw")), "-1 257");
    EXPECT_EQ(integers(value("short")), "unknown");
    EXPECT_EQ(integers(value("huge")), "?");
    EXPECT_TRUE(value("long").integers()->back().is(0x61616161));
    EXPECT_EQ(integers(value("large")), "unknown");
    EXPECT_EQ(value("scale").reals()->at(0), 0.5);
    EXPECT_EQ(value("weights").elements, nullptr);
    EXPECT_EQ(to_string(value("weights").shape), "[200]");
    EXPECT_EQ(value("keys").strings()->at(1).value, "b");
  }
}

TEST_F(TensorFlow, WeightsBeyondProtobufsLimitArePassedOver) {
  // A hole of 3 GiB in the file, as the last field of the last field of its one node.
  constexpr uint64_t kWeights = uint64_t{3} << 30;
  const auto around = [&](int number, const std::string& start) {
    std::string field(1, static_cast<char>(number << 3 | 2));
    llvm::raw_string_ostream stream(field);
    llvm::encodeULEB128(start.size() + kWeights, stream);
    return field + start;
  };
  const std::string tensor = encode("tf.TensorProto", "dtype: DT_INT8") + around(4, "");
  const std::string entry =
      encode("tf.NodeDef.Attr", "key: 'value'") + around(2, around(8, tensor));
  const std::string start =
      around(1, encode("tf.NodeDef", "name: 'w' op: 'Const'") + around(5, entry));
  ASSERT_EQ(truncate(write("large.pb", start).c_str(), start.size() + kWeights), 0);
  EXPECT_EQ(attribute<Tensor>(graph_of(path("large.pb")).nodes.at(0), "value").dtype, DType::Int8);
}

TEST_F(TensorFlow, FilledConstantsShareOneBudget) {
  std::string text;
  for (int64_t index = 0; index <= kMaxElementsPerFile / kMaxKnownElements; ++index) {
    text += constant(std::to_string(index), "DT_INT32", kMaxKnownElements, "int_val: 1");
  }
  const Graph graph = graph_of(write("g.pbtxt", text + constant("shape", "DT_INT32", 2, "")));
  EXPECT_NE(attribute<Tensor>(graph.nodes.front(), "value").elements, nullptr);
  EXPECT_EQ(attribute<Tensor>(graph.nodes.end()[-2], "value").elements, nullptr);
  EXPECT_EQ(integers(attribute<Tensor>(graph.nodes.back(), "value")), "0 0");
}

TEST_F(TensorFlow, ResolvesTheNamesInFunctions) {
  const Graph graph = graph_of(write("g.pbtxt", R"(
    node { name: 'call' op: 'outer' }
    library {
      function {
        signature { name: 'outer' input_arg { name: 'x' type: DT_FLOAT } output_arg { name: 'y' } }
        node_def { name: 'sum' op: 'AddN' input: ['x:indices:0', 'parse:dense_values:1', 'x'] }
        node_def { name: 'x' op: 'TopKV2' input: ['x', 'x'] }
        node_def { name: 'parse' op: 'ParseExample'
                   attr { key: 'Nsparse' value { i: 2 } }
                   attr { key: 'sparse_types' value { list { type: [DT_FLOAT, DT_FLOAT] } } } }
        node_def { name: 'again' op: 'outer' input: 'x' }
        ret { key: 'y' value: 'again:y:0' }
      }
      function { signature { name: 'never_called' } node_def { name: 'a' op: 'Abs' input: 'b' } }
    })"));
  ASSERT_EQ(graph.functions.size(), 1U);
  EXPECT_EQ(graph.nodes[0].op, "PartitionedCall");
  const Graph& body = *attribute<FunctionRef>(graph.nodes[0], "f").body;
  EXPECT_EQ(inputs(body, "sum"), "x:1 parse:7 x:0");
  EXPECT_EQ(node(body, "sum").inputs[2].source, body.inputs.at(0).endpoint);
  EXPECT_EQ(body.nodes[body.outputs.at(0).endpoint.node].name, "again");
  EXPECT_EQ(attribute<FunctionRef>(node(body, "again"), "f").body, nullptr);
}

TEST_F(TensorFlow, CutsALongChainOfCalls) {
  std::string text = "node { name: 'call' op: 'f0' } library {";
  for (int index = 0; index < 2 * kMaxNesting; ++index) {
    text += "function { signature { name: 'f" + std::to_string(index) +
            "' } node_def { name: 'call' op: 'f" + std::to_string(index + 1) + "' } }";
  }
  EXPECT_EQ(graph_of(write("g.pbtxt", text + "}")).functions.size(), kMaxNesting);
}

TEST_F(TensorFlow, ReadsASavedModel) {
  const Model model = must(read_model(kSaved, FileFormat::SavedModel));
  EXPECT_EQ(must(read_model(kSaved + "/saved_model.pb")).path, model.path);
  const MetaGraph& meta = model.meta_graphs.at(0);
  EXPECT_EQ(meta.tags, std::vector<std::string>{"serve"});
  EXPECT_EQ(meta.init_op, "NoOp");
  EXPECT_EQ(meta.saver->filename_tensor, "saver_filename:0");
  const Port& input = meta.signatures.at("score").inputs.at(0);
  EXPECT_EQ(meta.graph->nodes[input.endpoint.node].name + ":0", input.declared.name);
  EXPECT_NE(attribute<FunctionRef>(node(*meta.graph, "StatefulPartitionedCall"), "f").body,
            nullptr);
  EXPECT_TRUE(must(read_checkpoint(meta.variables_prefix))
                  .tensors.contains("_CHECKPOINTABLE_OBJECT_GRAPH"));
  EXPECT_EQ(must(read_model(kLoad + "saved-two-tags/export/digits")).meta_graphs.size(), 2U);
}

TEST_F(TensorFlow, ReadsATextSavedModelWithASparseInput) {
  write("m/saved_model.pbtxt", R"(saved_model_schema_version: 1 meta_graphs {
    graph_def { node { name: 'init' op: 'NoOp' } }
    collection_def { key: 'assets' value { any_list { value { [type.googleapis.com/a.B] {} } } } }
    collection_def { key: 'legacy_init_op' value { node_list { value: 'init' } } }
    signature_def { key: 's' value { inputs { key: 'x' value { coo_sparse {} } } } } })");
  const MetaGraph meta = must(read_model(path("m"))).meta_graphs.at(0);
  EXPECT_EQ(meta.init_op, "init");
  EXPECT_EQ(meta.variables_prefix, "");
  EXPECT_EQ(meta.graph->nodes[meta.signatures.at("s").inputs.at(0).endpoint.node].op, kUnknownOp);
}

TEST_F(TensorFlow, TellsEachFormatFromEveryOther) {
  using enum FileFormat;
  const std::vector<std::pair<std::string, FileFormat>> files = {
      {kBinary, GraphDef},
      {kText, TextGraphDef},
      {kMeta, MetaGraphDef},
      {write("m.pbtxt", "graph_def { node { name: 'a' op: 'NoOp' } }"), TextMetaGraphDef},
      {kSaved + "/saved_model.pb", SavedModel},
      {kOnnx, Onnx},
      {kPrefix + ".index", Checkpoint},
      {write("checkpoint", "model_checkpoint_path: 'a'"), CheckpointState}};
  for (const auto& [file, actual] : files) {
    EXPECT_EQ(recognise(file), actual) << file;
    for (const FileFormat wanted : {GraphDef, TextGraphDef, MetaGraphDef, SavedModel, Onnx}) {
      if (wanted == actual && wanted != SavedModel) continue;
      EXPECT_EQ(error_of(read_model(file, wanted)).actual, actual) << file;
    }
  }
  EXPECT_EQ(error_of(read_model(kText, GraphDef)).cause,
            "is a text GraphDef, not a binary GraphDef");
}

TEST_F(TensorFlow, PassesOverFilesThatAreNoGraphs) {
  for (const std::string& bytes :
       {std::string("item { id: 1 name: 'cat' }"), std::string("op { name: 'Abs' }"),
        std::string("node { calculator: 'Flow' options { op: 'x' } }"), std::string(),
        encode("onnx.TensorProto", "dims: 2 data_type: 7 int64_data: [10, 1, 5]")}) {
    EXPECT_EQ(recognise(write("other.pb", bytes)), std::nullopt) << bytes;
  }
}

TEST_F(TensorFlow, SaysWhyAFileCannotBeRead) {
  EXPECT_EQ(error_of(read_model(path("none.pb"))).kind, Missing);
  write("lfs/saved_model.pb", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
  const ReadError pointer = error_of(read_model(path("lfs"), FileFormat::SavedModel));
  EXPECT_EQ(pointer.kind, Missing);
  EXPECT_TRUE(pointer.cause.starts_with("is a Git LFS pointer"));
  EXPECT_EQ(error_of(read_model(path(""), FileFormat::SavedModel)).cause,
            "holds no saved_model.pb, but its folder 'lfs' does");
  EXPECT_EQ(
      llvm::toString(read_model(write("cut.pb", contents(kBinary).substr(0, 999))).takeError()),
      "'" + path("cut.pb") + "' is truncated: it ends after 999 bytes, within a field");
  EXPECT_EQ(error_of(read_model(write("cut.pbtxt", "node {\n op: 'Abs'\n name: 'a"))).at.line, 3U);
  std::string deep = "node { op: 'Abs' ";
  for (int level = 0; level < 100'000; ++level) deep += "a{";
  EXPECT_EQ(error_of(read_model(write("deep.pbtxt", deep))).kind, Malformed);
}

TEST_F(TensorFlow, ACutFileIsNeverTakenForAWholeOne) {
  for (const std::string& file : {kSaved + "/saved_model.pb", kOnnx, kPrefix + ".index"}) {
    const std::string whole = contents(file);
    for (size_t size = 1; size < whole.size(); size += 1 + whole.size() / 150) {
      const std::string cut = write("cut.index", whole.substr(0, size));
      EXPECT_EQ(error_of(read_model(cut)).kind, Malformed) << file << " at " << size;
      EXPECT_EQ(error_of(read_checkpoint(path("cut"))).kind, Malformed);
    }
  }
}

TEST_F(TensorFlow, ADamagedFileGivesAnErrorOrASoundGraph) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (const std::string& file : {kBinary, kMeta, kOnnx, kSaved + "/saved_model.pb"}) {
    for (int round = 0; round < 100; ++round) {
      std::string bytes = contents(file);
      bytes[random() % bytes.size()] = static_cast<char>(random());
      const auto model = llvm::expectedToOptional(read_model(write("damaged.pb", bytes)));
      if (!model) continue;
      for (NodeId id = 0; const Node& read : model->meta_graphs.at(0).graph->nodes) {
        for (const Input& input : read.inputs) ASSERT_LT(input.source.node, id);
        ++id;
      }
    }
  }
}

TEST_F(TensorFlow, ADamagedIndexNeverGivesOtherTensors) {
  const size_t count = must(read_checkpoint(kPrefix)).tensors.size();
  const std::string whole = contents(kPrefix + ".index");
  for (size_t position = 0; position < whole.size(); ++position) {
    write("c.index", std::string(whole).replace(position, 1, "\xff"));
    const auto checkpoint = llvm::expectedToOptional(read_checkpoint(path("c")));
    if (checkpoint) EXPECT_EQ(checkpoint->tensors.size(), count) << position;
  }
}

TEST_F(TensorFlow, NamesThePrefixThatWasMeant) {
  for (const char* suffix : {".index", ".meta", ".data-00000-of-00001"}) {
    EXPECT_EQ(
        error_of(read_checkpoint(kPrefix + suffix)).cause,
        "is one of a checkpoint's files, not a checkpoint's prefix: that is 'model.ckpt-200'");
  }
  write("run/checkpoint", "model_checkpoint_path: \"c-7\"\nall_model_checkpoint_paths: \"c-6\"\n");
  EXPECT_EQ(must(read_checkpoint_state(path("run"))), path("run/c-7"));
  EXPECT_EQ(error_of(read_checkpoint(path("run"))).actual, FileFormat::CheckpointState);
  EXPECT_EQ(error_of(read_checkpoint(kSaved)).actual, FileFormat::SavedModel);
  EXPECT_EQ(error_of(read_checkpoint(path("run/c-7"))).kind, Missing);
}

}  // namespace
}  // namespace graphlint::formats
