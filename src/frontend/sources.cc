#include "frontend/sources.h"

#include <clang/Basic/FileManager.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <map>

#include "frontend/files.h"
#include "frontend/libraries.h"
#include "frontend/prelude.h"

namespace graphlint::frontend {
namespace {

using clang::SourceLocation;

/// From the name of each library macro that has a stand-in to the name of that stand-in.
std::map<std::string, std::string> stand_in_names() {
  const std::string definition = "#define " + std::string(kPreludePrefix);
  std::map<std::string, std::string> names;
  for (llvm::StringRef line : llvm::split(kPrelude, '\n')) {
    if (!line.consume_front(definition)) continue;
    const llvm::StringRef name = line.take_until([](char c) { return c == '(' || c == ' '; });
    if (!name.starts_with("own_")) names.emplace(name, std::string(kPreludePrefix) + name.str());
  }
  for (const MacroFamily& family : kMacroFamilies) {
    for (const auto& [name, stand_in] : std::map(names)) {
      if (!name.starts_with(family.stand_in)) continue;
      names.emplace(std::string(family.macro) + name.substr(family.stand_in.size()), stand_in);
    }
  }
  return names;
}

/// Like SourceManager::getFileLoc, but a macro's own tokens end where its use ends.
SourceLocation file_end(const clang::SourceManager& manager, SourceLocation at) {
  while (at.isMacroID()) {
    at = manager.isMacroArgExpansion(at) ? manager.getImmediateSpellingLoc(at)
                                         : manager.getImmediateExpansionRange(at).getEnd();
  }
  return at;
}

}  // namespace

class Sources::Watcher : public clang::PPCallbacks {
 public:
  explicit Watcher(Sources& sources) : sources_(sources), preprocessor_(sources.preprocessor_) {}

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID, SourceLocation) override {
    const bool is_project = sources_.project_path(file) != nullptr;
    if (is_project && file != preprocessor_.getSourceManager().getMainFileID()) {
      sources_.includes_project_header_ = true;
    }
    if (is_project && !sources_.missing_headers_.empty()) define_export_macros(file);
    if (is_project == in_project_) return;
    in_project_ = is_project;
    if (in_project_) {
      install_stand_ins();
      preprocessor_.setTokenWatcher([this](const clang::Token& token) { record(token); });
    } else {
      restore_library_macros();
      preprocessor_.setTokenWatcher(nullptr);
    }
  }

  bool FileNotFound(llvm::StringRef name) override {
    sources_.missing_headers_.insert(name.str());
    for (const MacroSource& source : kMacroSources) {
      const auto starts = [&](llvm::StringRef header) { return name.starts_with(header); };
      if (llvm::none_of(llvm::split(source.headers, ' '), starts)) continue;
      for (const llvm::StringRef macro : llvm::split(source.macros, ' ')) lacking_.insert(macro);
    }
    if (in_project_) {
      install_stand_ins();
      define_export_macros(preprocessor_.getCurrentFileLexer()->getFileID());
    }
    return true;
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange,
                    const clang::MacroArgs*) override {
    note_use(name);
  }
  void Defined(const clang::Token& name, const clang::MacroDefinition&,
               clang::SourceRange) override {
    note_use(name);
  }
  void Ifdef(SourceLocation, const clang::Token& name, const clang::MacroDefinition&) override {
    note_use(name);
  }
  void Ifndef(SourceLocation, const clang::Token& name, const clang::MacroDefinition&) override {
    note_use(name);
  }

 private:
  struct Replaced {
    clang::IdentifierInfo* name;
    clang::MacroInfo* original;
    clang::MacroInfo* stand_in;
  };

  void record(const clang::Token& token) {
    if (token.isAnnotation() || token.is(clang::tok::eof) || insert_before(token)) return;
    sources_.tokens_.push_back(
        {token.getLocation(), token.getKind(),
         token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr});
    if (sources_.on_token) sources_.on_token(sources_.tokens_.size() - 1);
  }

