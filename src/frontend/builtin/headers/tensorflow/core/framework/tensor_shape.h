// TensorFlow's shapes.
#pragma once

#include <tensorflow/core/framework/types.h>

#include <unsupported/Eigen/CXX11/Tensor>

namespace tensorflow {

class PartialTensorShape;
class TensorShapeProto;

struct TensorShapeDim {
  int64 size;
};

template <typename Shape>
class TensorShapeIter {
 public:
  bool operator==(const TensorShapeIter& other);
  bool operator!=(const TensorShapeIter& other);
  void operator++();
  TensorShapeDim operator*();
};

template <typename Shape>
class TensorShapeBase {
 public:
  TensorShapeBase();
  explicit TensorShapeBase(absl::Span<const int64_t> dim_sizes);
  TensorShapeBase(std::initializer_list<int64_t> dim_sizes);
  TensorShapeBase(const TensorShapeProto& proto);

  int dims() const;
  int64_t dim_size(int d) const;
  absl::InlinedVector<int64_t, 4> dim_sizes() const;
  int64_t num_elements() const;
  bool unknown_rank() const;
  bool IsFullyDefined() const;
  TensorShapeIter<Shape> begin() const;
  TensorShapeIter<Shape> end() const;
  string DebugString() const;
  static string DebugString(const TensorShapeProto& proto);
  static bool IsValid(const TensorShapeProto& proto);
  void AsProto(TensorShapeProto* proto) const;
  TensorShapeProto AsProto() const;

  void Clear();
  void AddDim(int64_t size);
  void AppendShape(const TensorShapeBase& shape);
  void InsertDim(int d, int64_t size);
  void set_dim(int d, int64_t size);
  void RemoveDim(int d);
  void RemoveLastDims(int n);
  void RemoveDimRange(int begin, int end);
  Status AddDimWithStatus(int64_t size);
  Status AppendShapeWithStatus(const TensorShapeBase& shape);
  Status InsertDimWithStatus(int d, int64_t size);
  Status SetDimWithStatus(int d, int64_t size);
  Status RemoveDimWithStatus(int64_t d);
};

template <typename Shape>
std::ostream& operator<<(std::ostream& out, const TensorShapeBase<Shape>& shape);

class TensorShape : public TensorShapeBase<TensorShape> {
 public:
  using TensorShapeBase<TensorShape>::TensorShapeBase;
  static Status BuildTensorShape(absl::Span<const int64_t> dim_sizes, TensorShape* out);
  static Status BuildTensorShape(std::initializer_list<int64_t> dim_sizes, TensorShape* out);
  static Status BuildTensorShape(const TensorShapeProto& proto, TensorShape* out);
  static StatusOr<TensorShape> BuildTensorShape(const TensorShapeProto& proto);
  operator const PartialTensorShape&() const;
  bool IsSameSize(const TensorShape& other) const;
  template <int Rank, typename IndexType = Eigen::DenseIndex>
  Eigen::DSizes<IndexType, Rank> AsEigenDSizes() const;
};

bool operator==(const TensorShape& a, const TensorShape& b);
bool operator!=(const TensorShape& a, const TensorShape& b);

class PartialTensorShape : public TensorShapeBase<PartialTensorShape> {
 public:
  PartialTensorShape();
  using TensorShapeBase<PartialTensorShape>::TensorShapeBase;
  static Status BuildPartialTensorShape(absl::Span<const int64_t> dim_sizes,
                                        PartialTensorShape* out);
  static Status BuildPartialTensorShape(const TensorShapeProto& proto, PartialTensorShape* out);
  template <typename T>
  static Status MakePartialShape(const T* dims, int n, PartialTensorShape* out);
  PartialTensorShape Concatenate(int64_t size) const;
  PartialTensorShape Concatenate(const PartialTensorShape& shape) const;
  Status MergeWith(const PartialTensorShape& shape, PartialTensorShape* result) const;
  bool IsIdenticalTo(const PartialTensorShape& shape) const;
  bool IsCompatibleWith(const PartialTensorShape& shape) const;
  bool AsTensorShape(TensorShape* shape) const;
};

class TensorShapeUtils {
 public:
  static bool IsScalar(const TensorShape& shape);
  static bool IsVector(const TensorShape& shape);
  static bool IsVectorOrHigher(const TensorShape& shape);
  static bool IsMatrix(const TensorShape& shape);
  static bool IsMatrixOrHigher(const TensorShape& shape);
  static bool StartsWith(const TensorShape& shape, const TensorShape& prefix);
  static bool EndsWith(const TensorShape& shape, const TensorShape& suffix);
  template <typename T, typename Shape>
  static Status MakeShape(const T* dims, int64_t n, Shape* out);
  template <typename Shape>
  static Status MakeShape(absl::Span<const int32> dims, Shape* out);
  template <typename Shape>
  static Status MakeShape(absl::Span<const int64_t> dims, Shape* out);
};

}  // namespace tensorflow
