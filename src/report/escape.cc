#include "report/escape.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "graphlint/format.h"

namespace graphlint::report {

std::string_view first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const llvm::UTF8*>(text.data());
  return text.substr(0, std::max(llvm::getUTF8SequenceSize(bytes, bytes + text.size()), 1U));
}

std::string terminal_text(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    if (llvm::isPrint(character.front()) || llvm::sys::unicode::columnWidthUTF8(character) >= 0) {
      shown += character;
      continue;
    }
    for (const unsigned char byte : character) shown += graphlint::format("\\x{:02X}", byte);
  }
  return shown;
}

std::string utf8_text(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

std::string markup_text(std::string_view text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(terminal_text(text), out);
  return escaped;
}

std::string percent_encoded(std::string_view text, bool (*special)(char)) {
  std::string encoded;
  for (const char byte : text) {
    encoded += special(byte) ? graphlint::format("%{:02X}", static_cast<unsigned char>(byte))
                             : std::string(1, byte);
  }
  return encoded;
}

std::string counted(size_t count, std::string_view noun) {
  return graphlint::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace graphlint::report
