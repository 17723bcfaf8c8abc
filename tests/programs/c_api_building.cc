// Building a graph through the C API.
#include <cstring>
#include <vector>

#include "tensorflow/c/c_api.h"

TF_Status* status = TF_NewStatus();

TF_Output Placeholder(TF_Graph* graph, const char* name, std::vector<int64_t> shape) {
  TF_OperationDescription* node = TF_NewOperation(graph, "Placeholder", name);
  TF_SetAttrType(node, "dtype", TF_FLOAT);
  TF_SetAttrShape(node, "shape", shape.data(), shape.size());
  return {TF_FinishOperation(node, status), 0};
}

TF_Output Axis(TF_Graph* graph, int32_t axis) {
  TF_Tensor* value = TF_AllocateTensor(TF_INT32, nullptr, 0, sizeof axis);
  std::memcpy(TF_TensorData(value), &axis, sizeof axis);
  TF_OperationDescription* node = TF_NewOperation(graph, "Const", "axis");
  TF_SetAttrTensor(node, "value", value, status);
  TF_SetAttrType(node, "dtype", TF_TensorType(value));
  return {TF_FinishOperation(node, status), 0};
}

int main() {
  TF_Graph* graph = TF_NewGraph();
  const TF_Output halves[] = {Placeholder(graph, "a", {-1, 2}), Placeholder(graph, "b", {-1, 3})};
  TF_OperationDescription* node = TF_NewOperation(graph, "ConcatV2", "joined");
  TF_AddInputList(node, halves, 2);
  TF_AddInput(node, Axis(graph, 1));
  TF_Output joined = {TF_FinishOperation(node, status), 0};

  node = TF_NewOperation(graph, "MatMul", "scores");
  TF_AddInput(node, joined);
  TF_AddInput(node, Placeholder(graph, "weights", {4, 6}));
  TF_SetAttrBool(node, "transpose_b", 1);
  TF_FinishOperation(node, status);  // error: op-shape 'joined' [?, 5]

  int64_t shape[2];
  TF_GraphGetTensorShape(graph, halves[0], shape, 2, status);
  TF_AllocateTensor(TF_FLOAT, shape, 2, 8);  // error: tensor-bounds is given -1
  shape[0] = 1;
  TF_Tensor* value = TF_AllocateTensor(TF_FLOAT, shape, 2, 8);
  TF_Tensor* result;
  TF_Session* session = TF_NewSession(graph, TF_NewSessionOptions(), status);
  TF_SessionRun(  // error: feed-missing 'b'
      session, nullptr, halves, &value, 1, &joined, &result, 1, nullptr, 0, nullptr, status);
}
