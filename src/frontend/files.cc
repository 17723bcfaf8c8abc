#include "frontend/files.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include "frontend/builtin/builtin.h"
#include "frontend/prelude.h"

namespace graphlint::frontend {
namespace {

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> layers(const Request& request) {
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto add = [&](const llvm::Twine& path, std::string_view text) {
    memory->addFile(path, /*ModificationTime=*/0, llvm::MemoryBuffer::getMemBuffer(text));
  };
  add(kPreludePath, kPrelude);
  memory->addFile(kFirstIncludesPath, /*ModificationTime=*/0,
                  llvm::MemoryBuffer::getMemBufferCopy(include_lines(request.first_includes)));
  if (request.builtins != Builtins::None) {
    for (const BuiltinHeader& header : builtin_headers()) {
      add(llvm::Twine(kBuiltinFolder) + "/" + header.path, header.text);
    }
  }
  for (const auto& [path, text] : request.unsaved) add(path, text);

  auto all = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::createPhysicalFileSystem());
  // A new layer takes on the working folder unchecked, and ours may have been deleted.
  if (!all->getCurrentWorkingDirectory()) std::ignore = all->setCurrentWorkingDirectory("/");
  all->pushOverlay(memory);
  // A build folder that is gone costs only the relative paths, as missing headers.
  std::ignore = all->setCurrentWorkingDirectory(request.directory);
  return all;
}

}  // namespace

std::string include_lines(const std::vector<std::string>& includes) {
  std::string text;
  for (const std::string& include : includes) text += "#include " + include + "\n";
  return text;
}

Files::Files(const Request& request) : ProxyFileSystem(layers(request)), request_(request) {}

llvm::ErrorOr<llvm::vfs::Status> Files::status(const llvm::Twine& path) {
  llvm::ErrorOr<llvm::vfs::Status> status = ProxyFileSystem::status(path);
  if (!status) record(path, absent_);
  return status;
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> Files::openFileForRead(const llvm::Twine& path) {
  auto file = ProxyFileSystem::openFileForRead(path);
  if (!file) {
    record(path, absent_);
  } else if (const auto status = (*file)->status(); status && !status->isDirectory()) {
    if (status->getSize() > kMaxSourceBytes && path.str() != request_.precompiled_header) {
      oversized_ = path.str();
      return std::make_error_code(std::errc::file_too_large);
    }
    record(path, read_);
  }
  return file;
}

void Files::record(const llvm::Twine& path, std::set<std::string>& paths) {
  llvm::SmallString<256> absolute;
  path.toVector(absolute);
  llvm::sys::path::make_absolute(request_.directory, absolute);
  llvm::sys::path::remove_dots(absolute);
  if (absolute.starts_with(llvm::sys::path::parent_path(kBuiltinFolder)) ||
      absolute == request_.precompiled_header) {
    return;
  }
  paths.emplace(absolute);
}

Dependencies Files::dependencies() const {
  return {{read_.begin(), read_.end()}, {absent_.begin(), absent_.end()}};
}

}  // namespace graphlint::frontend
