#include "driver/locator.h"

#include <llvm/ADT/STLExtras.h>

#include "driver/files.h"

namespace graphlint::driver {
namespace {

/// The PATH of a comment `// graphlint: model=PATH` in `line`.
std::optional<std::string> bound_path(llvm::StringRef line) {
  const auto [before, after] = line.split("graphlint:");
  llvm::StringRef rest = after.ltrim();
  const bool in_comment = before.contains("//") || before.contains("/*");
  if (!in_comment || !rest.consume_front("model")) return std::nullopt;
  rest = rest.ltrim();
  if (!rest.consume_front("=")) return std::nullopt;
  rest = rest.split("*/").first.trim().trim("\"'");
  return rest.empty() ? std::nullopt : std::optional(rest.str());
}

/// Looks at the statement's own lines, and then at the comments right above it.
std::optional<std::string> comment_binding(const report::SourceFile& file, const Location& load) {
  const auto [first, last] = file.statement_lines(load);
  for (uint32_t number = last; number > 0; --number) {
    const llvm::StringRef line = llvm::StringRef(file.line(number)).ltrim();
    if (number < first && !line.starts_with("//") && !line.starts_with("/*")) break;
    if (std::optional<std::string> path = bound_path(line)) return path;
  }
  return std::nullopt;
}

}  // namespace

Locator::Locator(const ir::Program& program, std::string root, Roots& roots, Configs& configs,
                 report::Sources& sources)
    : root_(std::move(root)), roots_(roots), configs_(configs), sources_(sources) {
  for (const ir::Unit& unit : program.units()) compile_folders_[unit.source] = unit.directory;
}

std::vector<std::string> Locator::enclosing_folders(std::string_view file) const {
  std::vector<std::string> folders = {parent_of(file)};
  // A nested config starts no new project while the one around it is being checked.
  const std::string& marked = roots_.above(folders.front());
  const std::string& root = marked.empty() || is_within(marked, root_) ? root_ : marked;
  while (folders.back() != root && is_within(folders.back(), root)) {
    std::string parent = parent_of(folders.back());
    if (is_shared_folder(parent)) break;
    folders.push_back(std::move(parent));
  }
  return folders;
}

std::vector<std::string> Locator::search_folders(const Location& load) const {
  if (!load) return {};
  std::vector<std::string> folders = enclosing_folders(load.path());
  const auto compiled = compile_folders_.find(load.path());
  if (compiled != compile_folders_.end() && !compiled->second.empty()) {
    llvm::erase(folders, compiled->second);
    folders.insert(folders.begin(), compiled->second);
  }
  return folders;
}

std::optional<std::string> Locator::binding(const Location& load) const {
  if (!load) return std::nullopt;
  const report::SourceFile& file = sources_.file(load.path());
  if (const std::optional<std::string> path = comment_binding(file, load)) {
    for (const std::string& folder : enclosing_folders(load.path())) {
      std::string model = resolve(folder, *path);
      if (exists(model) || exists(model + ".index")) return model;
    }
    return resolve(parent_of(load.path()), *path);
  }
  const auto [first, last] = file.statement_lines(load);
  std::optional<std::string> of_file;
  for (const ModelBinding& bound : configs_.of_file(load.path()).models) {
    if (!bound.sources.covers(load.path())) continue;
    if (bound.line == 0) of_file = bound.model;
    if (first <= bound.line && bound.line <= last) return bound.model;
  }
  return of_file;
}

}  // namespace graphlint::driver
