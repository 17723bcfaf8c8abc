#include "graphlint/onnx.h"

#include <array>

namespace graphlint {

DType dtype_from_onnx(int64_t number) {
  using enum DType;
  static constexpr std::array kByNumber = {
      Unknown,        Float32,    UInt8,          Int8,       UInt16,   Int16,
      Int32,          Int64,      String,         Bool,       Float16,  Float64,
      UInt32,         UInt64,     Complex64,      Complex128, BFloat16, Float8E4M3FN,
      Float8E4M3FNUZ, Float8E5M2, Float8E5M2FNUZ, UInt4,      Int4};
  return number >= 0 && number < std::ssize(kByNumber) ? kByNumber[number] : Unknown;
}

}  // namespace graphlint
