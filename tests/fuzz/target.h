// A fuzz target, and what the targets share. docs/testing.md says how they are run.
#pragma once

#include <string>
#include <string_view>

#include "fuzz/dice.h"
#include "graph/engine.h"

namespace graphlint::fuzz {

struct Target {
  /// Takes the input as far as a user's file goes, and aborts on a fault. False if it is refused.
  bool (*run)(std::string_view input);
  /// A neighbour of `input`, which may borrow from `donor`.
  std::string (*mutate)(std::string_view input, std::string_view donor, Dice& dice);
};

/// Each is defined in NAME_target.cc.
#define GRAPHLINT_ENTRY(name) extern const Target name;
#include "targets.inc"
#undef GRAPHLINT_ENTRY

/// Exits if there is none of that name.
const Target& target_named(std::string_view name);

void require(bool holds, std::string_view broken_promise);
const graph::Engine& engine();
/// Writes a file into a temporary folder that lasts as long as the process, and gives its path.
std::string scratch_file(std::string_view name, std::string_view bytes);
std::string read_file(const std::string& path);

}  // namespace graphlint::fuzz
