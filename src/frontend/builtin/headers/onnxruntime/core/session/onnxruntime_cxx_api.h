// ONNX Runtime's C++ API.
#pragma once

#include <graphlint/standard_library.h>
#include <onnxruntime/core/session/onnxruntime_c_api.h>

#include <array>
#include <exception>
#include <memory>
#include <unordered_map>

namespace Ort {

struct Exception : std::exception {
  Exception(std::string message, OrtErrorCode code);
  OrtErrorCode GetOrtErrorCode() const;
  const char* what() const noexcept override;
};

const OrtApi& GetApi();
std::string GetVersionString();
std::vector<std::string> GetAvailableProviders();
void ThrowOnError(OrtStatus* status);

#define GRAPHLINT_ORT_SHORT_FLOAT(Name)  \
  struct Name {                          \
    Name();                              \
    explicit Name(float number);         \
    static Name FromBits(uint16_t bits); \
    float ToFloat() const;               \
    explicit operator float() const;     \
    uint16_t val;                        \
  }
GRAPHLINT_ORT_SHORT_FLOAT(Float16_t);
GRAPHLINT_ORT_SHORT_FLOAT(BFloat16_t);

struct IoBinding;
struct Session;
struct TypeInfo;
struct Value;

namespace detail {

template <typename T>
struct Unowned;

template <typename T>
struct Base {
  operator T*() const;
  T* release();
};
template <typename T>
struct Base<Unowned<T>> {
  operator T*() const;
};

struct AllocatedFree {
  explicit AllocatedFree(OrtAllocator* allocator);
  void operator()(void* pointer) const;
};

template <typename T>
struct MemoryInfoImpl : Base<T> {
  std::string GetAllocatorName() const;
  OrtAllocatorType GetAllocatorType() const;
  OrtMemType GetMemoryType() const;
  int GetDeviceId() const;
};

template <typename T>
struct TensorTypeAndShapeInfoImpl : Base<T> {
  ONNXTensorElementDataType GetElementType() const;
  size_t GetElementCount() const;
  size_t GetDimensionsCount() const;
  std::vector<int64_t> GetShape() const;
  void GetDimensions(int64_t* sizes, size_t count) const;
  std::vector<const char*> GetSymbolicDimensions() const;
  void GetSymbolicDimensions(const char** names, size_t count) const;
};

}  // namespace detail

using AllocatedStringPtr = std::unique_ptr<char, detail::AllocatedFree>;
using ConstMemoryInfo = detail::MemoryInfoImpl<detail::Unowned<const OrtMemoryInfo>>;
using ConstTensorTypeAndShapeInfo =
    detail::TensorTypeAndShapeInfoImpl<detail::Unowned<const OrtTensorTypeAndShapeInfo>>;

struct Status : detail::Base<OrtStatus> {
  explicit Status(OrtStatus* status);
  bool IsOK() const;
  OrtErrorCode GetErrorCode() const;
  std::string GetErrorMessage() const;
};

struct Env : detail::Base<OrtEnv> {
  explicit Env(std::nullptr_t);
  Env(OrtLoggingLevel level = ORT_LOGGING_LEVEL_WARNING, const char* log_id = "");
  Env(const OrtThreadingOptions* threading, OrtLoggingLevel level = ORT_LOGGING_LEVEL_WARNING,
      const char* log_id = "");
  Env& EnableTelemetryEvents();
  Env& DisableTelemetryEvents();
};

struct MemoryInfo : detail::MemoryInfoImpl<OrtMemoryInfo> {
  explicit MemoryInfo(std::nullptr_t);
  MemoryInfo(const char* name, OrtAllocatorType allocator, int device, OrtMemType memory);
  static MemoryInfo CreateCpu(OrtAllocatorType allocator, OrtMemType memory);
  ConstMemoryInfo GetConst() const;
};

namespace detail {
template <typename T>
struct AllocatorImpl : Base<T> {
  void* Alloc(size_t bytes);
  void Free(void* pointer);
  ConstMemoryInfo GetInfo() const;
};
}  // namespace detail

struct AllocatorWithDefaultOptions : detail::AllocatorImpl<detail::Unowned<OrtAllocator>> {
  AllocatorWithDefaultOptions();
};

struct Allocator : detail::AllocatorImpl<OrtAllocator> {
  explicit Allocator(std::nullptr_t);
  Allocator(const Session& session, const OrtMemoryInfo* memory);
};

struct RunOptions : detail::Base<OrtRunOptions> {
  RunOptions();
  explicit RunOptions(std::nullptr_t);
  RunOptions& SetRunLogVerbosityLevel(int level);
  RunOptions& SetRunLogSeverityLevel(int level);
  RunOptions& SetRunTag(const char* tag);
  RunOptions& AddConfigEntry(const char* key, const char* value);
  RunOptions& SetTerminate();
  RunOptions& UnsetTerminate();
};

struct SessionOptions : detail::Base<OrtSessionOptions> {
  SessionOptions();
  explicit SessionOptions(std::nullptr_t);
  SessionOptions Clone() const;
  SessionOptions& SetIntraOpNumThreads(int threads);
  SessionOptions& SetInterOpNumThreads(int threads);
  SessionOptions& SetGraphOptimizationLevel(GraphOptimizationLevel level);
  SessionOptions& SetExecutionMode(ExecutionMode mode);
  SessionOptions& SetOptimizedModelFilePath(const ORTCHAR_T* path);
  SessionOptions& SetLogId(const char* id);
  SessionOptions& SetLogSeverityLevel(int level);
  SessionOptions& EnableProfiling(const ORTCHAR_T* prefix);
  SessionOptions& DisableProfiling();
  SessionOptions& EnableCpuMemArena();
  SessionOptions& DisableCpuMemArena();
  SessionOptions& EnableMemPattern();
  SessionOptions& DisableMemPattern();
  SessionOptions& DisablePerSessionThreads();
  SessionOptions& AddConfigEntry(const char* key, const char* value);
  SessionOptions& AddFreeDimensionOverrideByName(const char* name, int64_t size);
  SessionOptions& Add(OrtCustomOpDomain* domain);
  SessionOptions& RegisterCustomOpsLibrary(const ORTCHAR_T* path);
  SessionOptions& AppendExecutionProvider(
      const std::string& name, const std::unordered_map<std::string, std::string>& options = {});
  SessionOptions& AppendExecutionProvider_CUDA(const OrtCUDAProviderOptions& options);
  SessionOptions& AppendExecutionProvider_CUDA_V2(const OrtCUDAProviderOptionsV2& options);
  SessionOptions& AppendExecutionProvider_TensorRT(const OrtTensorRTProviderOptions& options);
  SessionOptions& AppendExecutionProvider_TensorRT_V2(const OrtTensorRTProviderOptionsV2& options);
  SessionOptions& AppendExecutionProvider_OpenVINO(const OrtOpenVINOProviderOptions& options);
  SessionOptions& AppendExecutionProvider_OpenVINO_V2(
      const std::unordered_map<std::string, std::string>& options = {});
};

struct TensorTypeAndShapeInfo : detail::TensorTypeAndShapeInfoImpl<OrtTensorTypeAndShapeInfo> {
  explicit TensorTypeAndShapeInfo(std::nullptr_t);
  ConstTensorTypeAndShapeInfo GetConst() const;
};

struct TypeInfo : detail::Base<OrtTypeInfo> {
  explicit TypeInfo(std::nullptr_t);
  ConstTensorTypeAndShapeInfo GetTensorTypeAndShapeInfo() const;
  ONNXType GetONNXType() const;
};

struct ModelMetadata {
  AllocatedStringPtr GetProducerNameAllocated(OrtAllocator* allocator) const;
  AllocatedStringPtr GetGraphNameAllocated(OrtAllocator* allocator) const;
  AllocatedStringPtr GetDescriptionAllocated(OrtAllocator* allocator) const;
  std::vector<AllocatedStringPtr> GetCustomMetadataMapKeysAllocated(OrtAllocator* allocator) const;
  AllocatedStringPtr LookupCustomMetadataMapAllocated(const char* key,
                                                      OrtAllocator* allocator) const;
  int64_t GetVersion() const;
};

struct Value : detail::Base<OrtValue> {
  Value();
  Value(std::nullptr_t);
  explicit Value(OrtValue* value);
  Value(Value&&) = default;
  Value& operator=(Value&&) = default;

