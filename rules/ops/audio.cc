// Sound files and their spectra.
#include <bit>

#include "graphlint/inference.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// -1 asks for as many as the file has.
Size desired(Inference& op, std::string_view attribute) {
  const Size wanted = op.at_least(op.integer(attribute), -1);
  return above(wanted, -1) ? wanted : op.new_symbol();
}

void decode_wav(Inference& op) {
  op.scalar("contents");
  op.output({desired(op, "desired_samples"), desired(op, "desired_channels")});
  op.output({});
}

void encode_wav(Inference& op) {
  const Operand audio = op.with_rank("audio", 2);
  const Size rate = op.scalar("sample_rate");
  op.in_kernel();
  op.at_least(rate, 1);
  op.at_least(audio[1].called("channels"), 1);
  op.output({});
}

void spectrogram(Inference& op) {
  const Operand audio = op.with_rank("input", 2);
  const Size window = op.at_least(op.integer("window_size"), 2);
  const Size stride = op.at_least(op.integer("stride"), 1);
  const Integer slack = audio[0] - window;
  // A clip shorter than the window gives no frame, so the count is no polynomial in its length.
  const Integer frames =
      slack.constant() ? maximum(floor_divide(slack, stride) + 1, 0) : Integer::unknown({});
  Size bins;
  if (const int64_t size = window.constant().value_or(0); size > 0 && size <= INT32_MAX) {
    bins = Integer(std::bit_ceil(static_cast<uint64_t>(size)) / 2 + 1, window.origin());
  }
  op.output({audio[1], frames, bins});
}

void mfcc(Inference& op) {
  const Operand spectrogram = op.with_rank("spectrogram", 3);
  const Size rate = op.scalar("sample_rate");
  const Size coefficients = op.integer("dct_coefficient_count");
  op.in_kernel();
  op.at_least(rate, 1);
  op.at_least(spectrogram[2].called("frequency bins"), 2);
  op.at_least(coefficients, 1);
  op.at_most(coefficients, op.integer("filterbank_channel_count"));
  real_within(op, "lower_frequency_limit", 0);
  reals_in_order(op, "lower_frequency_limit", Order::Less, "upper_frequency_limit");
  op.output({spectrogram[0], spectrogram[1], coefficients});
}

}  // namespace

void audio(ShapeFunctions& ops) {
  ops.add("DecodeWav", decode_wav, "It takes one file. The sound is [samples, channels].");
  ops.add("EncodeWav", encode_wav, "The sound is [samples, channels], and the rate is positive.");
  ops.add("AudioSpectrogram", spectrogram,
          "The sound is [samples, channels]; the window is 2 or more, and the stride positive.");
  ops.add("Mfcc", mfcc,
          "The spectrogram has rank 3; there are no more coefficients than filters, and the "
          "frequency limits are in order.");
}

}  // namespace graphlint::rules::ops
