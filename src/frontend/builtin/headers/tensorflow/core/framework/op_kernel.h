// What a program needs to define an op and its kernel.
#pragma once

#include <tensorflow/core/graph/graph.h>
#include <tensorflow/core/platform/env.h>

namespace tensorflow {

class OpKernelConstruction {
 public:
  template <typename T>
  Status GetAttr(StringPiece name, T* value) const;
  Env* env() const;
  void SetStatus(const Status& status);
};

class OpKernelContext {
 public:
  int num_inputs() const;
  int num_outputs() const;
  const Tensor& input(int index) const;
  Status input(StringPiece name, const Tensor** tensor);
  Status allocate_output(int index, const TensorShape& shape, Tensor** tensor);
  Status allocate_output(StringPiece name, const TensorShape& shape, Tensor** tensor);
  Status allocate_temp(DataType dtype, const TensorShape& shape, Tensor* tensor);
  void set_output(int index, const Tensor& tensor);
  template <typename Device>
  const Device& eigen_device() const;
  Env* env() const;
  const Status& status() const;
  void SetStatus(const Status& status);
};

class OpKernel {
 public:
  explicit OpKernel(OpKernelConstruction* context);
  virtual ~OpKernel();
  virtual void Compute(OpKernelContext* context) = 0;
  const string& name() const;
};

namespace shape_inference {

class DimensionHandle {};
class ShapeHandle {};

struct DimensionOrConstant {
  DimensionOrConstant(DimensionHandle dim);
  DimensionOrConstant(int64_t size);
};

class InferenceContext {
 public:
  static constexpr int64_t kUnknownDim = -1;
  ShapeHandle input(int64_t index) const;
  void set_output(int index, ShapeHandle shape);
  template <typename T>
  Status GetAttr(StringPiece name, T* value) const;
  static int32 Rank(ShapeHandle shape);
  static int64_t Value(DimensionOrConstant dim);
  DimensionHandle Dim(ShapeHandle shape, int64_t axis);
  DimensionHandle UnknownDim();
  Status WithRank(ShapeHandle shape, int64_t rank, ShapeHandle* out);
  Status WithRankAtLeast(ShapeHandle shape, int64_t rank, ShapeHandle* out);
  Status WithValue(DimensionHandle dim, int64_t size, DimensionHandle* out);
  Status Merge(ShapeHandle a, ShapeHandle b, ShapeHandle* out);
  Status Merge(DimensionHandle a, DimensionHandle b, DimensionHandle* out);
  ShapeHandle MakeShape(std::initializer_list<DimensionOrConstant> dims);
  ShapeHandle UnknownShape();
  ShapeHandle Scalar();
  ShapeHandle Vector(DimensionOrConstant size);
  ShapeHandle Matrix(DimensionOrConstant rows, DimensionOrConstant columns);
};

Status ScalarShape(InferenceContext* context);
Status UnchangedShape(InferenceContext* context);
Status UnknownShape(InferenceContext* context);

}  // namespace shape_inference

namespace register_op {
class OpDefBuilderWrapper {
 public:
  explicit OpDefBuilderWrapper(const char* name);
  OpDefBuilderWrapper& Attr(string spec);
  OpDefBuilderWrapper& Input(string spec);
  OpDefBuilderWrapper& Output(string spec);
  OpDefBuilderWrapper& Doc(string text);
  OpDefBuilderWrapper& SetIsStateful();
  OpDefBuilderWrapper& SetShapeFn(std::function<Status(shape_inference::InferenceContext*)> infer);
};
}  // namespace register_op

}  // namespace tensorflow

#define REGISTER_OP(name)                                     \
  static auto GRAPHLINT_NUMBERED(graphlint_op, __COUNTER__) = \
      ::tensorflow::register_op::OpDefBuilderWrapper(name)
#define REGISTER_KERNEL_BUILDER(...) static_assert(true, "")

#define OP_REQUIRES(context, condition, error) \
  do {                                         \
    if (!(condition)) {                        \
      (context)->SetStatus(error);             \
      return;                                  \
    }                                          \
  } while (false)
#define OP_REQUIRES_OK(context, ...)                               \
  do {                                                             \
    const ::absl::Status graphlint_status = (__VA_ARGS__);         \
    OP_REQUIRES(context, graphlint_status.ok(), graphlint_status); \
  } while (false)
