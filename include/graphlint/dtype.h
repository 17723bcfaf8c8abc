// The type of a tensor's elements.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graphlint/origin.h"

namespace graphlint {

/// Numbered as TensorFlow's DataType, which its files and both its APIs use.
enum class DType : uint8_t {
  Unknown = 0,
  Float32 = 1,
  Float64 = 2,
  Int32 = 3,
  UInt8 = 4,
  Int16 = 5,
  Int8 = 6,
  String = 7,
  Complex64 = 8,
  Int64 = 9,
  Bool = 10,
  QInt8 = 11,
  QUInt8 = 12,
  QInt32 = 13,
  BFloat16 = 14,
  QInt16 = 15,
  QUInt16 = 16,
  UInt16 = 17,
  Complex128 = 18,
  Float16 = 19,
  Resource = 20,
  Variant = 21,
  UInt32 = 22,
  UInt64 = 23,
  Float8E5M2 = 24,
  Float8E4M3FN = 25,
  Float8E4M3FNUZ = 26,
  Float8E4M3B11FNUZ = 27,
  Float8E5M2FNUZ = 28,
  Int4 = 29,
  UInt4 = 30,
};

/// From TensorFlow's number. A reference type gives its base type; a newer type is Unknown.
DType dtype_from_number(int64_t number);
/// From and to TensorFlow's Python names: "float32".
DType dtype_from_name(std::string_view name);
std::string to_string(DType dtype);
/// Nothing for types whose elements have no fixed whole number of bytes.
std::optional<int64_t> element_bytes(DType dtype);
bool is_integer(DType dtype);
bool is_floating(DType dtype);

/// A dtype, with where it was chosen.
struct ElementType {
  DType value = DType::Unknown;
  Origin origin;

  bool known() const { return value != DType::Unknown; }
  friend bool operator==(const ElementType& a, DType b) { return a.value == b; }
};

bool conflict(const ElementType& a, const ElementType& b);
inline std::string to_string(const ElementType& type) { return to_string(type.value); }

}  // namespace graphlint
