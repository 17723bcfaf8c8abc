#include "rules/ops/common/variable.h"

namespace graphlint::rules::ops {

Operand variable_value(Inference& op, InputRef variable, const ElementType& dtype) {
  Operand given = op.input(variable);
  if (given.dtype() != DType::Resource) {
    // An input that must be a handle tells nothing of its value by its own shape.
    const bool takes_handle =
        op.name().starts_with("Resource") || op.name().find("Variable") != std::string_view::npos;
    return takes_handle ? Operand() : given;
  }
  if (is_other_resource(given, "Var")) {
    op.fail_if(true, "needs {} to be a variable, but {} made it", given,
               given.tensor().resource->op);
    return {};
  }
  Operand value = given.component(0);
  op.fail_if(conflict(value.dtype(), dtype), "takes {}, but the variable {} holds {}", dtype, value,
             value.dtype());
  return value;
}

bool is_other_resource(const Operand& handle, std::string_view kind) {
  const Resource* resource = handle.tensor().resource.get();
  return resource && handle.dtype() == DType::Resource && !resource->op.empty() &&
         resource->op.find(kind) == std::string::npos;
}

Operand handle_at(Inference& op, InputRef input) {
  const Operand handle = op.input(input);
  if (handle.dtype() != DType::String) return handle;
  op.fail_if(conflict(handle.product(), 2), "needs {} to be a handle, which is two strings",
             handle);
  const Resource* resource = handle.tensor().resource.get();
  return resource && resource->op.starts_with("Variable") ? Operand() : handle;
}

Tensor& output_handle(Inference& op, const Sizes& shape, std::vector<Tensor> components) {
  const Text shared = op.string("shared_name");
  const std::string& name = shared.value && !shared.value->empty() ? *shared.value : op.node().name;
  Tensor& handle = op.output(shape);
  handle.resource =
      std::make_shared<const Resource>(Resource{op.node().op, name, std::move(components)});
  return handle;
}

}  // namespace graphlint::rules::ops
