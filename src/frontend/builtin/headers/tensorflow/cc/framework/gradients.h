// Symbolic gradients.
#pragma once

#include <tensorflow/cc/framework/scope.h>

namespace tensorflow {

Status AddSymbolicGradients(const Scope& scope, const std::vector<Output>& outputs,
                            const std::vector<Output>& inputs, std::vector<Output>* gradients);
Status AddSymbolicGradients(const Scope& scope, const std::vector<Output>& outputs,
                            const std::vector<Output>& inputs,
                            const std::vector<Output>& output_gradients,
                            std::vector<Output>* gradients);
Output NoGradient();

}  // namespace tensorflow
