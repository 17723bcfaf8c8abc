// The ClientSession, which runs a Scope's graph.
#pragma once

#include <tensorflow/cc/framework/scope.h>
#include <tensorflow/core/public/session_options.h>

#include <unordered_map>

namespace tensorflow {
namespace thread {
struct ThreadPoolOptions;
}

class ClientSession {
 public:
  using FeedType = std::unordered_map<Output, Input::Initializer, OutputHash>;
  using CallableHandle = int64_t;

  // Not explicit in TensorFlow 1.
  ClientSession(const Scope& scope);
  ClientSession(const Scope& scope, const string& target);
  ClientSession(const Scope& scope, const SessionOptions& options);
  ~ClientSession();

  Status Run(const std::vector<Output>& fetches, std::vector<Tensor>* outputs) const;
  Status Run(const FeedType& feeds, const std::vector<Output>& fetches,
             std::vector<Tensor>* outputs) const;
  Status Run(const FeedType& feeds, const std::vector<Output>& fetches,
             const std::vector<Operation>& targets, std::vector<Tensor>* outputs) const;
  Status Run(const RunOptions& options, const FeedType& feeds, const std::vector<Output>& fetches,
             const std::vector<Operation>& targets, std::vector<Tensor>* outputs,
             RunMetadata* metadata) const;
  Status Run(const RunOptions& options, const FeedType& feeds, const std::vector<Output>& fetches,
             const std::vector<Operation>& targets, std::vector<Tensor>* outputs,
             RunMetadata* metadata, const thread::ThreadPoolOptions& pools) const;

  Status MakeCallable(const CallableOptions& options, CallableHandle* handle);
  Status RunCallable(CallableHandle handle, const std::vector<Tensor>& feeds,
                     std::vector<Tensor>* fetches, RunMetadata* metadata);
  Status RunCallable(CallableHandle handle, const std::vector<Tensor>& feeds,
                     std::vector<Tensor>* fetches, RunMetadata* metadata,
                     const thread::ThreadPoolOptions& pools);
  Status ReleaseCallable(CallableHandle handle);
};

}  // namespace tensorflow
