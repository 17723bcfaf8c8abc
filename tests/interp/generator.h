// Writes random programs that are free of undefined behaviour.
#pragma once

#include <string>

namespace graphlint::test {

/// A program whose `main` runs the case that which() names. Case i depends only on `seed + i`.
std::string generate_program(unsigned seed, int cases);

}  // namespace graphlint::test
