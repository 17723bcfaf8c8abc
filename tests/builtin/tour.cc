// Compiles against real TensorFlow and against the built-in declarations, which so agree on each
// type, conversion and number below. It includes no standard header, as many programs do not.
#include "tensorflow/c/c_api.h"
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/nn_ops_internal.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/cc/saved_model/loader.h"
#include "tensorflow/cc/saved_model/signature_constants.h"
#include "tensorflow/cc/saved_model/tag_constants.h"
#include "tensorflow/core/example/example.pb.h"
#include "tensorflow/core/framework/tensor_util.h"
#include "tensorflow/core/graph/graph_def_builder.h"
#include "tensorflow/core/lib/io/path.h"
#include "tensorflow/core/lib/strings/stringprintf.h"
#include "tensorflow/core/util/command_line_flags.h"
#include "tensorflow/core/util/tensor_bundle/tensor_bundle.h"

using namespace tensorflow;
using namespace tensorflow::ops;

static_assert(DT_HALF == 19 && DT_UINT4 == 30 && DT_BOOL_REF == 110);
static_assert(TF_HALF == 19 && TF_UINT4 == 30 && TF_UNAUTHENTICATED == 16);
static_assert(static_cast<int>(absl::StatusCode::kUnauthenticated) == error::UNAUTHENTICATED);
static_assert(DataTypeToEnum<tstring>::value == DT_STRING);
static_assert(sizeof(Eigen::half) == 2 && sizeof(TF_TString) == 24);

static_assert(std::is_same_v<Status, absl::Status> && std::is_same_v<Mul, Multiply>);
static_assert(std::is_same_v<decltype(Split::output), OutputList>);
static_assert(std::is_same_v<decltype(ops::internal::ReluGrad::backprops), Output>);
static_assert(std::is_same_v<decltype(Squeeze::Attrs::axis_), absl::Span<const int>>);
static_assert(std::is_same_v<
              decltype(std::declval<const Tensor>().matrix<float>()),
              Eigen::TensorMap<Eigen::Tensor<const float, 2, Eigen::RowMajor>, Eigen::Aligned>>);

static_assert(std::is_convertible_v<Add, Input> && std::is_convertible_v<NoOp, Operation>);
static_assert(!std::is_convertible_v<Unique, Output> && !std::is_convertible_v<Add, Operation>);
static_assert(std::is_convertible_v<TensorShape, PartialTensorShape>);
static_assert(!std::is_convertible_v<PartialTensorShape, TensorShape>);
static_assert(!std::is_convertible_v<std::vector<int64_t>, TensorShape>);
static_assert(!std::is_constructible_v<TensorShape, std::vector<int>>);
static_assert(!std::is_convertible_v<float, Tensor> && std::is_convertible_v<const char*, Input>);

Status build_and_run() {
  const Scope root = Scope::NewRootScope();
  auto x = Placeholder(root.WithOpName("x", 1), DT_FLOAT, Placeholder::Shape({-1, 2}));
  auto weights = Variable(root, {2, 2}, DT_FLOAT);
  auto assign = Assign(root, weights, {{1.f, 2.f}, {3.f, 4.f}});
  auto y = MatMul(root, x, weights, MatMul::TransposeA(false).TransposeB(true));
  auto joined =
      Concat(root, OutputList{y, Const<float>(root, {{1, 2}}), Const(root, 0.f, {1, 2})}, 0);
  auto pooled =
      MaxPool(root, Reshape(root, joined, {1, -1, 2, 1}), {1, 2, 2, 1}, {1, 1, 1, 1}, "SAME");

  Tensor batch(DT_FLOAT, {1, 2});
  batch.matrix<float>().setValues({{1, 2}});
  std::fill_n(batch.flat<float>().data(), batch.NumElements(), std::sqrt(2.f));
  std::vector<Tensor> outputs;
  TF_RETURN_IF_ERROR(ClientSession(root).Run({{x, batch}}, {pooled, assign}, &outputs));
  const Eigen::Tensor<float, 0, Eigen::RowMajor> highest = outputs[0].flat<float>().maximum();
  std::cout << std::setw(8) << highest() << outputs[0].shaped<float, 2>({1, 2}) << std::endl;
  for (const TensorShapeDim dim : batch.shape()) CHECK_GT(dim.size, 0) << batch.shape();

  Node* node = nullptr;
  return NodeBuilder("sum", "AddN")
      .Input({{y.node()}, {x.node(), 0}})
      .Attr("T", DT_FLOAT)
      .Finalize(root.graph(), &node);
}

StatusOr<Tensor> load_and_run(const string& folder) {
  SessionOptions options;
  options.config.mutable_gpu_options()->set_allow_growth(true);
  (*options.config.mutable_device_count())["GPU"] = 0;
  SavedModelBundle bundle;
  TF_RETURN_IF_ERROR(LoadSavedModel(options, {}, folder, {kSavedModelTagServe}, &bundle));
  const google::protobuf::Map<string, TensorInfo>& inputs =
      bundle.GetSignatures().at(kDefaultServingSignatureDefKey).inputs();
  for (const auto& [key, info] : inputs) LOG(INFO) << key << info.tensor_shape().dim(0).size();
  google::protobuf::Map<string, TensorInfo> ports;
  ports.insert(inputs.begin(), inputs.end());

  Example example;
  (*example.mutable_features()->mutable_feature())["age"].mutable_int64_list()->add_value(7);
  std::vector<Tensor> outputs;
  TF_CHECK_OK(
      bundle.session->Run({{inputs.begin()->second.name(), Tensor(example.SerializeAsString())}},
                          {"y:0"}, {}, &outputs));
  if (outputs.empty()) return errors::Internal("no output from ", folder);
  return tensor::DeepCopy(outputs[0]);
}

Status read_checkpoint(int argc, char** argv) {
  string folder;
  int32 step = 0;
  Flags::Parse(&argc, argv, {Flag("folder", &folder, ""), Flag("step", &step, "")});
  TF_ASSIGN_OR_RETURN(Tensor value, load_and_run(folder));
  BundleReader reader(Env::Default(), io::JoinPath(folder, strings::Printf("model-%d", step)));
  return reader.Lookup("weights", &value);
}