  bool insert_before(const clang::Token& token) {
    if (sources_.missing_headers_.empty() || !sources_.read_before) return false;
    clang::SourceManager& manager = preprocessor_.getSourceManager();
    const SourceLocation at = token.getLocation();
    const auto [file, offset] = manager.getDecomposedLoc(at);
    auto* lexer = static_cast<clang::Lexer*>(preprocessor_.getCurrentLexer());
    // A token that the parser has peeked at comes from a cache, and cannot be read again.
    if (file != manager.getMainFileID() || !lexer || lexer->getFileID() != file ||
        lexer->getCurrentBufferOffset() != offset + token.getLength()) {
      return false;
    }
    const std::optional<std::string> text = sources_.read_before(lexer->getBuffer(), offset);
    if (!text) return false;
    lexer->seek(offset, token.isAtStartOfLine());
    const clang::FileID inserted = manager.createFileID(llvm::MemoryBuffer::getMemBufferCopy(*text),
                                                        clang::SrcMgr::C_User, 0, 0, at);
    sources_.paths_[inserted] = sources_.project_path(file);
    sources_.insertions_[inserted] = at;
    preprocessor_.EnterSourceFile(inserted, nullptr, at);

    // The parser is about to get this very token.
    auto& given = const_cast<clang::Token&>(token);
    given.startToken();
    given.setKind(clang::tok::semi);
    given.setLocation(manager.getLocForStartOfFile(inserted));
    return true;
  }

  void note_use(const clang::Token& name) {
    if (!in_project_) return;
    const llvm::StringRef text = name.getIdentifierInfo()->getName();
    if (text == "TF_MAJOR_VERSION" || text == "TF_MINOR_VERSION" || text == "TF_PATCH_VERSION") {
      sources_.tests_version_ = true;
    }
  }

  void install_stand_ins() {
    for (const auto& [macro, stand_in_name] : stand_ins_) {
      clang::IdentifierInfo* name = preprocessor_.getIdentifierInfo(macro);
      clang::MacroInfo* original = preprocessor_.getMacroInfo(name);
      const bool is_wanted = original ? original->isFunctionLike() &&
                                            !sources_.is_project(original->getDefinitionLoc())
                                      : llvm::any_of(lacking_, [&](std::string_view start) {
                                          return macro.starts_with(start);
                                        });
      if (!is_wanted) continue;
      clang::MacroInfo* stand_in =
          preprocessor_.getMacroInfo(preprocessor_.getIdentifierInfo(stand_in_name));
      if (!stand_in || stand_in == original) continue;
      preprocessor_.appendDefMacroDirective(name, stand_in);
      if (original) replaced_.push_back({name, original, stand_in});
    }
  }

  /// In `class NET_EXPORT Net`, the macro comes from a header that the build would have generated.
  void define_export_macros(clang::FileID file) {
    if (!searched_.insert(file).second) return;
    llvm::StringRef rest = preprocessor_.getSourceManager().getBufferData(file);
    // The expression takes a hundred times as long to find nothing.
    if (!rest.contains("_API") && !rest.contains("EXPORT") && !rest.contains("_PUBLIC")) return;
    for (llvm::SmallVector<llvm::StringRef> match; exported_class_.match(rest, &match);) {
      clang::IdentifierInfo* name = preprocessor_.getIdentifierInfo(match[2]);
      if (!name->hasMacroDefinition()) {
        preprocessor_.appendDefMacroDirective(
            name, preprocessor_.AllocateMacroInfo(
                      preprocessor_.getSourceManager().getLocForStartOfFile(file)));
      }
      rest = rest.substr(match[0].end() - rest.begin());
    }
  }

  void restore_library_macros() {
    for (const Replaced& macro : replaced_) {
      if (preprocessor_.getMacroInfo(macro.name) != macro.stand_in) continue;
      preprocessor_.appendDefMacroDirective(macro.name, macro.original);
    }
    replaced_.clear();
  }

  Sources& sources_;
  clang::Preprocessor& preprocessor_;
  const std::map<std::string, std::string> stand_ins_ = stand_in_names();
  const llvm::Regex exported_class_{"(class|struct) +([A-Z0-9_]*(_API|EXPORT|_PUBLIC)) +[A-Za-z]"};
  llvm::DenseSet<clang::FileID> searched_;
  std::vector<Replaced> replaced_;
  bool in_project_ = false;
  /// How the names of the macros start that missing headers would have defined.
  std::set<std::string_view> lacking_;
};

Sources::Sources(clang::Preprocessor& preprocessor, std::string source)
    : preprocessor_(preprocessor), source_(std::move(source)) {
  preprocessor.addPPCallbacks(std::make_unique<Watcher>(*this));
}

