// Picks out of a compiler's command line the flags that bear on what the code means.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace graphlint::frontend {

struct Flags {
  /// For Request::arguments. They hold no path that is relative to the compile folder.
  std::vector<std::string> arguments;
  /// In the order of the search: those of -iquote, of -I, and of -isystem and its kin.
  std::vector<std::string> quote_folders;
  std::vector<std::string> user_folders;
  std::vector<std::string> system_folders;
  /// Those of -include and -imacros.
  std::vector<std::string> forced_includes;
  /// What -o names.
  std::string output;
};

/// `command` is a GCC, Clang or clang-cl command line that runs in `directory`, with the compiler
/// first. Only flags that are known to be harmless are kept, so no command line can make a parse
/// write a file or load code.
Flags select_flags(std::span<const std::string> command, std::string_view directory, bool c_source);

/// Of the Clang library that is loaded, which may be newer than the one we were built on.
std::string clang_version();

}  // namespace graphlint::frontend
