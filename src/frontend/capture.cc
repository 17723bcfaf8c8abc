#include "frontend/capture.h"

#include <clang/AST/DeclBase.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Driver/CreateInvocationFromArgs.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Sema/SemaConsumer.h>
#include <llvm/Support/thread.h>

#include <optional>

#include "frontend/files.h"
#include "frontend/libraries.h"
#include "frontend/lower.h"
#include "frontend/reconstruction.h"
#include "frontend/sema.h"
#include "frontend/sources.h"

namespace graphlint::frontend {
namespace {

/// Clang recurses over nested code. Only the pages that it touches cost memory.
constexpr unsigned kStackBytes = 128U << 20;
constexpr std::string_view kDefaultFolders[] = {
    GRAPHLINT_CLANG_RESOURCES "/include", "/usr/local/include", "/usr/include/" GRAPHLINT_MULTIARCH,
    "/usr/include"};

/// Counts errors, and keeps the first to explain a failure.
class Errors : public clang::DiagnosticConsumer {
 public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    if (level < clang::DiagnosticsEngine::Error) return;
    if (NumErrors++ == 0) diagnostic.FormatDiagnostic(first_);
    is_too_deep_ |= diagnostic.getID() == clang::diag::err_bracket_depth_exceeded;
  }

  /// Clang reads no further than that.
  bool is_too_deep() const { return is_too_deep_; }

  llvm::Error failure(const std::string& file) const {
    return llvm::createStringError(file + ": " +
                                   (first_.empty() ? "cannot be parsed" : first_.str()));
  }

 private:
  llvm::SmallString<128> first_;
  bool is_too_deep_ = false;
};

/// Parsing and instantiating library bodies is most of Clang's work. Only those are needed that
/// call the project's generic lambdas, and so instantiate them.
bool is_needed(const clang::Decl& function, Sources& sources) {
  if (sources.is_project(function.getLocation())) return true;
  return function.isTemplated() && holds_algorithms(sources.file_name(function.getLocation()));
}

class Lowerer : public clang::SemaConsumer {
 public:
  Lowerer(clang::CompilerInstance& compiler, const std::string& source,
          std::optional<Capture>& result)
      : compiler_(compiler),
        source_(source),
        sources_(compiler.getPreprocessor(), source),
        result_(result) {}

  void InitializeSema(clang::Sema& sema) override {
    finish_wildcards_ = supply_wildcards(sema, sources_);
    reconstruct_missing_headers(sema, sources_);
  }

  bool shouldSkipFunctionBody(clang::Decl* function) override {
    if (sources_.is_project(function->getLocation())) definitions_.push_back(function);
    return !is_needed(*function, sources_);
  }

  void HandleTranslationUnit(clang::ASTContext&) override {
    finish_wildcards_();
    Capture& capture = result_.emplace();
    capture.tests_version = sources_.tests_version();
    capture.unit.source = source_;
    capture.unit.errors = compiler_.getDiagnosticClient().getNumErrors();
    llvm::append_range(capture.unit.missing_headers, sources_.missing_headers());
    lower(compiler_.getSema(), sources_, definitions_, capture.unit);
  }

 private:
  clang::CompilerInstance& compiler_;
  const std::string& source_;
  Sources sources_;
  std::function<void()> finish_wildcards_;
  std::vector<const clang::Decl*> definitions_;
  std::optional<Capture>& result_;
};

class CaptureAction : public clang::ASTFrontendAction {
 public:
  explicit CaptureAction(const std::string& source) : source_(source) {}

  std::optional<Capture> result;

 private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    return std::make_unique<Lowerer>(compiler, source_, result);
  }

  const std::string& source_;
};

class PrecompileAction : public clang::GeneratePCHAction {
 public:
  explicit PrecompileAction(const std::string& source) : source_(source) {}

  /// Why the header cannot be shared, though it compiled.
  std::string objection;

 private:
  class Skipper : public clang::ASTConsumer {
   public:
    explicit Skipper(Sources& sources) : sources_(sources) {}
    bool shouldSkipFunctionBody(clang::Decl* function) override {
      return !is_needed(*function, sources_);
    }

   private:
    Sources& sources_;
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(GeneratePCHAction::CreateASTConsumer(compiler, file));
    if (!consumers.back()) return nullptr;
    consumers.push_back(
        std::make_unique<Skipper>(sources_.emplace(compiler.getPreprocessor(), source_)));
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }

  bool shouldEraseOutputFiles() override {
    if (sources_ && sources_->includes_project_header()) {
      objection = "a header of the project is included";
    } else if (sources_ && !sources_->missing_headers().empty()) {
      objection = "'" + *sources_->missing_headers().begin() + "' is missing";
    }
    return !objection.empty() || GeneratePCHAction::shouldEraseOutputFiles();
  }

  const std::string& source_;
  std::optional<Sources> sources_;
};

bool is_c(const Request& request) {
  bool is_c = request.source.ends_with(".c");
  for (size_t i = 0; i < request.arguments.size(); ++i) {
    llvm::StringRef language = request.arguments[i];
    if (!language.consume_front("-x")) continue;
    if (language.empty() && i + 1 < request.arguments.size()) language = request.arguments[i + 1];
    is_c = language == "c" || language == "c-header";
  }
  return is_c;
}

