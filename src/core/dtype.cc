#include "graphlint/dtype.h"

#include <array>

namespace graphlint {
namespace {

enum class Family : uint8_t { Other, Integer, Floating };
using enum Family;

struct Facts {
  std::string_view name;
  int64_t bytes;
  Family family;
};

// Indexed by DType.
constexpr auto kFacts = std::to_array<Facts>({
    {"unknown", 0, Other},
    {"float32", 4, Floating},
    {"float64", 8, Floating},
    {"int32", 4, Integer},
    {"uint8", 1, Integer},
    {"int16", 2, Integer},
    {"int8", 1, Integer},
    {"string", 0, Other},
    {"complex64", 8, Other},
    {"int64", 8, Integer},
    {"bool", 1, Other},
    {"qint8", 1, Other},
    {"quint8", 1, Other},
    {"qint32", 4, Other},
    {"bfloat16", 2, Floating},
    {"qint16", 2, Other},
    {"quint16", 2, Other},
    {"uint16", 2, Integer},
    {"complex128", 16, Other},
    {"float16", 2, Floating},
    {"resource", 0, Other},
    {"variant", 0, Other},
    {"uint32", 4, Integer},
    {"uint64", 8, Integer},
    {"float8_e5m2", 1, Floating},
    {"float8_e4m3fn", 1, Floating},
    {"float8_e4m3fnuz", 1, Floating},
    {"float8_e4m3b11fnuz", 1, Floating},
    {"float8_e5m2fnuz", 1, Floating},
    {"int4", 0, Integer},
    {"uint4", 0, Integer},
});

constexpr int64_t kReferenceOffset = 100;

const Facts& facts(DType dtype) { return kFacts[static_cast<size_t>(dtype)]; }

}  // namespace

DType dtype_from_number(int64_t number) {
  if (number > kReferenceOffset) number -= kReferenceOffset;
  return number > 0 && number < std::ssize(kFacts) ? static_cast<DType>(number) : DType::Unknown;
}

DType dtype_from_name(std::string_view name) {
  for (size_t number = 0; number < kFacts.size(); ++number) {
    if (kFacts[number].name == name) return static_cast<DType>(number);
  }
  return DType::Unknown;
}

std::string to_string(DType dtype) { return std::string(facts(dtype).name); }

std::optional<int64_t> element_bytes(DType dtype) {
  return facts(dtype).bytes == 0 ? std::nullopt : std::optional(facts(dtype).bytes);
}

bool is_integer(DType dtype) { return facts(dtype).family == Integer; }
bool is_floating(DType dtype) { return facts(dtype).family == Floating; }

bool conflict(const ElementType& a, const ElementType& b) {
  return a.known() && b.known() && a.value != b.value;
}

}  // namespace graphlint
