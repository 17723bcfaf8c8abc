// The Clang plugin. It analyses nothing itself: as a parse begins it hands the main file to a
// `graphlint` child, and as the parse ends it turns the findings into diagnostics.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <dlfcn.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include "plugin/check.h"
#include "plugin/history.h"

namespace graphlint::plugin {
namespace {

using clang::DiagnosticsEngine;

/// What lasts from one parse to the next.
struct Host {
  Host() {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&find_graphlint), &library);
    program = find_graphlint(library.dli_fname);
    // Programs that clangd starts, ours too, must not inherit the preload.
    llvm::StringRef preload = std::getenv("LD_PRELOAD") ? std::getenv("LD_PRELOAD") : "";
    in_editor = preload.consume_front(library.dli_fname);
    if (in_editor) setenv("LD_PRELOAD", preload.ltrim(": ").str().c_str(), /*overwrite=*/1);
  }

  std::string program;
  bool in_editor = false;
  History history;
};

// Clang gives a plugin no other place for state. It is never destroyed, as clangd may exit while
// its threads still parse.
Host& host = *new Host;

std::string absolute(const clang::FileManager& files, llvm::StringRef path) {
  llvm::SmallString<256> result(path);
  files.makeAbsolutePath(result);
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  // Findings name files by their real paths.
  llvm::SmallString<256> real;
  return (llvm::sys::fs::real_path(result, real) ? result : real).str().str();
}

/// The flags that the user gave, as far as they can be told from those that Clang's driver adds.
std::vector<std::string> user_flags(clang::CompilerInstance& compiler) {
  std::vector<std::string> flags;
  const clang::HeaderSearchOptions& search = compiler.getHeaderSearchOpts();
  for (const clang::HeaderSearchOptions::Entry& entry : search.UserEntries) {
    const llvm::StringRef path = entry.Path;
    const bool is_default = path.contains("/c++/") || path.contains("/lib/gcc/") ||
                            path.contains("/lib/clang/") || path == "/usr/local/include";
    const char* flag = entry.Group == clang::frontend::Quoted                  ? "-iquote"
                       : entry.Group == clang::frontend::Angled                ? "-I"
                       : entry.Group == clang::frontend::System && !is_default ? "-isystem"
                                                                               : nullptr;
    if (flag) flags.push_back(flag + absolute(compiler.getFileManager(), path));
  }
  for (const auto& [macro, undefines] : compiler.getPreprocessorOpts().Macros) {
    if (!macro.starts_with("__GCC_")) flags.push_back((undefines ? "-U" : "-D") + macro);
  }
  for (const std::string& forced : compiler.getPreprocessorOpts().Includes) {
    const std::string path = absolute(compiler.getFileManager(), forced);
    if (llvm::sys::fs::exists(path)) flags.push_back("-include" + path);
  }
  const auto& standard =
      clang::LangStandard::getLangStandardForKind(compiler.getLangOpts().LangStd);
  if (compiler.getLangOpts().LangStd !=
      clang::getDefaultLanguageStandard(standard.getLanguage(), llvm::Triple())) {
    flags.push_back(std::string("-std=") + standard.getName());
  }
  return flags;
}

class Reporter : public clang::ASTConsumer {
 public:
  Reporter(clang::CompilerInstance& compiler, Buffer buffer)
      : sources_(compiler.getSourceManager()),
        diagnostics_(compiler.getDiagnostics()),
        buffer_(std::move(buffer)),
        check_(host.program, buffer_) {}

  void HandleTranslationUnit(clang::ASTContext&) override {
    const Result result = check_.wait(host.in_editor ? editor_time_limit() : kBatchTimeLimit);
    if (!result.trouble.empty() && host.history.is_news(result.trouble)) {
      emit(DiagnosticsEngine::Warning, Location::in(buffer_.path, 1, 1),
           "graphlint: " + result.trouble);
    }
    std::vector<Finding> shown;
    for (Finding& finding : host.history.settle(buffer_, result.answer)) {
      // A compiler meets each source in turn, so it needs no finding moved to its cause.
      if (host.in_editor ? anchor_in_buffer(finding) : is_being_compiled(finding.at)) {
        shown.push_back(std::move(finding));
      }
    }
    for (const Finding& finding : shown) show(finding);
  }

 private:
  bool in_buffer(const Location& at) const { return at.path() == buffer_.path; }

  /// Holds only until a note has made Clang read another file.
  bool is_being_compiled(const Location& at) const {
    const auto file = sources_.getFileManager().getOptionalFileRef(at.path());
    return file && sources_.translateFile(*file).isValid();
  }

