// Gradients that a program defines itself.
#pragma once

#include <tensorflow/cc/framework/scope.h>

namespace tensorflow {
namespace ops {

using GradFunc = Status (*)(const Scope& scope, const Operation& op,
                            const std::vector<Output>& output_gradients,
                            std::vector<Output>* gradients);

class GradOpRegistry {
 public:
  static GradOpRegistry* Global();
  bool Register(const string& op, GradFunc function);
  Status Lookup(const string& op, GradFunc* function) const;
};

}  // namespace ops
}  // namespace tensorflow

#define REGISTER_GRADIENT_OP(op, function)                          \
  static bool GRAPHLINT_NUMBERED(graphlint_gradient, __COUNTER__) = \
      ::tensorflow::ops::GradOpRegistry::Global() -> Register(op, function)
#define REGISTER_NO_GRADIENT_OP(op) REGISTER_GRADIENT_OP(op, nullptr)
