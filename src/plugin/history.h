// What the editor was last shown for each file. It keeps findings steady while code is half typed,
// and spares the check of a file that has nothing to do with graphs.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "plugin/check.h"

namespace graphlint::plugin {

/// clangd parses files on many threads, so all of this is thread-safe.
class History {
 public:
  /// False while a file that did not matter has neither been saved nor had its includes changed.
  bool needs_check(const Buffer& buffer);

  /// The findings to show. While the buffer has more compile errors than its file, and where there
  /// is no answer, these are the earlier ones that the edit left untouched.
  std::vector<Finding> settle(const Buffer& buffer, const std::optional<Answer>& answer);

  /// True the first time for each text.
  bool is_news(const std::string& trouble);

 private:
  struct File {
    /// The buffer that `shown` is for, and the latest one, which may not have been checked.
    std::string text;
    std::string last_seen;
    std::string saved_text;
    Answer shown;
  };

  std::mutex mutex_;
  std::map<std::string, File> files_;
  std::set<std::string> told_;
};

/// Empty where the file cannot be read.
std::string saved_text(const std::string& path);

}  // namespace graphlint::plugin
