#include "frontend/outline.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/Support/xxhash.h>

#include <array>
#include <utility>

namespace graphlint::frontend {
namespace {

namespace tok = clang::tok;

constexpr std::array<llvm::StringRef, 7> kSavers = {
    "Save",          "SaveV2", "SaveSlices", "BundleWriter", "save_tensor_name", "WriteBinaryProto",
    "WriteTextProto"};
constexpr std::array<llvm::StringRef, 7> kRestorers = {
    "Restore",         "RestoreV2",       "RestoreSlice", "BundleReader",
    "restore_op_name", "ReadBinaryProto", "ReadTextProto"};

clang::LangOptions language() {
  clang::LangOptions options;
  options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = true;
  options.LineComment = options.RawStringLiterals = true;
  return options;
}

class Scanner {
 public:
  explicit Scanner(std::string_view text)
      : text_(text),
        lexer_(clang::SourceLocation(), language_, text_.begin(), text_.begin(), text_.end()) {}

  Outline scan() && {
    advance();
    while (token_.isNot(tok::eof)) {
      if (token_.is(tok::hash) && token_.isAtStartOfLine()) {
        directive();
      } else {
        code();
        outline_.has_code = true;
        at_top_ = false;
        advance();
      }
    }
    // An op may be named in a string, as for NodeBuilder, and a saver's nodes always are.
    outline_.may_save |= text_.contains("\"Save") || text_.contains("save/");
    outline_.may_restore |= text_.contains("\"Restore") || text_.contains("save/");
    return std::move(outline_);
  }

 private:
  void advance() { lexer_.LexFromRawLexer(token_); }
  bool in_directive() const { return token_.isNot(tok::eof) && !token_.isAtStartOfLine(); }
  llvm::StringRef word() const {
    return token_.is(tok::raw_identifier) ? token_.getRawIdentifier() : "";
  }

  void directive() {
    advance();
    if (!in_directive()) return;
    const llvm::StringRef kind = word();
    const llvm::StringRef rest = text_.substr(lexer_.getBufferLocation() - text_.begin());
    advance();
    const bool harmless = kind == "include" ? include(rest.ltrim(" \t")) : is_guard(kind);
    if (kind.starts_with("if") && !harmless) ++open_conditions_;
    if (kind == "endif" && open_conditions_ > 0) --open_conditions_;
    outline_.only_includes &= harmless;
    at_top_ = false;
    for (; in_directive(); advance()) {
      if (kind != "include" && !word().empty()) record(word(), outline_.used);
    }
  }

  bool include(llvm::StringRef operand) {
    const bool angled = operand.starts_with("<");
    if (!angled && !operand.starts_with("\"")) return false;
    const llvm::StringRef path = operand.drop_front().take_until(
        [&](char each) { return each == '\n' || each == (angled ? '>' : '"'); });
    const bool at_file_scope = braces_.empty() && !in_statement_;
    outline_.includes.push_back({.path = path.str(),
                                 .angled = angled,
                                 .leading = at_file_scope && outline_.only_includes,
                                 .after_code = outline_.has_code,
                                 .conditional = open_conditions_ > 0 || !guard_.empty()});
    return at_file_scope;
  }

  bool is_guard(llvm::StringRef kind) {
    if (kind == "ifndef" && at_top_) {
      guard_ = word();
      return true;
    }
    if (kind == "define") return !guard_.empty() && word() == std::exchange(guard_, "");
    // With no other `#if` before it, an `#endif` is the guard's.
    return kind == "endif" || (kind == "pragma" && word() == "once");
  }

  void code() {
    const bool in_body = bodies_ > 0;
    if (const llvm::StringRef name = word(); !name.empty()) {
      if (in_body || initializing_) record(name, outline_.used);
      // What follows `=` may yet be a declaration, as after a default argument.
      if (!in_body) record(name, outline_.declared);
      opens_scope_ |= name == "namespace" || name == "extern" || name == "class" ||
                      name == "struct" || name == "union";
    }
    in_statement_ = !token_.isOneOf(tok::semi, tok::r_brace);
    if (token_.is(tok::l_brace)) {
      braces_.push_back(in_body || initializing_ || !opens_scope_);
      bodies_ += braces_.back();
      end_declaration();
    } else if (token_.is(tok::r_brace) && !braces_.empty()) {
      bodies_ -= braces_.back();
      braces_.pop_back();
      end_declaration();
    } else if (token_.is(tok::semi)) {
      end_declaration();
    } else if (token_.is(tok::l_paren)) {
      opens_scope_ = false;
    } else if (token_.is(tok::equal)) {
      initializing_ = true;
    }
  }

  void end_declaration() { opens_scope_ = initializing_ = false; }

  void record(llvm::StringRef name, std::vector<Name>& names) {
    names.push_back(name_of(name));
    outline_.names_graph_api |= name == "tensorflow" || name == "cppflow" || name == "Ort" ||
                                name == "OrtApi" || name == "ClientSession" ||
                                name == "WithOpName" || name.starts_with("TF_");
    outline_.may_save |= llvm::is_contained(kSavers, name);
    outline_.may_restore |= llvm::is_contained(kRestorers, name);
  }

  const clang::LangOptions language_ = language();
  llvm::StringRef text_;
  clang::Lexer lexer_;
  clang::Token token_;
  Outline outline_;
  /// For each open brace, whether it is a body's or an initialiser's, not a class's or namespace's.
  std::vector<bool> braces_;
  int bodies_ = 0;
  int open_conditions_ = 0;
  bool opens_scope_ = false;
  bool initializing_ = false;
  bool in_statement_ = false;
  bool at_top_ = true;
  llvm::StringRef guard_;
};

}  // namespace

Name name_of(std::string_view identifier) {
  return Name{llvm::xxh3_64bits(llvm::StringRef(identifier))};
}

Outline outline(std::string_view text) { return Scanner(text).scan(); }

}  // namespace graphlint::frontend