  template <typename T>
  static Value CreateTensor(const OrtMemoryInfo* memory, T* data, size_t elements,
                            const int64_t* shape, size_t rank);
  static Value CreateTensor(const OrtMemoryInfo* memory, void* data, size_t bytes,
                            const int64_t* shape, size_t rank, ONNXTensorElementDataType type);
  template <typename T>
  static Value CreateTensor(OrtAllocator* allocator, const int64_t* shape, size_t rank);
  static Value CreateTensor(OrtAllocator* allocator, const int64_t* shape, size_t rank,
                            ONNXTensorElementDataType type);
  static Value CreateMap(const Value& keys, const Value& values);
  static Value CreateSequence(const std::vector<Value>& values);

  bool IsTensor() const;
  bool HasValue() const;
  size_t GetCount() const;
  Value GetValue(int index, OrtAllocator* allocator) const;
  TypeInfo GetTypeInfo() const;
  TensorTypeAndShapeInfo GetTensorTypeAndShapeInfo() const;
  ConstMemoryInfo GetTensorMemoryInfo() const;
  size_t GetTensorSizeInBytes() const;
  template <typename T>
  const T* GetTensorData() const;
  template <typename T>
  T* GetTensorMutableData();
  const void* GetTensorRawData() const;
  void* GetTensorMutableRawData();
  template <typename T>
  T& At(const std::vector<int64_t>& location);

