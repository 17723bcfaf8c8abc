// What the preprocessor saw: which files are the project's, and their tokens.
#pragma once

#include <clang/Basic/SourceLocation.h>
#include <clang/Basic/TokenKinds.h>
#include <llvm/ADT/DenseMap.h>

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "graphlint/location.h"

namespace clang {
class IdentifierInfo;
class Preprocessor;
}  // namespace clang

namespace graphlint::frontend {

class Sources {
 public:
  struct Token {
    clang::SourceLocation at;
    clang::tok::TokenKind kind;
    /// Null unless it is an identifier.
    const clang::IdentifierInfo* name;
  };
  /// Indices into tokens(); `end` is one past the last.
  struct Span {
    size_t begin = 0;
    size_t end = 0;
  };

  /// Watches `preprocessor`, which must not have started yet. It also has it pass over missing
  /// headers, and puts the prelude's stand-ins in place of library macros in the project's files.
  Sources(clang::Preprocessor& preprocessor, std::string source);
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;

  /// Code from a macro belongs to the file that uses the macro.
  bool is_project(clang::SourceLocation at);
  /// As it was spelled when it was opened.
  std::string_view file_name(clang::SourceLocation at) const;
  /// Nothing, if the range is not in a file of the project.
  Location locate(clang::SourceRange range);

  /// Those of the project's files, with macros expanded, as the parser got them.
  const std::vector<Token>& tokens() const { return tokens_; }
  Span span(clang::SourceRange range);
  /// Of the token that follows `range`.
  clang::tok::TokenKind kind_after(clang::SourceRange range);
  /// The kinds of up to `count` tokens that are written after the one at `at`, lexed or not.
  std::vector<clang::tok::TokenKind> look_ahead(clang::SourceLocation at, size_t count) const;
  /// If set, it is told the index of each new token before the parser acts on it.
  std::function<void(size_t)> on_token;
  /// If set, it is told the main file's text and the offset of each token in it that follows a
  /// missing header. Given an answer, the parser reads a `;`, that text, and then the token.
  std::function<std::optional<std::string>(llvm::StringRef, size_t)> read_before;

  const std::set<std::string>& missing_headers() const { return missing_headers_; }
  bool tests_version() const { return tests_version_; }
  bool includes_project_header() const { return includes_project_header_; }

 private:
  class Watcher;

  /// Null for a library's file.
  std::shared_ptr<const std::string> project_path(clang::FileID file);
  size_t token_index(clang::SourceLocation at);

  clang::Preprocessor& preprocessor_;
  std::string source_;
  llvm::DenseMap<clang::FileID, std::shared_ptr<const std::string>> paths_;
  /// Texts from `read_before`, which count as written at the token that they came before.
  llvm::DenseMap<clang::FileID, clang::SourceLocation> insertions_;
  std::vector<Token> tokens_;
  llvm::DenseMap<clang::SourceLocation, size_t> token_indices_;
  size_t indexed_tokens_ = 0;
  std::set<std::string> missing_headers_;
  bool tests_version_ = false;
  bool includes_project_header_ = false;
};

}  // namespace graphlint::frontend
