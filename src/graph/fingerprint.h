// Tells when a Run would only repeat an earlier one.
#pragma once

#include <cstddef>

#include "graph/session.h"

namespace graphlint::graph {

/// A hash of all that the Run holds, and of the places that its values came from: two Runs with one
/// fingerprint have the same findings, notes included.
size_t fingerprint(const Run& run);

}  // namespace graphlint::graph