std::vector<std::string> command_line(const Request& request, const std::string& input) {
  std::vector<std::string> words = {"clang", "-resource-dir=" GRAPHLINT_CLANG_RESOURCES};
  const auto add = [&](std::initializer_list<std::string_view> more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  const bool c = is_c(request);
  add({c ? "-std=gnu11" : "-std=gnu++17", "-include", kPreludePath});
  // As a system folder it would come after those of the flags' own -I.
  if (request.builtins == Builtins::First) add({"-iquote", kBuiltinFolder, "-I", kBuiltinFolder});
  for (const std::string& argument : request.arguments) {
    // One list of flags often serves both languages, and Clang refuses the other's standard.
    const bool is_foreign =
        argument.starts_with("-std=") && c == (argument.find("++") != std::string::npos);
    if (!is_foreign) words.push_back(argument);
  }
  if (request.builtins == Builtins::Last) add({"-idirafter", kBuiltinFolder});
  // Given to Clang itself, it follows the flags' own, as the includes of a precompiled header do.
  if (!request.first_includes.empty()) add({"-Xclang", "-include", "-Xclang", kFirstIncludesPath});
  // Typo correction would silently swap one name for another. GCC only warns of narrowing.
  add({"-fsyntax-only", "-w", "-Wno-everything", "-ferror-limit=0", "-Wno-fatal-errors",
       "-fno-spell-checking", "-fno-caret-diagnostics", "-U_FORTIFY_SOURCE", "-Xclang",
       "-frecovery-ast", "-Xclang", "-frecovery-ast-type", "-x", c ? "c" : "c++", input});
  return words;
}

/// Nothing that the flags ask for may write a file or load code.
void make_harmless(clang::CompilerInvocation& invocation) {
  invocation.getDependencyOutputOpts() = {};
  invocation.getDiagnosticOpts().DiagnosticLogFile.clear();
  invocation.getDiagnosticOpts().DiagnosticSerializationFile.clear();
  invocation.getDiagnosticOpts().VerifyDiagnostics = false;
  invocation.getLangOpts().ImplicitModules = false;
  invocation.getHeaderSearchOpts().ImplicitModuleMaps = false;
  invocation.getHeaderSearchOpts().Verbose = false;
  clang::FrontendOptions& frontend = invocation.getFrontendOpts();
  frontend.Plugins.clear();
  frontend.AddPluginActions.clear();
  frontend.OutputFile.clear();
  frontend.StatsFile.clear();
  frontend.TimeTracePath.clear();
}

/// Runs `action` on `input`, writing to `output` if that is not empty.
llvm::Expected<Dependencies> run(const Request& request, const std::string& input,
                                 const std::string& output, clang::FrontendAction& action,
                                 Errors& errors) {
  const auto files = llvm::makeIntrusiveRefCnt<Files>(request);
  if (const auto file = files->openFileForRead(input); !file) {
    return llvm::createFileError(input, file.getError());
  }
  const std::vector<std::string> words = command_line(request, input);
  std::vector<const char*> arguments;
  for (const std::string& word : words) arguments.push_back(word.c_str());
  clang::DiagnosticOptions options;
  std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(
      arguments, {.Diags = clang::CompilerInstance::createDiagnostics(*files, options, &errors,
                                                                      /*ShouldOwnClient=*/false),
                  .VFS = files->unrecorded(),
                  .RecoverOnError = true});
  if (!invocation || invocation->getFrontendOpts().Inputs.size() != 1) {
    return errors.failure(request.source);
  }
  make_harmless(*invocation);
  invocation->getFrontendOpts().OutputFile = output;
  // A precompiled header's input is in memory only, so it must go into the header.
  if (!output.empty()) invocation->getFrontendOpts().ModulesEmbedFiles = {input};
  invocation->getFrontendOpts().SkipFunctionBodies = true;
  invocation->getFrontendOpts().DisableFree = false;
  invocation->getPreprocessorOpts().ImplicitPCHInclude = request.precompiled_header;
  invocation->getPreprocessorOpts().DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::PCH;

  errors = Errors();
  clang::CompilerInstance compiler(std::move(invocation));
  compiler.setVirtualFileSystem(files);
  compiler.createDiagnostics(&errors, /*ShouldOwnClient=*/false);
  compiler.getDiagnostics().setFatalsAsError(true);
  llvm::thread(std::optional(kStackBytes), [&] { compiler.ExecuteAction(action); }).join();
  if (!files->oversized().empty()) {
    return llvm::createStringError("includes " + files->oversized() +
                                   ", which is larger than the limit of " +
                                   llvm::Twine(kMaxSourceBytes >> 20) + " MiB");
  }
  if (errors.is_too_deep()) {
    return llvm::createStringError("nests brackets deeper than the limit of " +
                                   llvm::Twine(compiler.getLangOpts().BracketDepth) +
                                   " (see -fbracket-depth)");
  }
  return files->dependencies();
}

}  // namespace

std::span<const std::string_view> default_include_folders() { return kDefaultFolders; }

llvm::Expected<Capture> capture(const Request& request) {
  Errors errors;
  CaptureAction action(request.source);
  llvm::Expected<Dependencies> dependencies = run(request, request.source, "", action, errors);
  if (!dependencies) return dependencies.takeError();
  if (!action.result) return errors.failure(request.source);
  action.result->unit.directory = request.directory;
  action.result->dependencies = std::move(*dependencies);
  return std::move(*action.result);
}

llvm::Expected<Dependencies> precompile(const Request& request,
                                        const std::vector<std::string>& includes,
                                        const std::string& output) {
  // Beside the source, so that a quoted include means what it means there.
  const std::string input = request.source + ".graphlint-includes";
  Request with_input = request;
  with_input.precompiled_header.clear();
  with_input.first_includes.clear();
  with_input.unsaved[input] = include_lines(includes);

  Errors errors;
  PrecompileAction action(request.source);
  llvm::Expected<Dependencies> dependencies = run(with_input, input, output, action, errors);
  if (!dependencies) return dependencies;
  if (errors.getNumErrors() > 0) return errors.failure(output);
  if (!action.objection.empty()) return llvm::createStringError(output + ": " + action.objection);
  std::erase(dependencies->read, input);
  return dependencies;
}

}  // namespace graphlint::frontend
