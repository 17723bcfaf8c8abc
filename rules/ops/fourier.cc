// Fourier transforms over the last one, two or three axes.
#include "graphlint/inference.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

int64_t transformed_axes(const Inference& op) {
  return op.name().ends_with("3D") ? 3 : op.name().ends_with("2D") ? 2 : 1;
}

void complex_transform(Inference& op) {
  op.output(op.with_min_rank("input", transformed_axes(op)));
}

void check_precision(Inference& op) {
  const ElementType real = op.dtype("Treal");
  const ElementType complex = op.dtype("Tcomplex");
  op.fail_if(
      real.known() && complex.known() && (real == DType::Float32) != (complex == DType::Complex64),
      "needs one precision but gets {} and {}", real, complex);
}

void real_transform(Inference& op) {
  const int64_t axes = transformed_axes(op);
  const Operand input = op.with_min_rank("input", axes);
  const Sizes signal = op.with_length(op.vector("fft_length"), axes);
  op.in_kernel();
  check_precision(op);
  const Size last = signal[-1];
  const Sizes spectrum = signal.with(-1, last.is(0) ? last : Size(floor_divide(last, 2) + 1));
  const bool is_forward = op.name().starts_with("RFFT");
  for (int64_t i = -axes; i < 0; ++i) {
    op.at_least(signal[i], 0);
    if (above(input[i], 0)) op.at_least(input[i], (is_forward ? signal : spectrum)[i]);
  }
  if (above(input.product() * signal.without(-1).product(), 0)) op.at_least(last, 1);
  op.output(input.slice(0, -axes) + (is_forward ? spectrum : signal));
}

}  // namespace

void fourier(ShapeFunctions& ops) {
  ops.add("FFT FFT2D FFT3D IFFT IFFT2D IFFT3D", complex_transform,
          "The input has the axes to transform.");
  ops.add("RFFT RFFT2D RFFT3D IRFFT IRFFT2D IRFFT3D", real_transform,
          "There is a length for each axis, and the input is long enough for it. Both sides have "
          "one precision.");
}

}  // namespace graphlint::rules::ops
