#include "graphlint/onnx.h"

#include <algorithm>
#include <array>

namespace graphlint {
namespace {

template <typename T>
const T* attribute_as(const Node& node, std::string_view name) {
  const auto found = node.attributes.find(name);
  return found == node.attributes.end() ? nullptr : std::get_if<T>(&found->second.value);
}

std::span<const Attribute> items(const Node& node, std::string_view name) {
  const auto* list = attribute_as<Attribute::List>(node, name);
  return list ? std::span(*list) : std::span<const Attribute>();
}

}  // namespace

DType dtype_from_onnx(int64_t number) {
  using enum DType;
  static constexpr std::array kByNumber = {
      Unknown,        Float32,    UInt8,          Int8,       UInt16,   Int16,
      Int32,          Int64,      String,         Bool,       Float16,  Float64,
      UInt32,         UInt64,     Complex64,      Complex128, BFloat16, Float8E4M3FN,
      Float8E4M3FNUZ, Float8E5M2, Float8E5M2FNUZ, UInt4,      Int4};
  return number >= 0 && number < std::ssize(kByNumber) ? kByNumber[number] : Unknown;
}

std::span<const Attribute> onnx_outputs(const Node& node) { return items(node, kOnnxOutputs); }
std::span<const Attribute> onnx_declared(const Node& node) { return items(node, kOnnxDeclared); }

int64_t onnx_captured(const Node& node) {
  const auto* count = attribute_as<Integer>(node, kOnnxCaptured);
  return count ? count->offset() : 0;
}

bool onnx_can_give(const OpSpec& op, DType dtype) {
  const ArgSpec& output = op.outputs.front();
  const AttrSpec* type = op.attribute(output.type_attr);
  if (!type) return dtype == output.dtype;
  for (const KernelSpec& kernel : op.kernels) {
    for (const auto& [attribute, dtypes] : kernel.constraints) {
      if (attribute == type->name && std::ranges::count(dtypes, dtype) > 0) return true;
    }
  }
  return std::ranges::count(type->allowed_dtypes, dtype) > 0;
}

}  // namespace graphlint