  void FillStringTensor(const char* const* strings, size_t count);
  void FillStringTensorElement(const char* string, size_t index);
  size_t GetStringTensorDataLength() const;
  size_t GetStringTensorElementLength(size_t index) const;
  std::string GetStringTensorElement(size_t index) const;
  void GetStringTensorElement(size_t room, size_t index, void* buffer) const;
  void GetStringTensorContent(void* buffer, size_t room, size_t* offsets, size_t count) const;
};

struct Session : detail::Base<OrtSession> {
  explicit Session(std::nullptr_t);
  Session(const Env& env, const ORTCHAR_T* path, const SessionOptions& options);
  Session(const Env& env, const ORTCHAR_T* path, const SessionOptions& options,
          OrtPrepackedWeightsContainer* weights);
  Session(const Env& env, const void* model, size_t bytes, const SessionOptions& options);

  std::vector<Value> Run(const RunOptions& options, const char* const* input_names,
                         const Value* inputs, size_t input_count, const char* const* output_names,
                         size_t output_count);
  void Run(const RunOptions& options, const char* const* input_names, const Value* inputs,
           size_t input_count, const char* const* output_names, Value* outputs,
           size_t output_count);
  void Run(const RunOptions& options, const IoBinding& binding);

  size_t GetInputCount() const;
  size_t GetOutputCount() const;
  size_t GetOverridableInitializerCount() const;
  std::vector<std::string> GetInputNames() const;
  std::vector<std::string> GetOutputNames() const;
  AllocatedStringPtr GetInputNameAllocated(size_t index, OrtAllocator* allocator) const;
  AllocatedStringPtr GetOutputNameAllocated(size_t index, OrtAllocator* allocator) const;
  TypeInfo GetInputTypeInfo(size_t index) const;
  TypeInfo GetOutputTypeInfo(size_t index) const;
  ModelMetadata GetModelMetadata() const;
  AllocatedStringPtr EndProfilingAllocated(OrtAllocator* allocator);

  // Of older releases.
  char* GetInputName(size_t index, OrtAllocator* allocator) const;
  char* GetOutputName(size_t index, OrtAllocator* allocator) const;
};

struct IoBinding : detail::Base<OrtIoBinding> {
  explicit IoBinding(std::nullptr_t);
  explicit IoBinding(Session& session);
  void BindInput(const char* name, const Value& value);
  void BindOutput(const char* name, const Value& value);
  void BindOutput(const char* name, const OrtMemoryInfo* memory);
  void ClearBoundInputs();
  void ClearBoundOutputs();
  void SynchronizeInputs();
  void SynchronizeOutputs();
  std::vector<std::string> GetOutputNames() const;
  std::vector<Value> GetOutputValues() const;
};

}  // namespace Ort