  /// clangd drops what stands in another file, so such a finding moves to its cause in this one.
  bool anchor_in_buffer(Finding& finding) const {
    if (in_buffer(finding.at)) return true;
    const auto cause =
        llvm::find_if(finding.notes, [&](const Note& note) { return in_buffer(note.at); });
    if (cause == finding.notes.end()) return false;
    Note fault{.at = std::exchange(finding.at, cause->at), .message = "the fault shows here"};
    finding.notes.insert(finding.notes.begin(), std::move(fault));
    return true;
  }

  void show(const Finding& finding) {
    std::vector<clang::FixItHint> hints;
    for (const Fix& fix : finding.fixes) {
      const clang::CharSourceRange range = range_of(fix.at);
      if (range.isValid() &&
          llvm::StringRef(sources_.getCharacterData(range.getBegin())).starts_with(fix.before)) {
        hints.push_back(clang::FixItHint::CreateReplacement(range, fix.after));
      }
    }
    emit(
        finding.severity == Severity::Error ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
        finding.at, finding.message + " [graphlint-" + finding.rule + "]", hints);
    for (const Note& note : finding.notes) {
      if (range_of(note.at).isValid()) {
        emit(DiagnosticsEngine::Note, note.at, note.message);
      } else {
        // A binary model has no line to point at.
        const std::string file = llvm::sys::path::filename(note.at.path()).str();
        emit(DiagnosticsEngine::Note, finding.at, (file.empty() ? "" : file + ": ") + note.message);
      }
    }
  }

  void emit(DiagnosticsEngine::Level level, const Location& at, const std::string& message,
            llvm::ArrayRef<clang::FixItHint> hints = {}) {
    const unsigned id = diagnostics_.getCustomDiagID(level, "%0");
    const clang::CharSourceRange range = range_of(at);
    if (host.in_editor) {
      // A stored diagnostic gets past the error limit, and past a missing header's fatal error.
      diagnostics_.Report(clang::StoredDiagnostic(
          level, id, message, clang::FullSourceLoc(range.getBegin(), sources_), range, hints));
    } else {
      diagnostics_.Report(range.getBegin(), id) << message << range << hints;
    }
  }

  clang::CharSourceRange range_of(const Location& at) const {
    if (at.line == 0) return {};
    clang::FileID id = sources_.getMainFileID();
    if (!in_buffer(at)) {
      const auto file = sources_.getFileManager().getOptionalFileRef(at.path());
      if (!file) return {};
      id = sources_.getOrCreateFileID(*file, clang::SrcMgr::C_User);
    }
    const auto place = [&](uint32_t line, uint32_t column) {
      return sources_.translateLineCol(id, line, std::max(column, 1U));
    };
    const clang::SourceLocation begin = place(at.line, at.column);
    return clang::CharSourceRange::getCharRange(
        begin, at.end_line == 0 ? begin : place(at.end_line, at.end_column));
  }

  clang::SourceManager& sources_;
  DiagnosticsEngine& diagnostics_;
  Buffer buffer_;
  Check check_;
};

class Action : public clang::PluginASTAction {
 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    const clang::FrontendOptions& options = compiler.getFrontendOpts();
    // clangd skips bodies when it builds a preamble or an index.
    if (!options.SkipFunctionBodies && options.ProgramAction != clang::frontend::GeneratePCH) {
      if (std::optional<Buffer> buffer = main_file(compiler);
          buffer && host.history.needs_check(*buffer)) {
        return std::make_unique<Reporter>(compiler, std::move(*buffer));
      }
    }
    return std::make_unique<clang::ASTConsumer>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override {
    return true;
  }

  ActionType getActionType() override { return AddAfterMainAction; }

 private:
  static std::optional<Buffer> main_file(clang::CompilerInstance& compiler) {
    const clang::SourceManager& sources = compiler.getSourceManager();
    const auto file = sources.getFileEntryRefForID(sources.getMainFileID());
    const auto text = sources.getBufferDataOrNone(sources.getMainFileID());
    if (!file || !text || file->getName() == "<stdin>") return std::nullopt;
    return Buffer{.path = absolute(compiler.getFileManager(), file->getName()),
                  .text = text->str(),
                  .flags = user_flags(compiler),
                  .will_change = host.in_editor};
  }
};

const clang::FrontendPluginRegistry::Add<Action> kRegistration(
    "graphlint", "Finds dtype, shape and attribute faults in TensorFlow graphs");

}  // namespace
}  // namespace graphlint::plugin
