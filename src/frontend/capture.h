// Parses one source file with Clang and lowers the project's code in it. This header is free of
// Clang. A parse may crash or hang on bad input, so run it in a process that can be lost.
#pragma once

#include <llvm/Support/Error.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/ir.h"

namespace graphlint::frontend {

/// Clang needs gigabytes for a source or a header of this size. Only generated tables come near it.
inline constexpr uint64_t kMaxSourceBytes = uint64_t{64} << 20;

/// Where the built-in declarations stand on the include path.
enum class Builtins : uint8_t { None, Last, First };

struct Request {
  /// Absolute, as are all paths here. It is C if it ends in ".c" and no `-x` says otherwise.
  std::string source;
  std::string directory;
  /// Without the compiler's name and the source. Outputs, warnings and unknown flags are ignored.
  std::vector<std::string> arguments;
  Builtins builtins = Builtins::Last;
  /// An editor's buffers, by path. They are read instead of the files.
  std::map<std::string, std::string> unsaved;
  /// Library headers to read ahead of the source, each spelled with its quotes or brackets.
  std::vector<std::string> first_includes;
  /// From `precompile` with the same arguments, language and `builtins`; or empty. It is trusted:
  /// the caller must know that the files it was made from have not changed.
  std::string precompiled_header;
};

/// What a parse rests on, beside its request. Each list is sorted. The built-in declarations are in
/// neither, and nor is what only a precompiled header read.
struct Dependencies {
  std::vector<std::string> read;
  /// Files and folders that were looked for and not found.
  std::vector<std::string> absent;
};

struct Capture {
  /// Its `target` is left to the caller.
  ir::Unit unit;
  Dependencies dependencies;
  /// The project's code uses TF_MAJOR_VERSION or its kin, so the built-in declarations may mislead.
  bool tests_version = false;
};

/// Where a parse looks for headers after the folders of its flags, but for those of C++ itself.
std::span<const std::string_view> default_include_folders();

/// Code that does not compile is no failure: `unit.errors` and `unit.missing_headers` tell of it.
/// It fails where the source or the precompiled header cannot be read, the flags are unusable, or
/// the code is past a limit on size or nesting.
llvm::Expected<Capture> capture(const Request& request);

/// Writes to `output` a precompiled header of `includes`, each spelled with its quotes or brackets,
/// for sources that are compiled like `request.source`. It fails if they do not compile cleanly, or
/// if one of them reaches a header of the project.
llvm::Expected<Dependencies> precompile(const Request& request,
                                        const std::vector<std::string>& includes,
                                        const std::string& output);

}  // namespace graphlint::frontend
