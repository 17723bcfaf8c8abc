// NOLINT comments, read as clang-tidy reads them, and the rule unused-nolint.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "driver/config.h"
#include "graphlint/coverage.h"
#include "report/sources.h"

namespace graphlint::driver {

class Nolints {
 public:
  explicit Nolints(report::Sources& sources) : sources_(sources) {}

  /// Whether a comment silences `finding`. Show it every finding before asking what is unused.
  bool silence(const Finding& finding);
  /// The comments of `file` that name a rule of ours in vain. `sites` are those of the file;
  /// `is_whole` says that it compiled, and that every model was found.
  std::vector<Finding> unused(const std::string& file, const Config& config,
                              const std::vector<const CoveredSite*>& sites, bool is_whole);

 private:
  struct Comment {
    Location at;
    /// NOLINT, NOLINTNEXTLINE, NOLINTBEGIN or NOLINTEND.
    std::string keyword;
    std::vector<std::string> globs;
    /// The lines that it silences: none for half of a pair.
    uint32_t first = 1;
    uint32_t last = 0;
    std::set<std::string> used_globs;
  };

  std::vector<Comment>& comments_of(std::string_view file);
  /// Counts the comments that cover `at` and name `rule` as used.
  bool use(const Location& at, const std::string& rule);

  report::Sources& sources_;
  std::map<std::string, std::vector<Comment>, std::less<>> comments_;
};

}  // namespace graphlint::driver
