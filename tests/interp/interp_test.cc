// A value that the interpreter claims to know must be the value that the program computes.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>

#include "interp/generator.h"
#include "interp/trial.h"

namespace graphlint::test {
namespace {

const std::vector<Inputs> kInputs = {{0, 0, 0}, {1, 2, 3}, {5, 0, 1}, {3, 7, 2}, {2, 1, 290}};

constexpr int kCasesInAFile = 100;
// Far enough below what is measured that other seeds pass, and far above knowing nothing.
constexpr double kLeastKnownShare = 0.85;

std::vector<Run> runs_of(int cases) {
  std::vector<Run> runs;
  for (int which = 0; which < cases; ++which) {
    for (const Inputs& inputs : kInputs) runs.push_back({which, inputs});
  }
  return runs;
}

/// The generated function that holds the line, with that line marked.
std::string excerpt(const std::vector<std::string>& lines, int line) {
  std::string text = lines[line - 1] + "  <--\n";
  while (!text.starts_with("void seed_")) text.insert(0, lines[--line - 1] + '\n');
  return text;
}

// GRAPHLINT_SEED_FILES=N tries N files of cases in place of one.
TEST(Interpreter, AgreesWithGeneratedPrograms) {
  const char* wanted = std::getenv("GRAPHLINT_SEED_FILES");
  size_t probes = 0;
  size_t known = 0;
  for (int file = 0; file < (wanted ? std::stoi(wanted) : 1); ++file) {
    const ScratchFile source("cc", generate_program(file * kCasesInAFile, kCasesInAFile));
    const std::vector<Trace> traces = run_natively(source.path(), runs_of(kCasesInAFile));
    Trial trial(source.path());
    for (int which = 0; which < kCasesInAFile; ++which) {
      ASSERT_TRUE(trial.interpret(which)) << "seed " << file * kCasesInAFile + which;
      for (size_t i = 0; i < kInputs.size(); ++i) {
        const Trace& trace = traces[which * kInputs.size() + i];
        const Verdict verdict = trial.judge(kInputs[i], trace);
        probes += trace.size();
        known += verdict.known.size();
        if (verdict.wrong.empty()) continue;
        const auto& [line, how] = *verdict.wrong.begin();
        ADD_FAILURE() << excerpt(lines_of(source.path()), line) << how << ", on "
                      << testing::PrintToString(kInputs[i]);
        break;
      }
    }
  }
  std::cout << known << " of " << probes << " probes are known\n";
  EXPECT_GT(known, kLeastKnownShare * probes);
}

/// Each probe must run, and be known unless its line ends in "// unknown".
void check_topic(const std::string& path, const std::vector<Trace>& traces) {
  const std::vector<std::string> lines = lines_of(path);
  Trial trial(path);
  ASSERT_TRUE(trial.interpret(0));
  std::map<int, std::string> faults;
  for (size_t i = 0; i < traces.size(); ++i) {
    ASSERT_FALSE(traces[i].empty());
    const Verdict verdict = trial.judge(kInputs[i], traces[i]);
    for (const auto& [line, how] : verdict.wrong) faults[line] = how;
    for (const auto& [line, values] : traces[i]) {
      if (!verdict.known.contains(line) && !lines[line - 1].ends_with("// unknown")) {
        faults.emplace(line, "is not known");
      }
    }
  }
  for (const auto& [line, how] : faults) {
    ADD_FAILURE_AT(path.c_str(), line) << lines[line - 1] << "  " << how;
  }
}

class Topic : public testing::TestWithParam<const char*> {};

TEST_P(Topic, AgreesWithTheNativeRun) {
  const std::string path = suite_path(std::string("programs/") + GetParam());
  check_topic(path, run_natively(path, runs_of(1)));
}

INSTANTIATE_TEST_SUITE_P(Interpreter, Topic,
                         testing::Values("language.cc", "containers.cc", "text.cc", "plain.c"));

// It cannot run without TensorFlow, so each probe's line ends in "// is VALUE".
TEST(Interpreter, KnowsTheUtilitiesOfTensorFlowAndAbseil) {
  const std::string path = suite_path("programs/utilities.cc");
  constexpr std::string_view kMark = "// is ";
  Trace expected;
  int line = 0;
  for (const std::string& text : lines_of(path)) {
    ++line;
    if (const size_t mark = text.find(kMark); mark != std::string::npos) {
      expected[line] = {text.substr(mark + kMark.size())};
    }
  }
  check_topic(path, {expected});
}

TEST(Interpreter, WorkDoesNotGrowWithTripCounts) {
  Trial trial(suite_path("programs/scale.cc"));
  ASSERT_TRUE(trial.interpret(1000));
  const size_t visits = trial.visits();
  ASSERT_TRUE(trial.interpret(10'000));
  EXPECT_LE(trial.visits(), visits);
  // Twice what is measured. The program itself would make some 10^12.
  EXPECT_LT(visits, 50'000U);
}

}  // namespace
}  // namespace graphlint::test
