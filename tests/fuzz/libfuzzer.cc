// libFuzzer's entry points. `--target=NAME` chooses the target; libFuzzer passes over such options.
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>

#include "fuzz/target.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

namespace {

using namespace graphlint::fuzz;

/// libFuzzer's callbacks can reach no other state.
const Target* target = nullptr;

std::string_view text_of(const uint8_t* data, size_t size) {
  return llvm::toStringRef(llvm::ArrayRef(data, size));
}

std::string damage(std::string_view input) {
  constexpr size_t kRoomToGrow = 32;
  std::string bytes(input);
  bytes.resize(input.size() + kRoomToGrow);
  bytes.resize(
      LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), input.size(), bytes.size()));
  return bytes;
}

/// 0 tells libFuzzer to try again.
size_t write_mutant(std::string_view input, std::string_view donor, uint8_t* out, size_t room,
                    unsigned seed) {
  Dice dice(seed, damage);
  const std::string mutant = target->mutate(input, donor, dice);
  if (mutant.size() > room) return 0;
  llvm::copy(mutant, out);
  return mutant.size();
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  llvm::StringRef name;
  for (llvm::StringRef argument : llvm::ArrayRef(*arguments, *count)) {
    if (argument.consume_front("--target=")) name = argument;
  }
  target = &target_named(name);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  target->run(text_of(data, size));
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  return write_mutant(text_of(data, size), text_of(data, size), data, room, seed);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor,
                                            size_t donor_size, uint8_t* out, size_t room,
                                            unsigned seed) {
  return write_mutant(text_of(data, size), text_of(donor, donor_size), out, room, seed);
}
