#include "frontend/flags.h"

#include <clang/Basic/LangStandard.h>
#include <clang/Basic/Version.h>
#include <clang/Options/Options.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <array>

namespace graphlint::frontend {
namespace {

using namespace clang::options;

/// Kept as they are. The rest either leave the meaning alone, or may be unusable on this machine.
constexpr std::array kDialectOptions = {
    OPT_D,
    OPT_U,
    OPT_nostdinc,
    OPT_nostdincxx,
    OPT_stdlib_EQ,
    OPT_target,
    OPT_gcc_toolchain,
    OPT_gcc_install_dir_EQ,
    OPT_m32,
    OPT_m64,
    OPT_m_x86_Features_Group,
    OPT_pthread,
    OPT_fexceptions,
    OPT_fno_exceptions,
    OPT_frtti,
    OPT_fno_rtti,
    OPT_fsigned_char,
    OPT_fno_signed_char,
    OPT_funsigned_char,
    OPT_fshort_enums,
    OPT_fshort_wchar,
    OPT_fchar8__t,
    OPT_fno_char8__t,
    OPT_fms_extensions,
    OPT_fno_operator_names,
    OPT_ftemplate_depth_EQ,
    OPT_fconstexpr_depth_EQ,
    OPT_fbracket_depth_EQ,
};

/// The arguments, with those meant for the preprocessor or for `clang -cc1` among the others.
std::vector<std::string> unwrap(std::span<const std::string> arguments) {
  std::vector<std::string> plain;
  for (llvm::StringRef argument : arguments) {
    if (argument.consume_front("-Wp,")) {
      for (const llvm::StringRef part : llvm::split(argument, ',')) plain.emplace_back(part);
    } else if (argument != "-Xclang" && argument != "-Xpreprocessor") {
      plain.emplace_back(argument);
    }
  }
  return plain;
}

std::string absolute(llvm::StringRef directory, llvm::StringRef path) {
  llvm::SmallString<256> result(path);
  llvm::sys::path::make_absolute(directory, result);
  // Findings in headers must name them as the walk of the tree does: by their real paths.
  llvm::SmallString<256> real;
  return (llvm::sys::fs::real_path(result, real) ? result : real).str().str();
}

class Selector {
 public:
  Selector(std::string_view directory, bool is_c) : directory_(directory), is_c_(is_c) {}

  void take(const llvm::opt::Arg& argument, const llvm::opt::ArgList& list) {
    const llvm::opt::Option option = argument.getOption();
    if (option.matches(OPT_iquote)) {
      add_folder("-iquote", argument.getValue(), flags_.quote_folders);
    } else if (option.matches(OPT_I)) {
      add_folder("-I", argument.getValue(), flags_.user_folders);
    } else if (option.matches(OPT_isystem) || option.matches(OPT__SLASH_imsvc)) {
      add_folder("-isystem", argument.getValue(), flags_.system_folders);
    } else if (option.matches(OPT_idirafter)) {
      add_folder("-idirafter", argument.getValue(), flags_.system_folders);
    } else if (option.matches(OPT__sysroot_EQ) || option.matches(OPT_isysroot)) {
      const std::string root = absolute(directory_, argument.getValue());
      if (llvm::sys::fs::is_directory(root)) flags_.arguments.push_back("--sysroot=" + root);
    } else if (option.matches(OPT_include) || option.matches(OPT_imacros)) {
      force_include(option.matches(OPT_include) ? "-include" : "-imacros", argument.getValue());
    } else if (option.matches(OPT_o)) {
      flags_.output = argument.getValue();
    } else if (option.matches(OPT_x)) {
      is_c_ = llvm::is_contained({"c", "c-header"}, llvm::StringRef(argument.getValue()));
    } else if (option.matches(OPT__SLASH_TC) || option.matches(OPT__SLASH_TP)) {
      is_c_ = option.matches(OPT__SLASH_TC);
    } else if (option.matches(OPT_std_EQ) || option.matches(OPT__SLASH_std)) {
      standards_.emplace_back(argument.getValue());
    } else if (llvm::any_of(kDialectOptions, [&](ID id) { return option.matches(id); })) {
      llvm::opt::ArgStringList words;
      argument.render(list, words);
      flags_.arguments.insert(flags_.arguments.end(), words.begin(), words.end());
    }
  }

  Flags finish() && {
    // Flags for a whole tree may name a C++ standard, which a C file must not get.
    for (const std::string& name : standards_) {
      const clang::LangStandard* standard = clang::LangStandard::getLangStandardForName(name);
      if (standard && standard->isCPlusPlus() != is_c_) flags_.arguments.push_back("-std=" + name);
    }
    flags_.arguments.emplace_back(is_c_ ? "-xc" : "-xc++");
    return std::move(flags_);
  }

 private:
  void add_folder(const char* flag, llvm::StringRef path, std::vector<std::string>& folders) {
    folders.push_back(absolute(directory_, path));
    flags_.arguments.insert(flags_.arguments.end(), {flag, folders.back()});
  }

  void force_include(const char* flag, llvm::StringRef name) {
    const std::string path = absolute(directory_, name);
    flags_.forced_includes.push_back(llvm::sys::fs::exists(path) ? path : name.str());
    // Given to the driver, it would take the build's own precompiled header in the file's place.
    flags_.arguments.insert(flags_.arguments.end(),
                            {"-Xclang", flag, "-Xclang", flags_.forced_includes.back()});
  }

  llvm::StringRef directory_;
  bool is_c_;
  std::vector<std::string> standards_;
  Flags flags_;
};

}  // namespace

Flags select_flags(std::span<const std::string> command, std::string_view directory,
                   bool c_source) {
  llvm::StringRef compiler = llvm::sys::path::stem(command.front());
  for (llvm::StringRef word : command) {
    if (word.consume_front("--driver-mode=")) compiler = word;
  }
  const bool like_msvc = compiler.equals_insensitive("cl") || compiler.starts_with("clang-cl");
  Selector selector(directory, c_source && !compiler.contains("++"));
  const std::vector<std::string> arguments = unwrap(command.subspan(1));
  std::vector<const char*> words;
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  unsigned missing_index = 0;
  unsigned missing_count = 0;
  const llvm::opt::InputArgList list = clang::getDriverOptTable().ParseArgs(
      words, missing_index, missing_count,
      llvm::opt::Visibility(like_msvc ? CLOption : ClangOption));
  for (const llvm::opt::Arg* argument : list) selector.take(*argument, list);
  return std::move(selector).finish();
}

std::string clang_version() { return clang::getClangFullVersion(); }

}  // namespace graphlint::frontend
