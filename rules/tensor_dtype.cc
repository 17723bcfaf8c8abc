// A tensor's buffer read as another type than it holds.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

using Kind = sites::View::Kind;

bool is_byte(DType dtype) { return dtype == DType::Int8 || dtype == DType::UInt8; }

bool has_cpp_type(DType dtype) {
  return dtype == DType::Float32 || dtype == DType::Float64 || is_integer(dtype);
}

/// Code reads a buffer's bits on purpose: as integers of the same width, as bytes, or as the parts
/// of a type that C lacks.
bool is_deliberate(const sites::View& view) {
  const DType held = view.tensor.dtype.value;
  const DType read = view.dtype.value;
  if (view.kind == Kind::Pointer &&
      (is_byte(read) || (!has_cpp_type(held) && held != DType::Bool && held != DType::Float16))) {
    return true;
  }
  return is_integer(read) && held != DType::Float32 && held != DType::Float64 &&
         element_bytes(read) == element_bytes(held);
}

void check(const sites::View& view, Reporter& report) {
  const ElementType& held = view.tensor.dtype;
  if (!conflict(held, view.dtype)) return;
  const bool is_checked = view.kind != Kind::Scalar && view.kind != Kind::Pointer;
  if (!is_checked && is_deliberate(view)) return;

  const std::optional<int64_t> held_bytes = element_bytes(held.value);
  const std::optional<int64_t> read_bytes = element_bytes(view.dtype.value);
  const bool overruns = view.kind == Kind::Scalar && (!read_bytes || read_bytes > held_bytes);
  report
      .add(is_checked || overruns ? Severity::Error : Severity::Warning, view.at,
           graphlint::format("{} reads {}, but {} holds {}", view.call, view.dtype,
                             name_of(view.tensor), held))
      .trace(view.dtype)
      .trace(held);
}

}  // namespace

void tensor_dtype(Rules& rules) { rules.add("tensor-dtype", check); }

}  // namespace graphlint::rules
