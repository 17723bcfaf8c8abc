// Passes the editor's messages on to clangd, and keeps the cache and the open files' findings
// fresh.
//
// clangd parses a file again when a header of its own is saved. Our findings also rest on other
// sources, on models and on the config. So after each save the open files are checked in the
// background, and clangd is asked to parse again those whose findings have changed.
#pragma once

#include <string>

namespace graphlint::plugin {

/// Copies standard input to the descriptor `clangd`, and exits when either is closed.
[[noreturn]] void relay(int clangd, const std::string& graphlint);

}  // namespace graphlint::plugin
