// The threads that fill a graph's queues.
#pragma once

#include <tensorflow/core/public/session.h>

namespace tensorflow {

class QueueRunnerDef : public protobuf::Message {
 public:
  QueueRunnerDef();
  GRAPHLINT_STRING(queue_name);
  GRAPHLINT_STRINGS(enqueue_op_name);
  GRAPHLINT_STRING(close_op_name);
  GRAPHLINT_STRING(cancel_op_name);
  GRAPHLINT_NUMBERS(error::Code, queue_closed_exception_types);
};

class RunnerInterface {
 public:
  virtual ~RunnerInterface();
  Status Join();
};

class Coordinator {
 public:
  Coordinator();
  Status RegisterRunner(std::unique_ptr<RunnerInterface> runner);
  Status RequestStop();
  bool ShouldStop();
  void WaitForStop();
  Status Join();
  Status GetStatus();
};

class QueueRunner : public RunnerInterface {
 public:
  static Status New(const QueueRunnerDef& definition, std::unique_ptr<QueueRunner>* result);
  static Status New(const QueueRunnerDef& definition, Coordinator* coordinator,
                    std::unique_ptr<QueueRunner>* result);
  Status Start(Session* session);
  Status Start(Session* session, int wait_millis);
  Status GetStatus();
};

}  // namespace tensorflow
