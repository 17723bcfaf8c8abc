// What the rules on rows of unequal shape share.
#pragma once

#include <algorithm>
#include <vector>

#include "graphlint/reporter.h"

namespace graphlint::rules {

/// The first row that is proved to differ from the first of all. Null if none is.
inline const Shape* odd_row(const std::vector<Shape>& rows) {
  const auto found = std::find_if(rows.begin(), rows.end(),
                                  [&](const Shape& row) { return conflict(rows.front(), row); });
  return found == rows.end() ? nullptr : &*found;
}

/// "row 0 is [4] and row 2 is [1]".
inline std::string describe_rows(const std::vector<Shape>& rows, const Shape& odd) {
  return graphlint::format("row 0 is {} and row {} is {}", rows.front(), &odd - rows.data(), odd);
}

}  // namespace graphlint::rules
