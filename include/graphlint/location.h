// A range of a source or model file.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace graphlint {

/// Lines and columns count from 1, columns in bytes; the end is one past the last byte.
/// Line 0 stands for the file as a whole, as in a binary model.
struct Location {
  /// Absolute. Shared, since every value that the interpreter makes points at some place.
  std::shared_ptr<const std::string> file;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t end_line = 0;
  uint32_t end_column = 0;

  static Location in(std::string path, uint32_t line = 0, uint32_t column = 0);

  explicit operator bool() const { return file != nullptr; }
  std::string_view path() const { return file ? std::string_view(*file) : std::string_view(); }
  bool same_line(const Location& other) const;
  bool contains(const Location& inner) const;

  friend std::strong_ordering operator<=>(const Location& a, const Location& b);
  friend bool operator==(const Location& a, const Location& b) { return (a <=> b) == 0; }
};

}  // namespace graphlint
