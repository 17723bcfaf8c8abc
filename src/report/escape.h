// Keeps text from the user's files as text, whatever bytes it holds, in each kind of output.
#pragma once

#include <string>
#include <string_view>

namespace graphlint::report {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The UTF-8 sequence that `text` starts with, or else its first byte. `text` is not empty.
std::string_view first_character(std::string_view text);

/// With control characters and bytes that are not UTF-8 written as `\x1B`.
std::string terminal_text(std::string_view text);
/// With bytes that are not UTF-8 replaced, as JSON demands.
std::string utf8_text(std::string_view text);
/// For content and attributes of XML and HTML.
std::string markup_text(std::string_view text);
/// With each byte that is among `special` written as `%2C`.
std::string percent_encoded(std::string_view text, bool (*special)(char));

/// "1 error", "2 errors".
std::string counted(size_t count, std::string_view noun);

}  // namespace graphlint::report
