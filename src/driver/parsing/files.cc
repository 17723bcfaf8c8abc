#include "driver/parsing/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

namespace graphlint::parsing {

namespace fs = llvm::sys::fs;

std::string joined(llvm::StringRef folder, llvm::StringRef path) {
  llvm::SmallString<256> result(path);
  llvm::sys::path::make_absolute(folder, result);
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return result.str().str();
}

std::string real_path(llvm::StringRef path) {
  llvm::SmallString<256> result;
  return fs::real_path(path, result) ? path.str() : result.str().str();
}

bool is_below(llvm::StringRef path, llvm::StringRef folder) {
  return path.consume_front(folder.rtrim('/')) && (path.empty() || path.front() == '/');
}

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

llvm::Error replace_file(const std::string& path, llvm::StringRef bytes) {
  llvm::Expected<fs::TempFile> file = fs::TempFile::create(path + ".%%%%%%%%");
  if (!file) return file.takeError();
  llvm::raw_fd_ostream stream(file->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  stream << bytes;
  const std::error_code error = stream.error();
  if (!error) return file->keep(path);
  stream.clear_error();
  return llvm::joinErrors(llvm::errorCodeToError(error), file->discard());
}

llvm::Error about_file(llvm::StringRef path, llvm::Error cause) {
  return llvm::createStringError(path + ": " + llvm::toString(std::move(cause)));
}

}  // namespace graphlint::parsing
