#include "driver/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "driver/files.h"
#include "formats/read.h"

namespace graphlint::driver {
namespace {

namespace fs = llvm::sys::fs;

using Entries = std::map<std::string, fs::file_type, std::less<>>;

llvm::ErrorOr<Entries> list(const std::string& folder) {
  Entries entries;
  std::error_code code;
  for (fs::directory_iterator entry(folder, code, /*follow_symlinks=*/false), end;
       !code && entry != end; entry.increment(code)) {
    entries.emplace(llvm::sys::path::filename(entry->path()), entry->type());
  }
  if (code) return code;
  return entries;
}

/// A build folder, an environment or a copy of TensorFlow, judged by what it holds.
bool is_foreign(const std::string& folder, const Entries& entries) {
  const auto has = [&](std::string_view name) { return entries.contains(name); };
  const llvm::StringRef name = llvm::sys::path::filename(folder);
  const bool is_built = has("CMakeCache.txt") || has("meson-private") || has("CACHEDIR.TAG") ||
                        (name.starts_with("build") && has("compile_commands.json"));
  if (is_built && !has("CMakeLists.txt")) return true;
  if (name == "CMakeFiles" || name == "node_modules" || has("conda-meta") || has("pyvenv.cfg")) {
    return true;
  }
  const auto holds = [&](std::string_view path) { return exists(resolve(folder, path)); };
  if (has("configure.py") && holds("tensorflow/core/framework/tensor.h")) return true;
  return (has("core") && holds("core/framework/tensor.h") && name.contains("tensorflow")) ||
         (name == "tensorflow" && (holds("c/c_api.h") || holds("core/public/session.h")));
}

void add_file(const std::string& path, fs::file_type type, Files& files) {
  const bool is_link = type == fs::file_type::symlink_file;
  if (type != fs::file_type::regular_file && !(is_link && fs::is_regular_file(path))) return;
  // A source goes by its real path, so that one with two names is checked once.
  const FileKind kind = kind_of(path);
  if (kind == FileKind::Source) files.sources.insert(is_link ? real_path(path) : path);
  if (kind == FileKind::Header) files.headers.insert(path);
  if (formats::has_model_extension(path)) files.models.insert(path);
}

}  // namespace

FileKind kind_of(std::string_view path) {
  return llvm::StringSwitch<FileKind>(llvm::sys::path::extension(path).lower())
      .Cases({".c", ".cc", ".cpp", ".cxx", ".c++"}, FileKind::Source)
      .Cases({".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tpp"},
             FileKind::Header)
      .Case(".glir", FileKind::Captured)
      .Default(FileKind::Other);
}

void Files::add(const Files& other) {
  sources.insert(other.sources.begin(), other.sources.end());
  headers.insert(other.headers.begin(), other.headers.end());
  models.insert(other.models.begin(), other.models.end());
  llvm::append_range(unreadable, other.unreadable);
}

const Walker::Ignores& Walker::ignores_of(const std::string& folder) {
  if (const auto known = ignores_.find(folder); known != ignores_.end()) return known->second;
  Ignores ignores{PathPatterns(folder)};
  if (folder != "/" && !exists(resolve(folder, ".git"))) {
    ignores.outer = &ignores_of(parent_of(folder));
  }
  for (const std::string_view name : {".git/info/exclude", ".gitignore"}) {
    const std::string file = resolve(folder, name);
    // A home folder kept in git ignores nearly everything, and says nothing of a project in it.
    if (!exists(file) || is_shared_folder(folder)) continue;
    const std::string text = llvm::expectedToOptional(read_text(file)).value_or("");
    for (const llvm::StringRef line : llvm::split(text, '\n')) ignores.patterns.add(line);
  }
  return ignores_.emplace(folder, std::move(ignores)).first->second;
}

bool Walker::passes_over(const std::string& path, bool is_folder, const std::string& folder) {
  if (exclude_.verdict(path, is_folder).value_or(false) ||
      configs_.of_folder(folder).exclude.verdict(path, is_folder).value_or(false)) {
    return true;
  }
  for (const Ignores* ignores = &ignores_of(folder); ignores; ignores = ignores->outer) {
    if (const auto verdict = ignores->patterns.verdict(path, is_folder)) return *verdict;
  }
  return false;
}

bool Walker::excludes(const std::string& file) {
  return exclude_.covers(file) || configs_.of_file(file).exclude.covers(file);
}

bool Walker::ignores(const std::string& file, const std::string& top) {
  for (std::string path = file; path != top && is_within(path, top); path = parent_of(path)) {
    if (passes_over(path, path != file, parent_of(path))) return true;
  }
  return false;
}

std::optional<Files> Walker::walk(const std::string& top, size_t max_entries) {
  Files files;
  size_t seen = 0;
  for (std::vector<std::string> pending = {top}; !pending.empty();) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    const llvm::ErrorOr<Entries> entries = list(folder);
    if (!entries) {
      files.unreadable.push_back({Location::in(folder), entries.getError().message()});
      continue;
    }
    if (folder != top && is_foreign(folder, *entries)) continue;
    seen += entries->size();
    if (seen > max_entries) return std::nullopt;
    for (const auto& [name, type] : *entries) {
      const bool is_folder = type == fs::file_type::directory_file;
      const bool matters =
          is_folder || kind_of(name) != FileKind::Other || formats::has_model_extension(name);
      if (!matters || name.starts_with('.')) continue;
      const std::string path = resolve(folder, name);
      if (passes_over(path, is_folder, folder)) continue;
      if (is_folder) {
        pending.push_back(path);
      } else {
        add_file(path, type, files);
      }
    }
  }
  return files;
}

}  // namespace graphlint::driver
