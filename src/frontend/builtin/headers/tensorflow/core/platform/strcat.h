// TensorFlow's functions on strings.
#pragma once

#include <absl/strings/str_cat.h>
#include <tensorflow/core/platform/types.h>

namespace tensorflow {
namespace strings {

template <typename... Pieces>
string StrCat(const Pieces&... pieces);
template <typename... Pieces>
void StrAppend(string* text, const Pieces&... pieces);
string Printf(const char* format, ...);
void Appendf(string* text, const char* format, ...);
bool safe_strto32(StringPiece text, int32* out);
bool safe_strto64(StringPiece text, int64* out);
bool safe_strtof(StringPiece text, float* out);
bool safe_strtod(StringPiece text, double* out);
string HumanReadableNumBytes(int64 bytes);

}  // namespace strings

namespace str_util {

struct SkipEmpty {};
bool StartsWith(StringPiece text, StringPiece prefix);
bool EndsWith(StringPiece text, StringPiece suffix);
bool StrContains(StringPiece text, StringPiece part);
bool ConsumePrefix(StringPiece* text, StringPiece prefix);
bool ConsumeSuffix(StringPiece* text, StringPiece suffix);
string Lowercase(StringPiece text);
string Uppercase(StringPiece text);
string StringReplace(StringPiece text, StringPiece before, StringPiece after, bool all);
template <typename Range>
string Join(const Range& range, const char* separator);
template <typename... Options>
std::vector<string> Split(StringPiece text, Options... options);

}  // namespace str_util
}  // namespace tensorflow
