// Decides which sources share a precompiled header, and what it holds.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/parsing/survey.h"

namespace graphlint::parsing {

struct HeaderGroup {
  /// Compiled with the same flags.
  std::vector<const Source*> members;
  /// Library headers that each member includes anyway, ahead of anything that could alter them.
  std::vector<std::string> includes;
};

/// Each source is in exactly one group, perhaps alone.
std::vector<HeaderGroup> group_by_headers(std::span<const Source* const> sources);

}  // namespace graphlint::parsing
