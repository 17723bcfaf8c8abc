#include "driver/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include "graphlint/format.h"
#include "report/escape.h"

namespace graphlint::driver {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

// A baseline of 100,000 findings is half of this.
constexpr uint64_t kMaxTextBytes = uint64_t{64} << 20;

std::string resolve(std::string_view folder, std::string_view path) {
  llvm::SmallString<256> result(paths::is_absolute(path) ? "" : folder);
  paths::append(result, path);
  paths::remove_dots(result, /*remove_dot_dot=*/true);
  return std::string(result);
}

std::string parent_of(std::string_view path) { return paths::parent_path(path).str(); }

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string real_path(std::string_view path) {
  llvm::SmallString<256> real;
  if (!fs::real_path(path, real)) return std::string(real);
  if (path == ".") return std::string(path);
  const std::string parent = parent_of(path);
  return resolve(real_path(parent.empty() ? "." : parent), paths::filename(path));
}

bool exists(std::string_view path) { return fs::exists(path); }

bool is_shared_folder(std::string_view folder) {
  llvm::SmallString<128> home;
  if (paths::home_directory(home) && is_within(real_path(home.str()), folder)) return true;
  const llvm::ErrorOr<fs::perms> mode = fs::getPermissions(folder);
  return folder == "/" || (mode && (*mode & fs::sticky_bit) != fs::no_perms);
}

llvm::Error file_error(std::string_view path, std::string_view cause) {
  return llvm::createStringError(graphlint::format("{}: {}", path, cause));
}

llvm::Error file_error(std::string_view path, std::error_code code) {
  return file_error(path, code.message());
}

llvm::Expected<std::string> read_text(const std::string& path) {
  fs::file_status status;
  if (const std::error_code code = fs::status(path, status)) return file_error(path, code);
  if (!fs::is_regular_file(status)) return file_error(path, "is not a file");
  if (status.getSize() > kMaxTextBytes) {
    return file_error(path, graphlint::format("is over the limit of {} MB", kMaxTextBytes >> 20));
  }
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  if (!buffer) return file_error(path, buffer.getError());
  llvm::StringRef text = (*buffer)->getBuffer();
  if (text.contains('\0')) return file_error(path, "is not UTF-8 text: save it as UTF-8");
  text.consume_front(report::kByteOrderMark);
  return text.str();
}

bool nests_too_deep(llvm::StringRef json) {
  int depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < json.size() && depth <= kMaxJsonNesting; ++at) {
    const char each = json[at];
    if (each == '\\') ++at;
    if (each == '"') in_string = !in_string;
    if (!in_string) depth += (each == '[' || each == '{') - (each == ']' || each == '}');
  }
  return depth > kMaxJsonNesting;
}

llvm::Error replace_file(const std::string& path, std::string_view text) {
  const std::string target = real_path(path);
  fs::file_status old;
  const bool is_there = !fs::status(target, old);
  if (is_there && !fs::is_regular_file(old)) return file_error(path, "is not a file");
  if (is_there && !fs::can_write(target)) return file_error(path, "is read-only");
  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(target + ".%%%%%%.tmp");
  if (!temporary) return file_error(path, llvm::errorToErrorCode(temporary.takeError()));

  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  (out << text).flush();
  std::error_code code = out.error();
  out.clear_error();
  if (!code && is_there) {
    // Only root may give a file away; for anyone else the file becomes theirs, as in any editor.
    std::ignore = fs::changeFileOwnership(temporary->FD, old.getUser(), old.getGroup());
    code = fs::setPermissions(temporary->FD, old.permissions());
  }
  if (code) return llvm::joinErrors(file_error(path, code), temporary->discard());
  if (llvm::Error error = temporary->keep(target)) {
    return file_error(path, llvm::errorToErrorCode(std::move(error)));
  }
  return llvm::Error::success();
}

}  // namespace graphlint::driver
