// A file that `graphlint capture` wrote, through linking and the interpreter.
#include "api/analysis.h"
#include "driver/faults.h"
#include "driver/files.h"
#include "fuzz/messages.h"
#include "fuzz/target.h"
#include "ir/print.h"
#include "ir/serialize.h"

namespace graphlint::fuzz {
namespace {

struct SeedLocator : api::ModelLocator {
  std::vector<std::string> search_folders(const Location& load) const override {
    return {driver::parent_of(load.path()), GRAPHLINT_ROOT};
  }
  std::optional<std::string> binding(const Location& /*load*/) const override { return {}; }
};

bool run(std::string_view input) {
  std::optional<ir::Unit> unit = llvm::expectedToOptional(ir::deserialize(input));
  if (!unit) return false;
  driver::run_on_deep_stack([&] {
    const ir::Unit again = llvm::cantFail(ir::deserialize(ir::serialize(*unit)));
    require(ir::print(again) == ir::print(*unit), "writing and reading a unit changes it");
    std::vector<ir::Unit> units;
    units.push_back(std::move(*unit));
    api::analyze(ir::Program(std::move(units)), engine(), SeedLocator());
  });
  return true;
}

/// With its own checksum, as if a faulty frontend had written it.
std::string mutate_once(llvm::StringRef input, llvm::StringRef donor, Dice& dice) {
  return ir::with_header(
      mutate_message("ir.wire.Unit", input.split('\n').second, donor.split('\n').second, dice));
}

std::string mutate(std::string_view input, std::string_view donor, Dice& dice) {
  if (dice.one_in(64)) return dice.damage(input);
  if (dice.one_in(2)) return mutate_once(input, donor, dice);
  // An analysis costs far more than a mutation, so it gets several that the reader lets through.
  std::string mutant(input);
  for (size_t count = 1 + dice.below(12); count > 0; --count) {
    std::string next = mutate_once(mutant, donor, dice);
    if (!llvm::errorToBool(ir::deserialize(next).takeError())) mutant = std::move(next);
  }
  return mutant;
}

}  // namespace

const Target ir_target = {run, mutate};

}  // namespace graphlint::fuzz
