// tensor::Concat of tensors whose rows differ.
#include "graphlint/rule.h"
#include "graphlint/sites.h"

namespace graphlint::rules {
namespace {

Shape row_of(const Tensor& part) {
  const Shape& shape = part.shape;
  if (shape.rank() == 0) return {};
  return Shape({shape.dims().begin() + 1, shape.dims().end()}, shape.origin());
}

/// It lays the parts' bytes end to end in a tensor with the rows of the first, and aborts only if
/// they overflow it.
bool overflows(const std::vector<Tensor>& parts) {
  Integer rows = 0;
  Integer elements = 0;
  for (const Tensor& part : parts) {
    rows = rows + part.shape[0];
    elements = elements + part.shape.element_count();
  }
  return below(rows * row_of(parts.front()).element_count(), elements);
}

void check(const sites::RowConcat& site, Reporter& report) {
  for (size_t i = 0; i < site.parts.size(); ++i) {
    const Tensor& first = site.parts.front();
    const Tensor& part = site.parts[i];
    if (part.shape.ranked() && part.shape.rank() == 0) {
      report.error(site.at, "tensor::Concat joins along axis 0, but part {} is a scalar", i)
          .trace(part.shape);
    } else if (conflict(first.dtype, part.dtype)) {
      report
          .error(site.at, "tensor::Concat needs one dtype, but part 0 is {} and part {} is {}",
                 first.dtype, i, part.dtype)
          .trace(first.dtype)
          .trace(part.dtype);
    } else if (conflict(row_of(first), row_of(part))) {
      report
          .add(overflows(site.parts) ? Severity::Error : Severity::Warning, site.at,
               graphlint::format(
                   "tensor::Concat needs rows of one shape, but part 0 is {} and part {} is {}",
                   first.shape, i, part.shape))
          .trace(row_of(first), row_of(part));
    } else {
      continue;
    }
    return;
  }
}

}  // namespace

void tensor_concat(Rules& rules) { rules.add("tensor-concat", check); }

}  // namespace graphlint::rules
