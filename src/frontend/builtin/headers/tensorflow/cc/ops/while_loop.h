// Loops built from Switch and Merge.
#pragma once

#include <tensorflow/cc/framework/scope.h>

#include <functional>

namespace tensorflow {
namespace ops {

using CondGraphBuilderFn = std::function<Status(const Scope&, const std::vector<Output>&, Output*)>;
using BodyGraphBuilderFn =
    std::function<Status(const Scope&, const std::vector<Output>&, std::vector<Output>*)>;

Status BuildWhileLoop(const Scope& scope, const std::vector<Output>& inputs,
                      const CondGraphBuilderFn& condition, const BodyGraphBuilderFn& body,
                      const string& frame, OutputList* outputs, bool create_context = true,
                      Output* condition_output = nullptr);

}  // namespace ops
}  // namespace tensorflow
