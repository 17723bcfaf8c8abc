// Constants.
#pragma once

#include <tensorflow/cc/framework/scope.h>

namespace tensorflow {
namespace ops {

Output Const(const Scope& scope, const Input::Initializer& value);
template <typename T>
Output Const(const Scope& scope, const Input::Initializer& value);
template <typename T>
Output Const(const Scope& scope, const T& value, const TensorShape shape);
template <typename T>
Output Const(const Scope& scope, const std::initializer_list<T>& values, const TensorShape shape);
Output ConstFromProto(const Scope& scope, const TensorProto& proto);

NodeBuilder::NodeOut AsNodeOut(const Scope& scope, const Input& input);
std::vector<NodeBuilder::NodeOut> AsNodeOutList(const Scope& scope, const InputList& inputs);

}  // namespace ops
}  // namespace tensorflow
