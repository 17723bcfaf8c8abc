#include "graphlint/location.h"

#include <tuple>

namespace graphlint {

Location Location::in(std::string path, uint32_t line, uint32_t column) {
  return {std::make_shared<const std::string>(std::move(path)), line, column, line, column};
}

bool Location::same_line(const Location& other) const {
  return line == other.line && path() == other.path();
}

bool Location::contains(const Location& inner) const {
  return path() == inner.path() && std::tie(line, column) <= std::tie(inner.line, inner.column) &&
         std::tie(inner.end_line, inner.end_column) <= std::tie(end_line, end_column);
}

std::strong_ordering operator<=>(const Location& a, const Location& b) {
  if (a.file != b.file) {
    if (const auto order = a.path() <=> b.path(); order != 0) return order;
  }
  return std::tie(a.line, a.column, a.end_line, a.end_column) <=>
         std::tie(b.line, b.column, b.end_line, b.end_column);
}

}  // namespace graphlint
