// A tensor made for an ONNX result, which the result does not fit.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check(const sites::BoundOutput& site, Reporter& report) {
  const Tensor& result = site.result;
  const Tensor& buffer = site.buffer;
  if (conflict(result.dtype, buffer.dtype)) {
    report
        .error(site.at, "{} is {} but is given a tensor of {}", name_of(result), result.dtype,
               buffer.dtype)
        .trace(result.dtype)
        .trace(buffer.dtype);
  } else if (conflict(result.shape, buffer.shape)) {
    report
        .error(site.at, "{} is {} but is given a tensor of shape {}", name_of(result), result.shape,
               buffer.shape)
        .trace(result.shape, buffer.shape);
  }
}

}  // namespace

void fetch_buffer(Rules& rules) { rules.add("fetch-buffer", check); }

}  // namespace graphlint::rules
