// Paths as strings, and the few things that the driver does to files.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <string_view>

#include "graphlint/finding.h"

namespace graphlint::driver {

/// A compilation database and a baseline nest three deep.
inline constexpr int kMaxJsonNesting = 100;

/// `path` as seen from `folder`, free of dots.
std::string resolve(std::string_view folder, std::string_view path);
/// Empty above "/".
std::string parent_of(std::string_view path);
/// Whether `path` is `folder`, or lies below it.
bool is_within(std::string_view path, std::string_view folder);
/// Absolute, and free of symbolic links as far as it exists.
std::string real_path(std::string_view path);
bool exists(std::string_view path);
/// The home folder, the temporary folder and their like hold many unrelated things: no project.
bool is_shared_folder(std::string_view folder);

/// "PATH: CAUSE".
llvm::Error file_error(std::string_view path, std::string_view cause);
llvm::Error file_error(std::string_view path, std::error_code code);
/// The text of a config or a baseline, without its byte-order mark.
llvm::Expected<std::string> read_text(const std::string& path);
/// Whether `json` must be kept from LLVM's JSON reader, which recurses.
bool nests_too_deep(llvm::StringRef json);
/// Atomically. A file that is there keeps its mode and its owner, and a link stays a link.
llvm::Error replace_file(const std::string& path, std::string_view text);

}  // namespace graphlint::driver
