#include "driver/fixes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>

#include "driver/files.h"
#include "graphlint/format.h"

namespace graphlint::driver {
namespace {

constexpr size_t kContextLines = 3;

/// With their line ends.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::string diff_line(char mark, std::string_view line) {
  return mark + std::string(line) +
         (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

}  // namespace

void keep_sound_fixes(std::vector<report::Result>& results, report::Sources& sources) {
  std::map<Location, std::set<std::string>> answers;
  for (const Finding& finding : results) {
    for (const Fix& fix : finding.fixes) answers[fix.at].insert(fix.after);
  }
  for (Finding& finding : results) {
    std::erase_if(finding.fixes, [&](const Fix& fix) {
      const report::SourceFile& file = sources.file(fix.at.path());
      const size_t start = file.offset(fix.at.line, fix.at.column);
      const size_t end = file.offset(fix.at.end_line, fix.at.end_column);
      return answers[fix.at].size() > 1 ||
             llvm::StringRef(file.text()).slice(start, end) != fix.before ||
             (fix.before + fix.after).find_first_of("\r\n") != std::string::npos;
    });
  }
}

std::vector<FixedFile> fixed_files(const std::vector<report::Result>& results,
                                   report::Sources& sources) {
  std::map<std::string_view, std::map<size_t, const Fix*>> by_file;
  for (const Finding& finding : results) {
    for (const Fix& fix : finding.fixes) {
      by_file[fix.at.path()][sources.file(fix.at.path()).offset(fix.at.line, fix.at.column)] = &fix;
    }
  }
  std::vector<FixedFile> files;
  for (const auto& [path, fixes] : by_file) {
    FixedFile& file =
        files.emplace_back(FixedFile{std::string(path), std::string(sources.file(path).text())});
    size_t copied = 0;
    for (const auto& [offset, fix] : fixes) {
      if (offset < copied) continue;
      file.after += file.before.substr(copied, offset - copied) + fix->after;
      copied = offset + fix->before.size();
      ++file.fixes;
    }
    file.after += file.before.substr(copied);
  }
  return files;
}

std::string unified_diff(const FixedFile& file, const std::string& name) {
  const std::vector<std::string_view> before = lines_of(file.before);
  const std::vector<std::string_view> after = lines_of(file.after);
  // The lines of each hunk, from its first to one past its last.
  std::vector<std::pair<size_t, size_t>> hunks;
  for (size_t i = 0; i < before.size(); ++i) {
    if (before[i] == after[i]) continue;
    const size_t first = i - std::min(i, kContextLines);
    if (hunks.empty() || first > hunks.back().second) hunks.emplace_back(first, first);
    hunks.back().second = std::min(i + 1 + kContextLines, before.size());
  }
  // A tab tells patch where a name with spaces ends.
  const char* tab = name.find(' ') == std::string::npos ? "" : "\t";
  std::string diff = graphlint::format("--- a/{0}{1}\n+++ b/{0}{1}\n", name, tab);
  for (const auto& [first, end] : hunks) {
    diff += graphlint::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
    for (size_t i = first; i < end; ++i) {
      diff += before[i] == after[i] ? diff_line(' ', before[i])
                                    : diff_line('-', before[i]) + diff_line('+', after[i]);
    }
  }
  return diff;
}

llvm::Error write_fixed(const FixedFile& file) {
  const auto now = llvm::MemoryBuffer::getFile(file.path);
  if (!now) return file_error(file.path, now.getError());
  if ((*now)->getBuffer() != file.before) {
    return file_error(file.path, "changed while it was checked, and was left as it is");
  }
  return replace_file(file.path, file.after);
}

}  // namespace graphlint::driver
