#include "driver/parsing/files.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>

namespace graphlint::parsing {

namespace fs = llvm::sys::fs;

size_t shared_folders(llvm::StringRef a, llvm::StringRef b) {
  return std::count(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first, '/');
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read_file(const std::string& path,
                                                              uint64_t max_bytes) {
  fs::file_status status;
  if (const std::error_code error = fs::status(path, status)) return llvm::errorCodeToError(error);
  if (!fs::is_regular_file(status)) return llvm::createStringError("not a regular file");
  if (status.getSize() > max_bytes) {
    return llvm::createStringError("larger than the limit of " + llvm::Twine(max_bytes >> 20) +
                                   " MiB");
  }
  return llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path));
}

}  // namespace graphlint::parsing
