// TensorFlow's Tensor.
#pragma once

#include <tensorflow/core/framework/tensor_shape.h>
#include <tensorflow/core/platform/mutex.h>

namespace tensorflow {

class TensorProto;

class Allocator {
 public:
  virtual ~Allocator();
  virtual string Name() = 0;
  virtual void* AllocateRaw(size_t alignment, size_t bytes) = 0;
  virtual void DeallocateRaw(void* pointer) = 0;
};
Allocator* cpu_allocator();

class TensorBuffer {
 public:
  explicit TensorBuffer(void* data);
  void* data() const;
  virtual size_t size() const = 0;
  bool Unref() const;
};

template <typename T, int Rank = 1, typename IndexType = Eigen::DenseIndex>
struct TTypes {
  template <typename U, int N, int Alignment = Eigen::Aligned>
  using Map = Eigen::TensorMap<Eigen::Tensor<U, N, Eigen::RowMajor, IndexType>, Alignment>;
  template <typename U>
  using ScalarMap =
      Eigen::TensorMap<Eigen::TensorFixedSize<U, Eigen::Sizes<>, Eigen::RowMajor, IndexType>,
                       Eigen::Aligned>;

  using Tensor = Map<T, Rank>;
  using ConstTensor = Map<const T, Rank>;
  using UnalignedTensor = Map<T, Rank, Eigen::Unaligned>;
  using UnalignedConstTensor = Map<const T, Rank, Eigen::Unaligned>;
  using Scalar = ScalarMap<T>;
  using ConstScalar = ScalarMap<const T>;
  using Flat = Map<T, 1>;
  using ConstFlat = Map<const T, 1>;
  using UnalignedFlat = Map<T, 1, Eigen::Unaligned>;
  using UnalignedConstFlat = Map<const T, 1, Eigen::Unaligned>;
  using Vec = Flat;
  using ConstVec = ConstFlat;
  using Matrix = Map<T, 2>;
  using ConstMatrix = Map<const T, 2>;
};

class Tensor {
 public:
  Tensor();
  explicit Tensor(DataType type);
  Tensor(DataType type, const TensorShape& shape);
  Tensor(Allocator* allocator, DataType type, const TensorShape& shape);
  Tensor(DataType type, const TensorShape& shape, TensorBuffer* buffer);
  static Status BuildTensor(DataType type, const TensorShape& shape, Tensor* out);

  explicit Tensor(float scalar);
  explicit Tensor(double scalar);
  explicit Tensor(Eigen::half scalar);
  explicit Tensor(bfloat16 scalar);
  explicit Tensor(int8 scalar);
  explicit Tensor(int16 scalar);
  explicit Tensor(int32 scalar);
  explicit Tensor(long scalar);
  explicit Tensor(long long scalar);
  explicit Tensor(uint8 scalar);
  explicit Tensor(uint16 scalar);
  explicit Tensor(uint32 scalar);
  explicit Tensor(uint64 scalar);
  explicit Tensor(bool scalar);
  explicit Tensor(complex64 scalar);
  explicit Tensor(complex128 scalar);
  explicit Tensor(tstring scalar);
  explicit Tensor(const char* scalar);

  Tensor(const Tensor& other);
  Tensor(Tensor&& other);
  Tensor& operator=(const Tensor& other);
  Tensor& operator=(Tensor&& other);
  ~Tensor();

  DataType dtype() const;
  const TensorShape& shape() const;
  int dims() const;
  int64_t dim_size(int d) const;
  int64_t NumElements() const;
  size_t TotalBytes() const;
  size_t AllocatedBytes() const;
  bool IsSameSize(const Tensor& other) const;
  bool SharesBufferWith(const Tensor& other) const;
  bool IsInitialized() const;
  bool IsAligned() const;
  void* data() const;
  StringPiece tensor_data() const;
  string DebugString() const;
  string DebugString(int values) const;
  string DeviceSafeDebugString() const;
  string SummarizeValue(int64_t values, bool print_v2 = false) const;

  bool CopyFrom(const Tensor& other, const TensorShape& shape);
  Status BitcastFrom(const Tensor& other, DataType dtype, const TensorShape& shape);
  Tensor Slice(int64_t start, int64_t limit) const;
  Tensor SubSlice(int64_t index) const;
  bool FromProto(const TensorProto& proto);
  bool FromProto(Allocator* allocator, const TensorProto& proto);
  void AsProtoField(TensorProto* proto) const;
  void AsProtoTensorContent(TensorProto* proto) const;

#define GRAPHLINT_VIEW(name, Mutable, Const) \
  template <typename T>                      \
  typename TTypes<T>::Mutable name();        \
  template <typename T>                      \
  typename TTypes<T>::Const name() const
  GRAPHLINT_VIEW(scalar, Scalar, ConstScalar);
  GRAPHLINT_VIEW(vec, Vec, ConstVec);
  GRAPHLINT_VIEW(matrix, Matrix, ConstMatrix);
  GRAPHLINT_VIEW(flat, Flat, ConstFlat);
  GRAPHLINT_VIEW(unaligned_flat, UnalignedFlat, UnalignedConstFlat);

#define GRAPHLINT_RANKED_VIEW(call, ...)         \
  template <typename T, size_t Rank __VA_ARGS__> \
  typename TTypes<T, Rank>::Tensor call;         \
  template <typename T, size_t Rank __VA_ARGS__> \
  typename TTypes<T, Rank>::ConstTensor call const
  GRAPHLINT_RANKED_VIEW(tensor());
  GRAPHLINT_RANKED_VIEW(bit_casted_tensor());
  GRAPHLINT_RANKED_VIEW(shaped(absl::Span<const int64_t> sizes));
  GRAPHLINT_RANKED_VIEW(unaligned_shaped(absl::Span<const int64_t> sizes));
  GRAPHLINT_RANKED_VIEW(bit_casted_shaped(absl::Span<const int64_t> sizes));
  GRAPHLINT_RANKED_VIEW(flat_inner_dims(), = 2);
  GRAPHLINT_RANKED_VIEW(flat_outer_dims(), = 2);
  GRAPHLINT_RANKED_VIEW(flat_inner_outer_dims(int64_t begin), = 3);
};

std::ostream& operator<<(std::ostream& out, const Tensor& tensor);

}  // namespace tensorflow
