#include "fuzz/target.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdlib>

#include "rules/all.h"

namespace graphlint::fuzz {
namespace {

namespace fs = llvm::sys::fs;

struct ScratchFolder {
  ScratchFolder() { require(!fs::createUniqueDirectory("fuzz", path), "no temporary folder"); }
  ~ScratchFolder() { std::ignore = fs::remove_directories(path); }

  llvm::SmallString<128> path;
};

}  // namespace

const Target& target_named(std::string_view name) {
  const std::string wanted = std::string(name) + "_target";
#define GRAPHLINT_ENTRY(target) \
  if (wanted == #target) return target;
#include "targets.inc"
#undef GRAPHLINT_ENTRY
  llvm::errs() << "no fuzz target is named '" << name << "'\n";
  std::exit(2);
}

void require(bool holds, std::string_view broken_promise) {
  if (holds) return;
  llvm::errs() << "fault: " << broken_promise << '\n';
  std::abort();
}

const graph::Engine& engine() {
  static const graph::Engine kEngine(rules::all_rules(), rules::all_shape_functions());
  return kEngine;
}

std::string scratch_file(std::string_view name, std::string_view bytes) {
  static const ScratchFolder kFolder;
  const std::string path = (kFolder.path + "/" + name).str();
  std::error_code error = fs::create_directories(llvm::sys::path::parent_path(path));
  // A new file is quicker to write than one that has to be cut short first.
  std::ignore = fs::remove(path);
  llvm::raw_fd_ostream(path, error) << bytes;
  require(!error, "cannot write " + path);
  return path;
}

std::string read_file(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  require(static_cast<bool>(buffer), "cannot read " + path);
  return (*buffer)->getBuffer().str();
}

}  // namespace graphlint::fuzz
