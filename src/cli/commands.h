// Carries out a command line.
#pragma once

#include <llvm/Support/Error.h>

#include "cli/arguments.h"

namespace graphlint::cli {

/// Gives the exit status. An error means that the job could not be done, and is not yet printed.
llvm::Expected<int> run(Arguments arguments);

/// "graphlint: error: MESSAGE", on one line of standard error.
void print_error(std::string_view message);

}  // namespace graphlint::cli
