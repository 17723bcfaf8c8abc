// Asks a real TensorFlow what it registers, for scripts/generate-catalog. One fact a line.
#include <iostream>
#include <string>
#include <vector>

#include "google/protobuf/util/json_util.h"
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/framework/grad_op_registry.h"
#include "tensorflow/cc/ops/array_ops.h"
#include "tensorflow/cc/ops/math_ops.h"
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/graph/node_builder.h"
#include "tensorflow/core/public/version.h"
#include "wrapper_headers.inc"

using namespace tensorflow;

namespace {

std::string last_built;

std::string to_json(const google::protobuf::Message& message) {
  std::string text;
  TF_CHECK_OK(google::protobuf::util::MessageToJsonString(message, &text));
  return text;
}

void print_ops() {
  OpList ops;
  OpRegistry::Global()->Export(/*include_internal=*/true, &ops);
  for (const OpDef& op : ops.op()) {
    std::cout << "op " << to_json(op) << "\n";
    ops::GradFunc gradient = nullptr;
    if (ops::GradOpRegistry::Global()->Lookup(op.name(), &gradient).ok()) {
      std::cout << "gradient " << op.name() << (gradient ? " defined\n" : " not-needed\n");
    }
  }
  const KernelList kernels = GetAllRegisteredKernels();
  for (const KernelDef& kernel : kernels.kernel()) {
    std::cout << "kernel " << to_json(kernel) << "\n";
  }
}

// Cast's kernel is registered for all dtypes, and refuses a pair only when it is run.
void print_casts(const std::vector<DataType>& dtypes) {
  for (const DataType from : dtypes) {
    for (const DataType to : dtypes) {
      const Scope scope = Scope::NewRootScope();
      const ops::Placeholder input(scope, from);
      const ops::Cast cast(scope, input, to);
      SessionOptions options;
      options.config.mutable_graph_options()->mutable_rewrite_options()->set_disable_meta_optimizer(
          true);
      std::vector<Tensor> outputs;
      if (ClientSession(scope, options).Run({{input, Tensor(from, {1})}}, {cast}, &outputs).ok()) {
        std::cout << "cast " << DataType_Name(from) << " " << DataType_Name(to) << "\n";
      }
    }
  }
}

void print_wrappers() {
  const Output tensor = ops::Placeholder(Scope::NewRootScope(), DT_FLOAT);
  const Input input(tensor);
  const InputList list(OutputList{tensor});
#define PROBE(type, ...)                                                            \
  (void)ops::type(Scope::DisabledShapeInferenceScope() __VA_OPT__(, ) __VA_ARGS__); \
  std::cout << "class " #type " " << last_built << "\n";
#include "wrapper_calls.inc"
}

}  // namespace

// A class's header does not say which op it builds. This takes the place of the library's own
// constructor, to overhear it.
NodeBuilder::NodeBuilder(absl::string_view name, absl::string_view op,
                         const OpRegistryInterface* registry, const NodeDebugInfo* debug)
    : NodeBuilder(NodeDefBuilder(name, op, registry, debug)) {
  last_built = absl::StrCat(name, " ", op);
}

int main(int argc, char** argv) {
  std::vector<DataType> dtypes(argc - 1);
  for (int i = 1; i < argc; ++i) CHECK(DataType_Parse(argv[i], &dtypes[i - 1])) << argv[i];
  std::cout << "version " << TF_VERSION_STRING << "\n";
  print_ops();
  print_wrappers();
  print_casts(dtypes);
}
