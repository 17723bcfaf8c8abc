#include "graphlint/dtype.h"

#include <array>

namespace graphlint {
namespace {

enum class Family : uint8_t { Other, Integer, Floating };

struct Facts {
  std::string_view name;
  int64_t bytes;
  Family family;
};

// Indexed by DType.
constexpr auto kFacts = std::to_array<Facts>({
    {"unknown", 0, Family::Other},
    {"float32", 4, Family::Floating},
    {"float64", 8, Family::Floating},
    {"int32", 4, Family::Integer},
    {"uint8", 1, Family::Integer},
    {"int16", 2, Family::Integer},
    {"int8", 1, Family::Integer},
    {"string", 0, Family::Other},
    {"complex64", 8, Family::Other},
    {"int64", 8, Family::Integer},
    {"bool", 1, Family::Other},
    {"qint8", 1, Family::Other},
    {"quint8", 1, Family::Other},
    {"qint32", 4, Family::Other},
    {"bfloat16", 2, Family::Floating},
    {"qint16", 2, Family::Other},
    {"quint16", 2, Family::Other},
    {"uint16", 2, Family::Integer},
    {"complex128", 16, Family::Other},
    {"float16", 2, Family::Floating},
    {"resource", 0, Family::Other},
    {"variant", 0, Family::Other},
    {"uint32", 4, Family::Integer},
    {"uint64", 8, Family::Integer},
    {"float8_e5m2", 1, Family::Floating},
    {"float8_e4m3fn", 1, Family::Floating},
    {"float8_e4m3fnuz", 1, Family::Floating},
    {"float8_e4m3b11fnuz", 1, Family::Floating},
    {"float8_e5m2fnuz", 1, Family::Floating},
    {"int4", 0, Family::Integer},
    {"uint4", 0, Family::Integer},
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

bool is_integer(DType dtype) { return facts(dtype).family == Family::Integer; }
bool is_floating(DType dtype) { return facts(dtype).family == Family::Floating; }

bool conflict(const ElementType& a, const ElementType& b) {
  return a.known() && b.known() && a.value != b.value;
}

}  // namespace graphlint
