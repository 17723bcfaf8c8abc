#include "formats/elements.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace graphlint::formats {
namespace {

constexpr int64_t kShapeSizedElements = 8;
constexpr unsigned kBitsPerByte = 8;

bool is_signed(DType dtype) {
  using enum DType;
  return dtype == Int8 || dtype == Int16 || dtype == Int32 || dtype == Int64;
}

int64_t most_elements(DType dtype) {
  if (dtype == DType::Float32 || dtype == DType::Float64) return kMaxKnownReals;
  const bool integer = dtype == DType::Bool || (is_integer(dtype) && element_bytes(dtype));
  return integer || dtype == DType::String ? kMaxKnownElements : -1;
}

/// Turns `raw` into a list. False where it is not that of `count` elements.
bool unpack(StoredValues& values, DType dtype, size_t count) {
  const size_t width = element_bytes(dtype).value_or(0);
  if (values.raw.size() != count * width) return false;
  values.integers.clear();
  values.reals.clear();
  for (size_t start = 0; start < values.raw.size(); start += width) {
    uint64_t bits = 0;
    for (size_t byte = 0; byte < width; ++byte) {
      bits |= uint64_t{static_cast<uint8_t>(values.raw[start + byte])} << (byte * kBitsPerByte);
    }
    if (dtype == DType::Float32) {
      values.reals.push_back(std::bit_cast<float>(static_cast<uint32_t>(bits)));
    } else if (dtype == DType::Float64) {
      values.reals.push_back(std::bit_cast<double>(bits));
    } else {
      values.integers.push_back(is_signed(dtype) ? llvm::SignExtend64(bits, width * kBitsPerByte)
                                                 : static_cast<int64_t>(bits));
    }
  }
  return true;
}

template <typename T>
bool fit(std::vector<T>& list, size_t count, bool fills) {
  if (fills && list.size() < count) list.resize(count, list.empty() ? T() : T(list.back()));
  return list.size() == count;
}

}  // namespace

bool ElementReader::wants(const Tensor& tensor) const {
  const auto count = tensor.shape.element_count().constant();
  return count && *count >= 0 && *count <= most_elements(tensor.dtype.value) &&
         *count <= std::max(left_, kShapeSizedElements);
}

void ElementReader::read(StoredValues values, Tensor& tensor) {
  const DType dtype = tensor.dtype.value;
  const Origin& origin = tensor.dtype.origin;
  const int64_t count = *tensor.shape.element_count().constant();
  if (!values.raw.empty() && !unpack(values, dtype, count)) return;

  Elements elements;
  if (dtype == DType::String) {
    // Filling would multiply a long string.
    if (!fit(values.strings, count, values.fills && count == 1)) return;
    for (const std::string_view text : values.strings) {
      elements.strings.push_back({std::string(text), origin});
    }
  } else if (is_floating(dtype)) {
    if (!fit(values.reals, count, values.fills)) return;
    append(elements.reals, values.reals);
  } else {
    if (!fit(values.integers, count, values.fills)) return;
    elements.integers.reserve(count);
    for (const int64_t value : values.integers) {
      const bool wrapped = value < 0 && !is_signed(dtype);
      elements.integers.push_back(wrapped ? Integer() : Integer(value, origin));
    }
  }
  left_ -= count;
  tensor.elements = std::make_shared<const Elements>(std::move(elements));
}

}  // namespace graphlint::formats
