// Finds the sources that bear on a graph though they name no graph API: those that define what the
// parsed code uses, that call into it, or that may write the data it reads.
#pragma once

#include <span>
#include <vector>

#include "driver/parsing/survey.h"
#include "ir/ir.h"

namespace graphlint::parsing {

/// Those of `candidates` that `units` need. It goes by raw identifiers, so it may pick too many.
std::vector<const Source*> needed_by(std::span<const ir::Unit> units,
                                     std::span<const Source* const> candidates);

}  // namespace graphlint::parsing
