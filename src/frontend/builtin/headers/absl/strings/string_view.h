// Abseil's view of a string.
#pragma once

#include <string>

#if __cplusplus >= 201703L
#include <string_view>

namespace absl {
using std::string_view;
}
#else
namespace absl {

class string_view {
 public:
  static constexpr size_t npos = -1;
  string_view();
  string_view(const char* text);
  string_view(const char* text, size_t size);
  string_view(const std::string& text);
  explicit operator std::string() const;
  const char* data() const;
  const char* begin() const;
  const char* end() const;
  size_t size() const;
  size_t length() const;
  bool empty() const;
  const char& operator[](size_t index) const;
  size_t find(string_view text, size_t from = 0) const;
  string_view substr(size_t from, size_t count = npos) const;
};

bool operator==(string_view a, string_view b);
bool operator!=(string_view a, string_view b);
std::ostream& operator<<(std::ostream& out, string_view text);

}  // namespace absl
#endif