std::shared_ptr<const std::string> Sources::project_path(clang::FileID file) {
  const auto [known, is_new] = paths_.try_emplace(file);
  if (!is_new) return known->second;
  const clang::SourceManager& manager = preprocessor_.getSourceManager();
  if (file == manager.getMainFileID()) {
    return known->second = std::make_shared<const std::string>(source_);
  }
  // A precompiled header holds libraries only.
  if (file.isInvalid() || manager.isLoadedFileID(file)) return nullptr;
  const clang::OptionalFileEntryRef entry = manager.getFileEntryRefForID(file);
  if (!entry || manager.isInSystemHeader(manager.getLocForStartOfFile(file))) return nullptr;
  llvm::SmallString<256> path = entry->getName();
  manager.getFileManager().makeAbsolutePath(path);
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  if (path.starts_with(kBuiltinFolder) ||
      is_known_library(path.str(), manager.getBufferData(file), source_)) {
    return nullptr;
  }
  return known->second = std::make_shared<const std::string>(path);
}

bool Sources::is_project(SourceLocation at) {
  const clang::SourceManager& manager = preprocessor_.getSourceManager();
  return at.isValid() && !manager.isLoadedSourceLocation(at) &&
         project_path(manager.getFileID(manager.getExpansionLoc(at)));
}

std::string_view Sources::file_name(SourceLocation at) const {
  const clang::SourceManager& manager = preprocessor_.getSourceManager();
  return manager.getFilename(manager.getExpansionLoc(at));
}

Location Sources::locate(clang::SourceRange range) {
  if (range.isInvalid()) return {};
  const clang::SourceManager& manager = preprocessor_.getSourceManager();
  const auto [file, begin] = manager.getDecomposedLoc(manager.getFileLoc(range.getBegin()));
  if (const SourceLocation at = insertions_.lookup(file); at.isValid()) return locate(at);
  Location location{project_path(file)};
  if (!location) return {};
  SourceLocation last = file_end(manager, range.getEnd());
  if (manager.getFileID(last) != file || manager.getFileOffset(last) < begin) {
    last = manager.getComposedLoc(file, begin);
  }
  const unsigned end = manager.getFileOffset(last) +
                       clang::Lexer::MeasureTokenLength(last, manager, preprocessor_.getLangOpts());
  location.line = manager.getLineNumber(file, begin);
  location.column = manager.getColumnNumber(file, begin);
  location.end_line = manager.getLineNumber(file, end);
  location.end_column = manager.getColumnNumber(file, end);
  return location;
}

size_t Sources::token_index(SourceLocation at) {
  for (; indexed_tokens_ < tokens_.size(); ++indexed_tokens_) {
    token_indices_.try_emplace(tokens_[indexed_tokens_].at, indexed_tokens_);
  }
  if (const auto found = token_indices_.find(at); found != token_indices_.end()) {
    return found->second;
  }
  // Inside a token, as the second half of `>>` is.
  const auto after = llvm::partition_point(tokens_, [&](const Token& token) {
    return !preprocessor_.getSourceManager().isBeforeInTranslationUnit(at, token.at);
  });
  return std::max<ptrdiff_t>(after - tokens_.begin() - 1, 0);
}

clang::tok::TokenKind Sources::kind_after(clang::SourceRange range) {
  const size_t next = span(range).end;
  return next < tokens_.size() ? tokens_[next].kind : clang::tok::eof;
}

std::vector<clang::tok::TokenKind> Sources::look_ahead(SourceLocation at, size_t count) const {
  const clang::SourceManager& manager = preprocessor_.getSourceManager();
  const auto [file, offset] = manager.getDecomposedSpellingLoc(at);
  const llvm::StringRef text = manager.getBufferData(file);
  clang::Lexer lexer(manager.getLocForStartOfFile(file), preprocessor_.getLangOpts(), text.begin(),
                     text.begin() + offset, text.end());
  clang::Token token;
  lexer.LexFromRawLexer(token);
  std::vector<clang::tok::TokenKind> kinds;
  while (kinds.size() < count && token.isNot(clang::tok::eof)) {
    lexer.LexFromRawLexer(token);
    if (token.is(clang::tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
    kinds.push_back(token.getKind());
  }
  return kinds;
}

Sources::Span Sources::span(clang::SourceRange range) {
  if (tokens_.empty() || !is_project(range.getBegin())) return {};
  const size_t begin = token_index(range.getBegin());
  const size_t last = is_project(range.getEnd()) ? token_index(range.getEnd()) : begin;
  return {begin, std::max(begin, last) + 1};
}

}  // namespace graphlint::frontend
