#include "driver/pattern.h"

#include <fnmatch.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "driver/files.h"

namespace graphlint::driver {
namespace {

constexpr std::string_view kAnyFolders = "**";

/// As wildcards are matched, going back only to the last "**", so the time is never exponential.
bool parts_match(llvm::ArrayRef<std::string> parts, llvm::ArrayRef<llvm::StringRef> names) {
  size_t part = 0;
  std::optional<std::pair<size_t, size_t>> retry;
  for (size_t name = 0; name < names.size();) {
    if (part < parts.size() && parts[part] == kAnyFolders) {
      retry = {++part, name};
    } else if (part < parts.size() && glob_matches(parts[part], names[name])) {
      ++part;
      ++name;
    } else if (retry) {
      part = retry->first;
      name = ++retry->second;
    } else {
      return false;
    }
  }
  return part == parts.size();
}

}  // namespace

bool glob_matches(const std::string& glob, std::string_view name) {
  return fnmatch(glob.c_str(), std::string(name).c_str(), 0) == 0;
}

void PathPatterns::add(std::string_view line) {
  llvm::StringRef text = llvm::StringRef(line).rtrim("\r ");
  if (text.ends_with("\\")) text = line.substr(0, text.size() + 1);
  if (text.empty() || text.starts_with("#")) return;
  Pattern pattern;
  pattern.is_negated = text.consume_front("!");
  pattern.folders_only = text.consume_back("/");
  if (!text.contains('/')) pattern.parts.emplace_back(kAnyFolders);
  for (const llvm::StringRef part : llvm::split(text, '/')) {
    if (!part.empty() && part != ".") pattern.parts.push_back(part.str());
  }
  patterns_.push_back(std::move(pattern));
}

std::optional<bool> PathPatterns::verdict(std::string_view path, bool is_folder) const {
  if (patterns_.empty() || !is_within(path, folder_)) return std::nullopt;
  llvm::SmallVector<llvm::StringRef, 16> names;
  llvm::SplitString(path.substr(folder_.size()), names, "/");
  for (const Pattern& pattern : llvm::reverse(patterns_)) {
    if ((is_folder || !pattern.folders_only) && parts_match(pattern.parts, names)) {
      return !pattern.is_negated;
    }
  }
  return std::nullopt;
}

bool PathPatterns::covers(std::string_view path) const {
  for (std::string folder = parent_of(path); folder.size() > folder_.size();
       folder = parent_of(folder)) {
    if (verdict(folder, true).value_or(false)) return true;
  }
  return verdict(path, false).value_or(false);
}

}  // namespace graphlint::driver
