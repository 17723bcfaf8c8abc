// TensorFlow's C API, for C and C++.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define TF_CAPI_EXPORT

#ifdef __cplusplus
extern "C" {
#endif

typedef enum TF_DataType {
  TF_FLOAT = 1,
  TF_DOUBLE,
  TF_INT32,
  TF_UINT8,
  TF_INT16,
  TF_INT8,
  TF_STRING,
  TF_COMPLEX64,
  TF_INT64,
  TF_BOOL,
  TF_QINT8,
  TF_QUINT8,
  TF_QINT32,
  TF_BFLOAT16,
  TF_QINT16,
  TF_QUINT16,
  TF_UINT16,
  TF_COMPLEX128,
  TF_HALF,
  TF_RESOURCE,
  TF_VARIANT,
  TF_UINT32,
  TF_UINT64,
  TF_FLOAT8_E5M2,
  TF_FLOAT8_E4M3FN,
  TF_FLOAT8_E4M3FNUZ,
  TF_FLOAT8_E4M3B11FNUZ,
  TF_FLOAT8_E5M2FNUZ,
  TF_INT4,
  TF_UINT4,
  TF_COMPLEX = TF_COMPLEX64
} TF_DataType;

typedef enum TF_Code {
  TF_OK,
  TF_CANCELLED,
  TF_UNKNOWN,
  TF_INVALID_ARGUMENT,
  TF_DEADLINE_EXCEEDED,
  TF_NOT_FOUND,
  TF_ALREADY_EXISTS,
  TF_PERMISSION_DENIED,
  TF_RESOURCE_EXHAUSTED,
  TF_FAILED_PRECONDITION,
  TF_ABORTED,
  TF_OUT_OF_RANGE,
  TF_UNIMPLEMENTED,
  TF_INTERNAL,
  TF_UNAVAILABLE,
  TF_DATA_LOSS,
  TF_UNAUTHENTICATED
} TF_Code;

typedef struct TF_DeviceList TF_DeviceList;
typedef struct TF_Graph TF_Graph;
typedef struct TF_ImportGraphDefOptions TF_ImportGraphDefOptions;
typedef struct TF_Library TF_Library;
typedef struct TF_Operation TF_Operation;
typedef struct TF_OperationDescription TF_OperationDescription;
typedef struct TF_Session TF_Session;
typedef struct TF_SessionOptions TF_SessionOptions;
typedef struct TF_Status TF_Status;
typedef struct TF_Tensor TF_Tensor;

typedef struct TF_Buffer {
  const void* data;
  size_t length;
  void (*data_deallocator)(void* data, size_t length);
} TF_Buffer;

typedef struct TF_Input {
  TF_Operation* oper;
  int index;
} TF_Input;

typedef struct TF_Output {
  TF_Operation* oper;
  int index;
} TF_Output;

typedef struct TF_TString {
  uint64_t words[3];
} TF_TString;

const char* TF_Version(void);
TF_Library* TF_LoadLibrary(const char* path, TF_Status* status);
void TF_DeleteLibraryHandle(TF_Library* library);
TF_Buffer* TF_GetAllOpList(void);

TF_Status* TF_NewStatus(void);
void TF_DeleteStatus(TF_Status* status);
void TF_SetStatus(TF_Status* status, TF_Code code, const char* message);
TF_Code TF_GetCode(const TF_Status* status);
const char* TF_Message(const TF_Status* status);

TF_Buffer* TF_NewBuffer(void);
TF_Buffer* TF_NewBufferFromString(const void* data, size_t length);
void TF_DeleteBuffer(TF_Buffer* buffer);
TF_Buffer TF_GetBuffer(TF_Buffer* buffer);

size_t TF_DataTypeSize(TF_DataType dtype);
TF_Tensor* TF_NewTensor(TF_DataType dtype, const int64_t* dims, int rank, void* data, size_t bytes,
                        void (*deallocator)(void* data, size_t bytes, void* argument),
                        void* argument);
TF_Tensor* TF_AllocateTensor(TF_DataType dtype, const int64_t* dims, int rank, size_t bytes);
TF_Tensor* TF_TensorMaybeMove(TF_Tensor* tensor);
void TF_DeleteTensor(TF_Tensor* tensor);
TF_DataType TF_TensorType(const TF_Tensor* tensor);
int TF_NumDims(const TF_Tensor* tensor);
int64_t TF_Dim(const TF_Tensor* tensor, int axis);
void TF_SetShape(TF_Tensor* tensor, const int64_t* dims, int rank);
size_t TF_TensorByteSize(const TF_Tensor* tensor);
int64_t TF_TensorElementCount(const TF_Tensor* tensor);
void* TF_TensorData(const TF_Tensor* tensor);

void TF_StringInit(TF_TString* string);
void TF_StringCopy(TF_TString* string, const char* text, size_t size);
void TF_StringAssignView(TF_TString* string, const char* text, size_t size);
const char* TF_StringGetDataPointer(const TF_TString* string);
size_t TF_StringGetSize(const TF_TString* string);
void TF_StringDealloc(TF_TString* string);
void TF_TString_Init(TF_TString* string);
void TF_TString_Copy(TF_TString* string, const char* text, size_t size);
const char* TF_TString_GetDataPointer(const TF_TString* string);
size_t TF_TString_GetSize(const TF_TString* string);
void TF_TString_Dealloc(TF_TString* string);
size_t TF_StringEncodedSize(size_t size);
size_t TF_StringEncode(const char* text, size_t size, char* out, size_t room, TF_Status* status);
size_t TF_StringDecode(const char* encoded, size_t room, const char** text, size_t* size,
                       TF_Status* status);

TF_Graph* TF_NewGraph(void);
void TF_DeleteGraph(TF_Graph* graph);
TF_Operation* TF_GraphOperationByName(TF_Graph* graph, const char* name);
TF_Operation* TF_GraphNextOperation(TF_Graph* graph, size_t* position);
int TF_GraphNumFunctions(TF_Graph* graph);
int TF_GraphGetTensorNumDims(TF_Graph* graph, TF_Output output, TF_Status* status);
void TF_GraphGetTensorShape(TF_Graph* graph, TF_Output output, int64_t* dims, int rank,
                            TF_Status* status);
void TF_GraphSetTensorShape(TF_Graph* graph, TF_Output output, const int64_t* dims, int rank,
                            TF_Status* status);
void TF_GraphToGraphDef(TF_Graph* graph, TF_Buffer* graph_def, TF_Status* status);
void TF_AddGradients(TF_Graph* graph, TF_Output* y, int y_count, TF_Output* x, int x_count,
                     TF_Output* dx, TF_Status* status, TF_Output* dy);

TF_ImportGraphDefOptions* TF_NewImportGraphDefOptions(void);
void TF_DeleteImportGraphDefOptions(TF_ImportGraphDefOptions* options);
void TF_ImportGraphDefOptionsSetPrefix(TF_ImportGraphDefOptions* options, const char* prefix);
void TF_ImportGraphDefOptionsSetDefaultDevice(TF_ImportGraphDefOptions* options,
                                              const char* device);
void TF_ImportGraphDefOptionsAddInputMapping(TF_ImportGraphDefOptions* options, const char* name,
                                             int index, TF_Output replacement);
void TF_GraphImportGraphDef(TF_Graph* graph, const TF_Buffer* graph_def,
                            const TF_ImportGraphDefOptions* options, TF_Status* status);

TF_OperationDescription* TF_NewOperation(TF_Graph* graph, const char* op, const char* name);
void TF_SetDevice(TF_OperationDescription* node, const char* device);
void TF_AddInput(TF_OperationDescription* node, TF_Output input);
void TF_AddInputList(TF_OperationDescription* node, const TF_Output* inputs, int count);
void TF_AddControlInput(TF_OperationDescription* node, TF_Operation* input);
void TF_ColocateWith(TF_OperationDescription* node, TF_Operation* other);
void TF_SetAttrString(TF_OperationDescription* node, const char* name, const void* value,
                      size_t length);
void TF_SetAttrStringList(TF_OperationDescription* node, const char* name,
                          const void* const* values, const size_t* lengths, int count);
void TF_SetAttrInt(TF_OperationDescription* node, const char* name, int64_t value);
void TF_SetAttrIntList(TF_OperationDescription* node, const char* name, const int64_t* values,
                       int count);
void TF_SetAttrFloat(TF_OperationDescription* node, const char* name, float value);
void TF_SetAttrFloatList(TF_OperationDescription* node, const char* name, const float* values,
                         int count);
void TF_SetAttrBool(TF_OperationDescription* node, const char* name, unsigned char value);
void TF_SetAttrBoolList(TF_OperationDescription* node, const char* name,
                        const unsigned char* values, int count);
void TF_SetAttrType(TF_OperationDescription* node, const char* name, TF_DataType value);
void TF_SetAttrTypeList(TF_OperationDescription* node, const char* name, const TF_DataType* values,
                        int count);
void TF_SetAttrShape(TF_OperationDescription* node, const char* name, const int64_t* dims,
                     int rank);
void TF_SetAttrShapeList(TF_OperationDescription* node, const char* name,
                         const int64_t* const* dims, const int* ranks, int count);
void TF_SetAttrTensor(TF_OperationDescription* node, const char* name, TF_Tensor* value,
                      TF_Status* status);
TF_Operation* TF_FinishOperation(TF_OperationDescription* node, TF_Status* status);

const char* TF_OperationName(TF_Operation* node);
const char* TF_OperationOpType(TF_Operation* node);
const char* TF_OperationDevice(TF_Operation* node);
int TF_OperationNumInputs(TF_Operation* node);
int TF_OperationNumOutputs(TF_Operation* node);
int TF_OperationNumControlInputs(TF_Operation* node);
int TF_OperationNumControlOutputs(TF_Operation* node);
int TF_OperationInputListLength(TF_Operation* node, const char* name, TF_Status* status);
int TF_OperationOutputListLength(TF_Operation* node, const char* name, TF_Status* status);
TF_Output TF_OperationInput(TF_Input input);
TF_DataType TF_OperationInputType(TF_Input input);
TF_DataType TF_OperationOutputType(TF_Output output);
int TF_OperationOutputNumConsumers(TF_Output output);
void TF_OperationGetAttrInt(TF_Operation* node, const char* name, int64_t* value,
                            TF_Status* status);
void TF_OperationGetAttrType(TF_Operation* node, const char* name, TF_DataType* value,
                             TF_Status* status);
void TF_OperationGetAttrShape(TF_Operation* node, const char* name, int64_t* dims, int rank,
                              TF_Status* status);
void TF_OperationGetAttrTensor(TF_Operation* node, const char* name, TF_Tensor** value,
                               TF_Status* status);

TF_SessionOptions* TF_NewSessionOptions(void);
void TF_DeleteSessionOptions(TF_SessionOptions* options);
void TF_SetTarget(TF_SessionOptions* options, const char* target);
void TF_SetConfig(TF_SessionOptions* options, const void* proto, size_t length, TF_Status* status);
TF_Buffer* TF_CreateConfig(unsigned char use_xla, unsigned char allow_growth,
                           unsigned int cpu_devices);

TF_Session* TF_NewSession(TF_Graph* graph, const TF_SessionOptions* options, TF_Status* status);
TF_Session* TF_LoadSessionFromSavedModel(const TF_SessionOptions* options,
                                         const TF_Buffer* run_options, const char* folder,
                                         const char* const* tags, int tag_count, TF_Graph* graph,
                                         TF_Buffer* meta_graph_def, TF_Status* status);
void TF_SessionRun(TF_Session* session, const TF_Buffer* run_options, const TF_Output* inputs,
                   TF_Tensor* const* input_values, int input_count, const TF_Output* outputs,
                   TF_Tensor** output_values, int output_count, const TF_Operation* const* targets,
                   int target_count, TF_Buffer* run_metadata, TF_Status* status);
void TF_CloseSession(TF_Session* session, TF_Status* status);
void TF_DeleteSession(TF_Session* session, TF_Status* status);

TF_DeviceList* TF_SessionListDevices(TF_Session* session, TF_Status* status);
void TF_DeleteDeviceList(TF_DeviceList* devices);
int TF_DeviceListCount(const TF_DeviceList* devices);
const char* TF_DeviceListName(const TF_DeviceList* devices, int index, TF_Status* status);
const char* TF_DeviceListType(const TF_DeviceList* devices, int index, TF_Status* status);

#ifdef __cplusplus
}
#endif
