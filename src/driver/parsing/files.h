// Paths and file reading, as every part of parsing needs them.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>

#include <memory>
#include <string>

namespace graphlint::parsing {

/// `path` as seen from `folder`, without `.` and `..`.
std::string joined(llvm::StringRef folder, llvm::StringRef path);
/// With symbolic links resolved; `path` itself where there is no such file.
std::string real_path(llvm::StringRef path);
bool is_below(llvm::StringRef path, llvm::StringRef folder);
/// How many leading folders two paths share.
size_t shared_folders(llvm::StringRef a, llvm::StringRef b);

/// Refuses what is no regular file, as reading a pipe may never end, and what is larger than
/// `max_bytes`. The error does not name the file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read_file(const std::string& path,
                                                              uint64_t max_bytes = UINT64_MAX);
/// No reader ever sees a part of `bytes`. The error does not name the file.
llvm::Error replace_file(const std::string& path, llvm::StringRef bytes);

/// "PATH: CAUSE"
llvm::Error about_file(llvm::StringRef path, llvm::Error cause);

}  // namespace graphlint::parsing
