// One run of `graphlint` on a buffer, as a child process, so that no fault of ours can take down
// the editor's server or the compiler.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "graphlint/finding.h"

namespace graphlint::plugin {

/// How long diagnostics may wait for us once clangd has its own: a cold cache on a large project
/// needs more, but the background check fills it. $GRAPHLINT_TIME_LIMIT overrides this.
inline constexpr std::chrono::seconds kEditorTimeLimit{15};
/// For a compiler and for the background check, which keep nobody from typing.
inline constexpr std::chrono::seconds kBatchTimeLimit{1800};

std::chrono::seconds editor_time_limit();

struct Buffer {
  /// Absolute.
  std::string path;
  std::string text;
  std::vector<std::string> flags;
  /// It is open in an editor, so work that speeds up its next check pays.
  bool will_change = false;
};

struct Answer {
  /// Those that stand in the buffer or have a note there.
  std::vector<Finding> findings;
  /// The buffer was read by a parse, since it may bear on a graph.
  bool matters = false;
  /// Clang's, in the sources that read the buffer.
  uint64_t compile_errors = 0;
};

struct Result {
  std::optional<Answer> answer;
  /// What went wrong, if anything. There may be an answer all the same.
  std::string trouble;
};

class Check {
 public:
  /// Starts `program` and returns at once.
  Check(const std::string& program, const Buffer& buffer);
  /// Kills the child if it still runs.
  ~Check();
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

  /// Call it once.
  Result wait(std::chrono::seconds limit);

 private:
  std::optional<std::string> read_output(std::chrono::seconds limit) const;

  pid_t child_ = 0;
  int output_ = -1;
  int errors_ = -1;
  std::string start_failure_;
};

/// $GRAPHLINT_PROGRAM, or else the `graphlint` that was built or installed with the file at `own`.
std::string find_graphlint(const std::string& own);
/// The first of `relative`, each taken from the folder that `own` really lies in, that exists.
std::string find_beside(const std::string& own, std::initializer_list<const char*> relative);

}  // namespace graphlint::plugin
