// Holds what the interpreter claims at a program's probes against what the program really does.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace graphlint::test {

using Inputs = std::array<int, 3>;
/// The values that each line's probe sees in one run, as text.
using Trace = std::map<int, std::set<std::string>>;

struct Run {
  int which = 0;
  Inputs inputs = {};
};

/// Compiles the file, and gives a trace for each run. A failure fails the test.
std::vector<Trace> run_natively(const std::string& path, const std::vector<Run>& runs);

struct Verdict {
  /// By line, how a claim differs from the trace.
  std::map<int, std::string> wrong;
  /// The lines whose every value is claimed exactly.
  std::set<int> known;
};

/// One program, lowered.
class Trial {
 public:
  explicit Trial(const std::string& path);
  ~Trial();

  /// Interprets one case of it, with unknown inputs. False if the interpreter gives up.
  bool interpret(int which);
  /// How often that came to a probe: a measure of its work.
  size_t visits() const;
  /// What its claims come to on these inputs.
  Verdict judge(const Inputs& inputs, const Trace& trace);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A file that lasts as long as this object.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& suffix, const std::string& text = "");
  ScratchFile(const ScratchFile&) = delete;
  ~ScratchFile();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// The absolute path of a file of this suite.
std::string suite_path(const std::string& name);
std::vector<std::string> lines_of(const std::string& path);

}  // namespace graphlint::test
