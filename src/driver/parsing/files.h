// Paths and files, as parsing needs them.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>

#include <memory>
#include <string>

#include "driver/files.h"

namespace graphlint::parsing {

using driver::file_error;
using driver::is_within;
using driver::parent_of;
using driver::real_path;
using driver::replace_file;
using driver::resolve;

/// How many leading folders two paths share.
size_t shared_folders(llvm::StringRef a, llvm::StringRef b);

/// Refuses what is no regular file, as reading a pipe may never end, and what is larger than
/// `max_bytes`. The error does not name the file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read_file(const std::string& path,
                                                              uint64_t max_bytes = UINT64_MAX);

}  // namespace graphlint::parsing
