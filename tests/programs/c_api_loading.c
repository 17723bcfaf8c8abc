// Loading and running models through the C API, from C.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/c/c_api.h"

static const char* const kDigits = "fixtures/cases/load/saved-two-tags/export/digits";

static void keep(void* data, size_t bytes, void* argument) {}

static TF_Session* load(TF_Graph* graph, const char* tag) {
  return TF_LoadSessionFromSavedModel(  // error: model-tag it has {train} and {serve}
      TF_NewSessionOptions(), NULL, kDigits, &tag, 1, graph, NULL, TF_NewStatus());
}

static TF_Tensor* classify(TF_Tensor* pixels) {
  TF_Graph* graph = TF_NewGraph();
  const char* tag = "serve";
  TF_Status* status = TF_NewStatus();
  TF_Session* session = TF_LoadSessionFromSavedModel(TF_NewSessionOptions(), NULL, kDigits, &tag, 1,
                                                     graph, NULL, status);
  if (TF_GetCode(status) != TF_OK) exit(1);
  TF_Output feeds[3] = {{TF_GraphOperationByName(graph, "pixels"), 0},
                        {TF_GraphOperationByName(graph, "keep_prob"), 0}};
  TF_Tensor* values[3] = {pixels, TF_AllocateTensor(TF_FLOAT, NULL, 0, sizeof(float))};
  int count = 2;
  // Only some exports have this input.
  TF_Operation* phase = TF_GraphOperationByName(graph, "learning_phase");
  if (phase != NULL) {
    feeds[count] = (TF_Output){phase, 0};
    values[count++] = TF_AllocateTensor(TF_BOOL, NULL, 0, 1);
  }
  TF_Output digit = {TF_GraphOperationByName(graph, "digit"), 0};
  TF_Tensor* result = NULL;
  TF_SessionRun(  // error: feed-shape 'pixels' takes [?, 64] but is fed [2, 32]
      session, NULL, feeds, values, count, &digit, &result, 1, NULL, 0, NULL, status);
  return result;
}

void reads_the_result(void) {
  const int64_t shape[] = {2, 64};
  TF_Tensor* digits = classify(TF_AllocateTensor(TF_FLOAT, shape, 2, 128 * sizeof(float)));
  const int64_t* right = TF_TensorData(digits);
  const char* bytes = TF_TensorData(digits);
  const int* wrong = TF_TensorData(digits);  // warning: tensor-dtype reads int32
  int64_t copy[3];
  memcpy(copy, TF_TensorData(digits), TF_TensorByteSize(digits));
  memcpy(copy, TF_TensorData(digits), sizeof copy);  // error: tensor-bounds reads 24 bytes
  TF_Dim(digits, 1);                                 // error: tensor-rank axis 1
}

void feeds_half_rows(void) {
  const int64_t shape[] = {2, 32};  // note: 32
  classify(TF_AllocateTensor(TF_FLOAT, shape, 2, 64 * sizeof(float)));
}

void makes_tensors(void) {
  static float samples[6];
  const int64_t shape[] = {2, 3};
  TF_NewTensor(TF_FLOAT, shape, 2, samples, sizeof samples, keep, NULL);
  TF_NewTensor(TF_FLOAT, shape, 2, samples, 6, keep, NULL);   // error: tensor-bounds 6 bytes
  TF_NewTensor(TF_INT32, shape, 2, samples, 24, keep, NULL);  // warning: tensor-dtype
  TF_AllocateTensor(TF_FLOAT, shape, 3, 24);                  // error: run-count 3 items
  TF_Tensor* roomy = TF_AllocateTensor(TF_UINT8, shape, 2, sizeof samples);
  memcpy(TF_TensorData(roomy), samples, sizeof samples);
}

void asks_for_another_tag(void) { load(TF_NewGraph(), "inference"); }

int has_labels(void) {
  TF_Graph* graph = TF_NewGraph();
  load(graph, "serve");
  return TF_GraphOperationByName(graph, "labels") != NULL;
}

int main(void) {
  TF_Graph* graph = TF_NewGraph();
  load(graph, "serve");
  if (!TF_GraphOperationByName(graph, "pixels:0")) {  // error: fetch-name did you mean 'pixels'
    exit(1);
  }
  return 0;
}
