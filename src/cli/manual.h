// What graphlint says about itself: the help, the man page and the shell completions.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <string_view>

#include "cli/arguments.h"

namespace graphlint::cli {

inline constexpr std::string_view kVersion = GRAPHLINT_VERSION;

std::string help_text(Command command);
std::string man_page();
/// Fails for a shell that is not bash, zsh or fish.
llvm::Expected<std::string> completion_script(std::string_view shell);

}  // namespace graphlint::cli
