// ONNX Runtime, with names and shapes read back from the session.
#include <onnxruntime_cxx_api.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

const char* const kSigns = "fixtures/cases/onnx/image-classifier/models/signs.onnx";
const char* const kTopics = "fixtures/cases/onnx/embedding-gather/topics.onnx";

Ort::Env env;

void AsksTheSession() {
  Ort::Session session(env, kSigns, Ort::SessionOptions());
  Ort::AllocatorWithDefaultOptions allocator;
  std::vector<std::string> names;
  std::vector<Ort::Value> values;
  for (size_t i = 0; i < session.GetInputCount(); ++i) {
    names.push_back(session.GetInputNameAllocated(i, allocator).get());
    const auto info = session.GetInputTypeInfo(i);
    const std::vector<int64_t> shape = info.GetTensorTypeAndShapeInfo().GetShape();
    values.push_back(Ort::Value::CreateTensor(allocator, shape.data(), shape.size(),
                                              info.GetTensorTypeAndShapeInfo().GetElementType()));
  }
  const char* input = names[0].c_str();
  const auto name = session.GetOutputNameAllocated(0, allocator);
  const char* output = name.get();
  auto results = session.Run(Ort::RunOptions(), &input, values.data(), values.size(), &output, 1);
  results[0].GetTensorData<float>();
  results[0].GetTensorMutableData<double>();  // warning: tensor-dtype 'probabilities' holds float32
  results[0].At<float>({0, 7});               // error: tensor-bounds index 7
  results[1].IsTensor();                      // error: fetch-index
}

void KeepsADynamicSize() {
  std::ifstream file(kTopics, std::ios::binary);
  const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
  Ort::Session session(env, bytes.data(), bytes.size(), Ort::SessionOptions());
  const auto shape = session.GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetShape();
  Ort::AllocatorWithDefaultOptions allocator;
  Ort::Value::CreateTensor<int64_t>(allocator, shape.data(), 2);  // error: tensor-bounds given -1
}

void ClaimsMoreThanItHas() {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  std::vector<float> grey(32 * 32);
  const int64_t shape[] = {1, 3, 32, 32};
  Ort::Value::CreateTensor(cpu, grey.data(), 3 * 32 * 32, shape, 4);  // error: tensor-bounds 1024
}

void BindsOnTheDevice() {
  Ort::Session session(env, kTopics, Ort::SessionOptions());
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  int64_t tokens[] = {2, 500};
  const int64_t shape[] = {1, 2};
  const Ort::Value input = Ort::Value::CreateTensor(cpu, tokens, 2, shape, 2);
  Ort::IoBinding binding(session);
  binding.BindInput("tokens", input);
  binding.BindOutput("logits", cpu);
  tokens[1] = 7;
  session.Run(Ort::RunOptions(), binding);
  binding.GetOutputValues()[0].GetTensorData<int>();  // warning: tensor-dtype 'logits'
  tokens[1] = 120;                                    // note: 120
  session.Run(Ort::RunOptions(), binding);            // error: gather-index 120
}

void TriesAnOlderName() {
  Ort::Session session(env, kTopics, Ort::SessionOptions());
  const int64_t shape[] = {1, 2};
  Ort::AllocatorWithDefaultOptions allocator;
  const Ort::Value input = Ort::Value::CreateTensor<int64_t>(allocator, shape, 2);
  const char* names[] = {"tokens", "output", "logits"};
  try {
    session.Run(Ort::RunOptions(), names, &input, 1, names + 1, 1);
  } catch (const Ort::Exception&) {
    session.Run(Ort::RunOptions(), names, &input, 1, names + 2, 1);
  }
}
