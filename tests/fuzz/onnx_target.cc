// An ONNX model, beside a file of external data.
#include "fuzz/messages.h"
#include "fuzz/models.h"
#include "fuzz/target.h"

namespace graphlint::fuzz {
namespace {

bool run(std::string_view input) {
  [[maybe_unused]] static const std::string kData = scratch_file("data/w", std::string(64, '\0'));
  return use_model(scratch_file("model.onnx", input));
}

std::string mutate(std::string_view input, std::string_view donor, Dice& dice) {
  return mutate_message("formats.onnx.ModelProto", input, donor, dice);
}

}  // namespace

const Target onnx_target = {run, mutate};

}  // namespace graphlint::fuzz
