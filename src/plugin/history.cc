#include "plugin/history.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace graphlint::plugin {
namespace {

using Lines = llvm::SmallVector<llvm::StringRef, 0>;

Lines lines_of(llvm::StringRef text) {
  Lines lines;
  text.split(lines, '\n');
  return lines;
}

Lines include_lines(llvm::StringRef text) {
  Lines lines = lines_of(text);
  llvm::erase_if(lines, [](llvm::StringRef line) {
    return !line.ltrim().starts_with("#") || !line.contains("include");
  });
  return lines;
}

/// Editors keep a file's byte order mark, and some its carriage returns, out of what they send.
bool is_as_saved(llvm::StringRef buffer, llvm::StringRef saved) {
  for (llvm::StringRef* text : {&buffer, &saved}) text->consume_front("\xEF\xBB\xBF");
  return std::ranges::equal(lines_of(buffer), lines_of(saved),
                            [](auto a, auto b) { return a.rtrim('\r') == b.rtrim('\r'); });
}

/// The one run of lines in which two versions of a file differ.
class Edit {
 public:
  Edit(llvm::StringRef path, llvm::StringRef before, llvm::StringRef after) : path_(path) {
    const Lines a = lines_of(before);
    const Lines b = lines_of(after);
    const size_t head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    const size_t tail =
        std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
    last_before_ = head;
    first_after_ = a.size() - tail + 1;
    shift_ = std::ssize(b) - std::ssize(a);
  }

  /// Moves the finding's places to the new version. False if the edit touched one of them.
  bool carry(Finding& finding) const {
    const auto carry_place = [&](auto& each) { return carry(each.at); };
    return carry(finding.at) && llvm::all_of(finding.notes, carry_place) &&
           llvm::all_of(finding.fixes, carry_place);
  }

 private:
  bool carry(Location& at) const {
    if (llvm::StringRef(at.path()) != path_ || std::max(at.line, at.end_line) <= last_before_) {
      return true;
    }
    if (at.line < first_after_) return false;
    at.line += shift_;
    if (at.end_line != 0) at.end_line += shift_;
    return true;
  }

  llvm::StringRef path_;
  size_t last_before_ = 0;
  size_t first_after_ = 0;
  int64_t shift_ = 0;
};

}  // namespace

std::string saved_text(const std::string& path) {
  const auto file =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                  /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  return file ? (*file)->getBuffer().str() : "";
}

bool History::needs_check(const Buffer& buffer) {
  const std::string saved = saved_text(buffer.path);
  const std::scoped_lock lock(mutex_);
  const auto known = files_.find(buffer.path);
  if (known == files_.end()) return true;
  File& file = known->second;
  // A parse with no edit behind it means that some other file has changed.
  const bool edited = std::exchange(file.last_seen, buffer.text) != buffer.text;
  return file.shown.matters || !edited || saved != file.saved_text ||
         include_lines(buffer.text) != include_lines(file.text);
}

std::vector<Finding> History::settle(const Buffer& buffer, const std::optional<Answer>& answer) {
  std::string saved = saved_text(buffer.path);
  const std::scoped_lock lock(mutex_);
  if (!answer && !files_.contains(buffer.path)) return {};
  const auto [known, is_new] = files_.try_emplace(buffer.path);
  File& file = known->second;
  if (answer && (is_new || !file.shown.matters || is_as_saved(buffer.text, saved) ||
                 answer->compile_errors <= file.shown.compile_errors)) {
    file.shown = *answer;
  } else {
    const Edit edit(buffer.path, file.text, buffer.text);
    std::vector<Finding> carried;
    for (Finding& finding : file.shown.findings) {
      if (edit.carry(finding)) carried.push_back(std::move(finding));
    }
    file.shown.findings = std::move(carried);
  }
  file.text = file.last_seen = buffer.text;
  file.saved_text = std::move(saved);
  return file.shown.findings;
}

bool History::is_news(const std::string& trouble) {
  const std::scoped_lock lock(mutex_);
  return told_.insert(trouble).second;
}

}  // namespace graphlint::plugin
