// The messages that configure a session and a run.
#pragma once

#include <tensorflow/core/framework/graph.pb.h>

namespace tensorflow {

class GPUOptions : public protobuf::Message {
 public:
  GPUOptions();
  GRAPHLINT_NUMBER(double, per_process_gpu_memory_fraction);
  GRAPHLINT_NUMBER(bool, allow_growth);
  GRAPHLINT_NUMBER(bool, force_gpu_compatible);
  GRAPHLINT_STRING(allocator_type);
  GRAPHLINT_STRING(visible_device_list);
};

class OptimizerOptions : public protobuf::Message {
 public:
  enum Level { L1 = 0, L0 = -1 };
  enum GlobalJitLevel { DEFAULT = 0, OFF = -1, ON_1 = 1, ON_2 = 2 };
  OptimizerOptions();
  GRAPHLINT_NUMBER(Level, opt_level);
  GRAPHLINT_NUMBER(GlobalJitLevel, global_jit_level);
  GRAPHLINT_NUMBER(bool, do_constant_folding);
  GRAPHLINT_NUMBER(bool, do_function_inlining);
  GRAPHLINT_NUMBER(bool, do_common_subexpression_elimination);
};
constexpr OptimizerOptions::Level OptimizerOptions_Level_L0 = OptimizerOptions::L0;
constexpr OptimizerOptions::Level OptimizerOptions_Level_L1 = OptimizerOptions::L1;

class RewriterConfig : public protobuf::Message {
 public:
  enum Toggle { DEFAULT, ON, OFF, AGGRESSIVE };
  RewriterConfig();
  GRAPHLINT_NUMBER(bool, disable_meta_optimizer);
  GRAPHLINT_NUMBER(bool, disable_model_pruning);
  GRAPHLINT_NUMBER(Toggle, constant_folding);
  GRAPHLINT_NUMBER(Toggle, layout_optimizer);
  GRAPHLINT_NUMBER(Toggle, arithmetic_optimization);
  GRAPHLINT_NUMBER(Toggle, remapping);
  GRAPHLINT_NUMBER(Toggle, dependency_optimization);
  GRAPHLINT_NUMBER(Toggle, auto_mixed_precision);
};

class GraphOptions : public protobuf::Message {
 public:
  GraphOptions();
  GRAPHLINT_MESSAGE(OptimizerOptions, optimizer_options);
  GRAPHLINT_MESSAGE(RewriterConfig, rewrite_options);
  GRAPHLINT_NUMBER(bool, infer_shapes);
  GRAPHLINT_NUMBER(bool, place_pruned_graph);
  GRAPHLINT_NUMBER(int64_t, build_cost_model);
};

class ThreadPoolOptionProto : public protobuf::Message {
 public:
  ThreadPoolOptionProto();
  GRAPHLINT_NUMBER(int32_t, num_threads);
  GRAPHLINT_STRING(global_name);
};

class SessionMetadata : public protobuf::Message {
 public:
  SessionMetadata();
  GRAPHLINT_STRING(name);
  GRAPHLINT_NUMBER(int64_t, version);
};

class ConfigProto_Experimental : public protobuf::Message {
 public:
  ConfigProto_Experimental();
  GRAPHLINT_NUMBER(bool, disable_optimize_for_static_graph);
  GRAPHLINT_NUMBER(bool, optimize_for_static_graph);
  GRAPHLINT_NUMBER(bool, disable_output_partition_graphs);
  GRAPHLINT_MESSAGE(SessionMetadata, session_metadata);
};

class ConfigProto : public protobuf::Message {
 public:
  using Experimental = ConfigProto_Experimental;
  ConfigProto();
  GRAPHLINT_MAP(int32_t, device_count);
  GRAPHLINT_NUMBER(int32_t, intra_op_parallelism_threads);
  GRAPHLINT_NUMBER(int32_t, inter_op_parallelism_threads);
  GRAPHLINT_NUMBER(bool, use_per_session_threads);
  GRAPHLINT_NUMBER(bool, allow_soft_placement);
  GRAPHLINT_NUMBER(bool, log_device_placement);
  GRAPHLINT_NUMBER(int64_t, operation_timeout_in_ms);
  GRAPHLINT_MESSAGES(ThreadPoolOptionProto, session_inter_op_thread_pool);
  GRAPHLINT_MESSAGE(GPUOptions, gpu_options);
  GRAPHLINT_MESSAGE(GraphOptions, graph_options);
  GRAPHLINT_MESSAGE(Experimental, experimental);
};

class RunOptions : public protobuf::Message {
 public:
  enum TraceLevel { NO_TRACE, SOFTWARE_TRACE, HARDWARE_TRACE, FULL_TRACE };
  RunOptions();
  GRAPHLINT_NUMBER(TraceLevel, trace_level);
  GRAPHLINT_NUMBER(int64_t, timeout_in_ms);
  GRAPHLINT_NUMBER(int32_t, inter_op_thread_pool);
  GRAPHLINT_NUMBER(bool, output_partition_graphs);
  GRAPHLINT_NUMBER(bool, report_tensor_allocations_upon_oom);
};

class StepStats : public protobuf::Message {};

class RunMetadata : public protobuf::Message {
 public:
  RunMetadata();
  GRAPHLINT_MESSAGE(StepStats, step_stats);
  GRAPHLINT_MESSAGES(GraphDef, partition_graphs);
};

class CallableOptions : public protobuf::Message {
 public:
  CallableOptions();
  GRAPHLINT_STRINGS(feed);
  GRAPHLINT_STRINGS(fetch);
  GRAPHLINT_STRINGS(target);
  GRAPHLINT_MESSAGE(RunOptions, run_options);
  GRAPHLINT_MAP(std::string, feed_devices);
  GRAPHLINT_MAP(std::string, fetch_devices);
  GRAPHLINT_NUMBER(bool, fetch_skip_sync);
};

class DeviceAttributes : public protobuf::Message {
 public:
  DeviceAttributes();
  GRAPHLINT_STRING(name);
  GRAPHLINT_STRING(device_type);
  GRAPHLINT_NUMBER(int64_t, memory_limit);
  GRAPHLINT_STRING(physical_device_desc);
};

}  // namespace tensorflow
