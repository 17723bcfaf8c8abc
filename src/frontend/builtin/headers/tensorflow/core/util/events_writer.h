// Writing summaries for TensorBoard.
#pragma once

#include <tensorflow/core/framework/graph.pb.h>
#include <tensorflow/core/framework/tensor.h>
#include <tensorflow/core/platform/env.h>

namespace tensorflow {

class Summary_Value : public protobuf::Message {
 public:
  GRAPHLINT_STRING(tag);
  GRAPHLINT_NUMBER(float, simple_value);
};

class Summary : public protobuf::Message {
 public:
  using Value = Summary_Value;
  Summary();
  GRAPHLINT_MESSAGES(Value, value);
};

class Event : public protobuf::Message {
 public:
  Event();
  GRAPHLINT_NUMBER(double, wall_time);
  GRAPHLINT_NUMBER(int64_t, step);
  GRAPHLINT_STRING(graph_def);
  GRAPHLINT_MESSAGE(Summary, summary);
};

class EventsWriter {
 public:
  explicit EventsWriter(const string& prefix);
  Status Init();
  string FileName();
  void WriteEvent(const Event& event);
  Status Flush();
  Status Close();
};

class SummaryWriterInterface {
 public:
  Status WriteScalar(int64_t step, Tensor value, const string& tag);
  Status WriteHistogram(int64_t step, Tensor values, const string& tag);
  Status WriteGraph(int64_t step, std::unique_ptr<GraphDef> graph);
  Status WriteEvent(std::unique_ptr<Event> event);
  Status Flush();
  bool Unref() const;
};

Status CreateSummaryFileWriter(int max_queue, int flush_millis, const string& folder,
                               const string& suffix, Env* env, SummaryWriterInterface** result);

}  // namespace tensorflow
