// The Session, which runs a GraphDef by the names of its tensors.
#pragma once

#include <tensorflow/core/framework/tensor.h>
#include <tensorflow/core/platform/env.h>
#include <tensorflow/core/public/session_options.h>

namespace tensorflow {

class DeviceMgr;

class Session {
 public:
  using CallableHandle = int64_t;

  Session();
  virtual ~Session();
  virtual Status Create(const GraphDef& graph) = 0;
  virtual Status Create(const RunOptions& options, const GraphDef& graph);
  virtual Status Extend(const GraphDef& graph) = 0;
  virtual Status Extend(const RunOptions& options, const GraphDef& graph);
  virtual Status Close() = 0;
  virtual Status Close(const RunOptions& options);

  virtual Status Run(const std::vector<std::pair<string, Tensor>>& inputs,
                     const std::vector<string>& output_names,
                     const std::vector<string>& target_names, std::vector<Tensor>* outputs) = 0;
  virtual Status Run(const RunOptions& options,
                     const std::vector<std::pair<string, Tensor>>& inputs,
                     const std::vector<string>& output_names,
                     const std::vector<string>& target_names, std::vector<Tensor>* outputs,
                     RunMetadata* metadata);
  virtual Status Run(const RunOptions& options,
                     const std::vector<std::pair<string, Tensor>>& inputs,
                     const std::vector<string>& output_names,
                     const std::vector<string>& target_names, std::vector<Tensor>* outputs,
                     RunMetadata* metadata, const thread::ThreadPoolOptions& pools);
  virtual Status PRunSetup(const std::vector<string>& input_names,
                           const std::vector<string>& output_names,
                           const std::vector<string>& target_names, string* handle);
  virtual Status PRun(const string& handle, const std::vector<std::pair<string, Tensor>>& inputs,
                      const std::vector<string>& output_names, std::vector<Tensor>* outputs);

  virtual Status MakeCallable(const CallableOptions& options, CallableHandle* handle);
  virtual Status RunCallable(CallableHandle handle, const std::vector<Tensor>& feeds,
                             std::vector<Tensor>* fetches, RunMetadata* metadata);
  virtual Status RunCallable(CallableHandle handle, const std::vector<Tensor>& feeds,
                             std::vector<Tensor>* fetches, RunMetadata* metadata,
                             const thread::ThreadPoolOptions& pools);
  virtual Status ReleaseCallable(CallableHandle handle);

  virtual Status ListDevices(std::vector<DeviceAttributes>* devices) = 0;
  virtual Status LocalDeviceManager(const DeviceMgr** manager);
  virtual Status Finalize();
};

Status NewSession(const SessionOptions& options, Session** session);
Session* NewSession(const SessionOptions& options);
Status Reset(const SessionOptions& options, const std::vector<string>& containers);

}  // namespace tensorflow
