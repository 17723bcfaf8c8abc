// Variables of both kinds, and the optimisers that update them.
#include <algorithm>

#include "rules/ops/common/layout.h"
#include "rules/ops/common/variable.h"

namespace graphlint::rules::ops {
namespace {

/// The shape of a reference variable. The builder lets it be open; the kernel reads an open rank
/// as a scalar, and refuses an open size.
Sizes allocated_shape(Inference& op) {
  const Sizes shape = op.shape("shape");
  // What we cannot tell of a shape in source is not open: there the program must have written -1.
  const auto is_open = [&](const Integer& written, bool is_known) {
    return written.is(-1) || (!is_known && !op.node().from_source);
  };
  op.in_kernel();
  for (const Size& size : op.integers("shape")) {
    op.fail_if(is_open(size, size.known()), "needs every size of {} to be given", shape, size);
  }
  if (op.building()) {
    // The first op could not tell a scalar from an unknown shape.
    return op.name() == "Variable" && shape.size() == 0 ? Sizes::unknown(shape.origin()) : shape;
  }
  return is_open(op.integer("shape"), shape.known()) ? Sizes(Shape::scalar(shape.origin())) : shape;
}

void reference(Inference& op) {
  const Sizes shape = allocated_shape(op);
  output_handle(op, shape, {{.dtype = op.dtype("dtype"), .shape = shape.shape()}});
}

void handle(Inference& op) {
  output_handle(op, {}, {{.dtype = op.dtype("dtype"), .shape = op.shape("shape").shape()}});
}

void temporary(Inference& op) { op.output(allocated_shape(op)); }
void read(Inference& op) { op.output(variable_value(op, 0, op.dtype("dtype"))); }
void value_of(Inference& op) { op.output(op.input(0)); }
void scalar_result(Inference& op) { op.output({}); }

void variable_shape(Inference& op) {
  const Operand value = variable_value(op, 0, {});
  op.output({value.length()}, value);
}

void assign(Inference& op) {
  const Operand variable = op.input("ref");
  const Operand value = op.input("value");
  const Sizes shape = op.flag("validate_shape", true) ? op.merge(variable, value) : value.slice(0);
  op.output(shape).resource = variable.tensor().resource;
}

void assign_handle(Inference& op) {
  const Operand variable = variable_value(op, 0, op.dtype("dtype"));
  // The kernel lets a variable change its shape, unless it is asked not to.
  if (op.building() || op.flag("validate_shape")) op.merge(variable, op.input("value"));
}

void accumulate(Inference& op) {
  const Operand variable = variable_value(op, 0, op.dtype("dtype"));
  op.output(op.merge(variable, op.input("value"))).resource = variable.tensor().resource;
}

void count_up_to(Inference& op) {
  op.output(op.with_rank(variable_value(op, 0, op.dtype("T")), 0));
}

/// Every optimiser takes its variable and slots, a gradient, maybe indices, and scalars.
void optimize(Inference& op) {
  Sizes shape = Sizes::unknown();
  for (const ArgSpec& input : op.spec().inputs) {
    const std::string_view name = input.name;
    if (input.is_ref || input.dtype == DType::Resource) {
      shape = op.merge(shape, variable_value(op, name, op.dtype("T")));
    } else if (name != "grad" && name != "delta" && name != "indices") {
      op.scalar(name);
    }
  }
  const bool has_delta = op.input("delta").present();
  const Operand gradient = op.input(has_delta ? "delta" : "grad");
  const Operand indices = op.with_rank("indices", 1);
  // For a resource variable, the builder takes 'grad' for a handle too, and so learns nothing.
  const bool builder_sees_gradient = has_delta || op.spec().inputs.front().is_ref;
  if (!builder_sees_gradient) op.in_kernel();
  if (op.input("indices").present()) {
    const bool is_strict = builder_sees_gradient && op.building();
    if (is_strict) same_rank(op, shape, gradient);
    // The kernels compare only the axes that the variable has, and may take a scalar for one row.
    if (is_strict || shape.size() > 1 || above(indices[0], 1)) {
      op.with_min_rank(gradient, std::max<int64_t>(shape.size(), 1));
    }
    op.merge(gradient[0], indices[0].called("length"));
    const Sizes row = op.merge(shape.slice(1), gradient.slice(1, shape.size()));
    check_indices(op, indices.values(), shape[0]);
    shape = shape.slice(0, 1) + row;
  } else {
    shape = op.merge(shape, gradient);
  }
  op.output(shape).resource = op.input(0).tensor().resource;
}

}  // namespace

void variables(ShapeFunctions& ops) {
  constexpr std::string_view kDeclares =
      "No declared size is open. With an open rank, it is a scalar when it runs.";
  ops.add("Variable VariableV2", reference, kDeclares);
  ops.add("TemporaryVariable", temporary, kDeclares);
  ops.add("VarHandleOp", handle, "Gives a handle, which carries the declared dtype and shape.");
  ops.add("ReadVariableOp", read, "The handle is a variable's, of this dtype.");
  ops.add("VariableShape", variable_shape, "Gives the variable's sizes as values.");
  ops.add("DestroyTemporaryVariable", value_of, "Keeps the shape.");
  ops.add("DestroyResourceOp DisableCopyOnRead IsVariableInitialized VarIsInitializedOp",
          scalar_result, "The signature alone.");
  constexpr std::string_view kFits = "The value has the variable's dtype and shape.";
  ops.add("Assign", assign, "The value has the variable's shape, unless validate_shape is off.");
  ops.add("AssignVariableOp", assign_handle, kFits);
  ops.add("AssignAdd AssignAddVariableOp AssignSub AssignSubVariableOp", accumulate, kFits);
  ops.add("CountUpTo ResourceCountUpTo", count_up_to, "The variable is a scalar.");
  ops.add(
      "ApplyAdaMax ApplyAdadelta ApplyAdagrad ApplyAdagradDA ApplyAdagradV2 ApplyAdam ApplyAddSign "
      "ApplyCenteredRMSProp ApplyFtrl ApplyFtrlV2 ApplyGradientDescent ApplyMomentum "
      "ApplyPowerSign "
      "ApplyProximalAdagrad ApplyProximalGradientDescent ApplyRMSProp ResourceApplyAdaMax "
      "ResourceApplyAdadelta ResourceApplyAdagrad ResourceApplyAdagradDA ResourceApplyAdagradV2 "
      "ResourceApplyAdam ResourceApplyAdamWithAmsgrad ResourceApplyAddSign "
      "ResourceApplyCenteredRMSProp ResourceApplyFtrl ResourceApplyFtrlV2 "
      "ResourceApplyGradientDescent ResourceApplyKerasMomentum ResourceApplyMomentum "
      "ResourceApplyPowerSign ResourceApplyProximalAdagrad ResourceApplyProximalGradientDescent "
      "ResourceApplyRMSProp",
      optimize, "The variable, its slots and the gradient have one shape; the rest are scalars.");
  ops.add(
      "ResourceSparseApplyAdadelta ResourceSparseApplyAdagrad ResourceSparseApplyAdagradDA "
      "ResourceSparseApplyAdagradV2 ResourceSparseApplyCenteredRMSProp ResourceSparseApplyFtrl "
      "ResourceSparseApplyFtrlV2 ResourceSparseApplyKerasMomentum ResourceSparseApplyMomentum "
      "ResourceSparseApplyProximalAdagrad ResourceSparseApplyProximalGradientDescent "
      "ResourceSparseApplyRMSProp SparseApplyAdadelta SparseApplyAdagrad SparseApplyAdagradDA "
      "SparseApplyAdagradV2 SparseApplyCenteredRMSProp SparseApplyFtrl SparseApplyFtrlV2 "
      "SparseApplyMomentum SparseApplyProximalAdagrad SparseApplyProximalGradientDescent "
      "SparseApplyRMSProp",
      optimize,
      "The variable and its slots have one shape; the gradient has a row of it for each index, "
      "which is in range; the rest are scalars.");
}

}  // namespace graphlint::rules::ops
