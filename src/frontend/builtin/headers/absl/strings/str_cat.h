// Abseil's functions on strings.
#pragma once

#include <absl/strings/string_view.h>

#include <initializer_list>
#include <string>

namespace absl {

template <typename... Pieces>
std::string StrCat(const Pieces&... pieces);
template <typename... Pieces>
void StrAppend(std::string* text, const Pieces&... pieces);
template <typename... Arguments>
std::string StrFormat(string_view format, const Arguments&... arguments);
template <typename... Arguments>
int PrintF(string_view format, const Arguments&... arguments);
template <typename... Arguments>
std::string Substitute(string_view format, const Arguments&... arguments);
template <typename Range>
std::string StrJoin(const Range& range, string_view separator);
template <typename T>
std::string StrJoin(std::initializer_list<T> range, string_view separator);
template <typename Range, typename Formatter>
std::string StrJoin(const Range& range, string_view separator, Formatter&& formatter);

namespace strings_internal {
class Splitter {
 public:
  template <typename Container>
  operator Container() const;
  const string_view* begin() const;
  const string_view* end() const;
};
}  // namespace strings_internal
struct SkipEmpty {};
struct SkipWhitespace {};
template <typename... Options>
strings_internal::Splitter StrSplit(string_view text, Options... options);

bool StartsWith(string_view text, string_view prefix);
bool EndsWith(string_view text, string_view suffix);
bool StrContains(string_view text, string_view part);
bool StrContains(string_view text, char part);
bool EqualsIgnoreCase(string_view a, string_view b);
bool ConsumePrefix(string_view* text, string_view prefix);
bool ConsumeSuffix(string_view* text, string_view suffix);
string_view StripPrefix(string_view text, string_view prefix);
string_view StripSuffix(string_view text, string_view suffix);
string_view StripAsciiWhitespace(string_view text);
std::string AsciiStrToLower(string_view text);
std::string AsciiStrToUpper(string_view text);
template <typename Integer>
bool SimpleAtoi(string_view text, Integer* out);
bool SimpleAtof(string_view text, float* out);
bool SimpleAtod(string_view text, double* out);

}  // namespace absl
