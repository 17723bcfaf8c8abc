// The files that a parse sees: the disk, under an editor's buffers and the built-in declarations.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <set>
#include <string>
#include <string_view>

#include "frontend/capture.h"

namespace graphlint::frontend {

inline constexpr std::string_view kBuiltinFolder = "/<built-in>/include";
inline constexpr std::string_view kPreludePath = "/<built-in>/prelude.h";
/// Holds the request's `first_includes`.
inline constexpr std::string_view kFirstIncludesPath = "/<built-in>/first.h";

/// An `#include` line for each.
std::string include_lines(const std::vector<std::string>& includes);

/// It records what is read and what is missed. `request` must outlive it.
class Files : public llvm::vfs::ProxyFileSystem {
 public:
  explicit Files(const Request& request);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;

  /// The same files, for Clang's driver, which probes hundreds of folders for toolchains.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> unrecorded() { return &getUnderlyingFS(); }

  Dependencies dependencies() const;
  /// A file that was refused for being larger than kMaxSourceBytes; or empty.
  const std::string& oversized() const { return oversized_; }

 private:
  void record(const llvm::Twine& path, std::set<std::string>& paths);

  const Request& request_;
  std::set<std::string> read_;
  std::set<std::string> absent_;
  std::string oversized_;
};

}  // namespace graphlint::frontend
