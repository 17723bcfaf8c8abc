// TensorFlow's dtypes, and the C++ types that they stand for.
#pragma once

#include <tensorflow/core/platform/status.h>

#include <Eigen/Core>

namespace std {
template <typename T>
class complex;
}

namespace tensorflow {

enum DataType : int {
  DT_INVALID,
  DT_FLOAT,
  DT_DOUBLE,
  DT_INT32,
  DT_UINT8,
  DT_INT16,
  DT_INT8,
  DT_STRING,
  DT_COMPLEX64,
  DT_INT64,
  DT_BOOL,
  DT_QINT8,
  DT_QUINT8,
  DT_QINT32,
  DT_BFLOAT16,
  DT_QINT16,
  DT_QUINT16,
  DT_UINT16,
  DT_COMPLEX128,
  DT_HALF,
  DT_RESOURCE,
  DT_VARIANT,
  DT_UINT32,
  DT_UINT64,
  DT_FLOAT8_E5M2,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E4M3FNUZ,
  DT_FLOAT8_E4M3B11FNUZ,
  DT_FLOAT8_E5M2FNUZ,
  DT_INT4,
  DT_UINT4,
  DT_FLOAT_REF = 101,
  DT_DOUBLE_REF,
  DT_INT32_REF,
  DT_UINT8_REF,
  DT_INT16_REF,
  DT_INT8_REF,
  DT_STRING_REF,
  DT_COMPLEX64_REF,
  DT_INT64_REF,
  DT_BOOL_REF
};

}  // namespace tensorflow

namespace Eigen {
#define GRAPHLINT_QUANTIZED(Name, T) \
  struct Name {                      \
    Name();                          \
    Name(T number);                  \
    operator int() const;            \
    T value;                         \
  }
GRAPHLINT_QUANTIZED(QInt8, int8_t);
GRAPHLINT_QUANTIZED(QUInt8, uint8_t);
GRAPHLINT_QUANTIZED(QInt16, int16_t);
GRAPHLINT_QUANTIZED(QUInt16, uint16_t);
GRAPHLINT_QUANTIZED(QInt32, int32_t);
}  // namespace Eigen

namespace tensorflow {

using bfloat16 = Eigen::bfloat16;
using complex64 = std::complex<float>;
using complex128 = std::complex<double>;
using qint8 = Eigen::QInt8;
using quint8 = Eigen::QUInt8;
using qint16 = Eigen::QInt16;
using quint16 = Eigen::QUInt16;
using qint32 = Eigen::QInt32;
class ResourceHandle {};
class Variant {};

using DataTypeVector = absl::InlinedVector<DataType, 4>;
using DataTypeSlice = absl::Span<const DataType>;

string DataTypeString(DataType dtype);
const string& DataType_Name(DataType dtype);
bool DataTypeFromString(StringPiece name, DataType* dtype);
int DataTypeSize(DataType dtype);
bool DataTypeCanUseMemcpy(DataType dtype);
bool DataTypeIsFloating(DataType dtype);
bool DataTypeIsInteger(DataType dtype);
bool IsRefType(DataType dtype);
DataType BaseType(DataType dtype);

template <typename T>
struct DataTypeToEnum;
template <DataType dtype>
struct EnumToDataType;

#define GRAPHLINT_DTYPE_OF(T, dtype)                \
  template <>                                       \
  struct DataTypeToEnum<T> {                        \
    static constexpr DataType value = dtype;        \
    static constexpr DataType v() { return dtype; } \
  }
#define GRAPHLINT_DTYPE(T, dtype) \
  GRAPHLINT_DTYPE_OF(T, dtype);   \
  template <>                     \
  struct EnumToDataType<dtype> {  \
    using Type = T;               \
  }
GRAPHLINT_DTYPE(float, DT_FLOAT);
GRAPHLINT_DTYPE(double, DT_DOUBLE);
GRAPHLINT_DTYPE(Eigen::half, DT_HALF);
GRAPHLINT_DTYPE(bfloat16, DT_BFLOAT16);
GRAPHLINT_DTYPE(int8, DT_INT8);
GRAPHLINT_DTYPE(int16, DT_INT16);
GRAPHLINT_DTYPE(int32, DT_INT32);
GRAPHLINT_DTYPE(long, DT_INT64);
GRAPHLINT_DTYPE(uint8, DT_UINT8);
GRAPHLINT_DTYPE(uint16, DT_UINT16);
GRAPHLINT_DTYPE(uint32, DT_UINT32);
GRAPHLINT_DTYPE(unsigned long, DT_UINT64);
GRAPHLINT_DTYPE(bool, DT_BOOL);
GRAPHLINT_DTYPE(tstring, DT_STRING);
GRAPHLINT_DTYPE(complex64, DT_COMPLEX64);
GRAPHLINT_DTYPE(complex128, DT_COMPLEX128);
GRAPHLINT_DTYPE(qint8, DT_QINT8);
GRAPHLINT_DTYPE(quint8, DT_QUINT8);
GRAPHLINT_DTYPE(qint16, DT_QINT16);
GRAPHLINT_DTYPE(quint16, DT_QUINT16);
GRAPHLINT_DTYPE(qint32, DT_QINT32);
GRAPHLINT_DTYPE(ResourceHandle, DT_RESOURCE);
GRAPHLINT_DTYPE(Variant, DT_VARIANT);
GRAPHLINT_DTYPE_OF(long long, DT_INT64);
GRAPHLINT_DTYPE_OF(unsigned long long, DT_UINT64);
GRAPHLINT_DTYPE_OF(std::string, DT_STRING);

constexpr const char* DEVICE_CPU = "CPU";
constexpr const char* DEVICE_GPU = "GPU";

}  // namespace tensorflow
