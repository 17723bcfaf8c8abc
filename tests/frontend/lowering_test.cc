// Runs the files in tests/frontend/cases. In each, the `//=` lines that follow a line `//: NAME`
// hold the statements of that function. Only a file whose name starts with "broken" has errors.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include "frontend/test_unit.h"

namespace graphlint::frontend {
namespace {

std::vector<std::string> case_files() {
  std::vector<std::string> paths;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator each("tests/frontend/cases", error), end;
       !error && each != end; each.increment(error)) {
    paths.push_back(each->path());
  }
  std::ranges::sort(paths);
  return paths;
}

class Lowering : public testing::TestWithParam<std::string> {};

TEST_P(Lowering, GivesTheIrThatTheFileShows) {
  const std::string text = (*llvm::MemoryBuffer::getFile(GetParam()))->getBuffer().str();
  const std::string name = llvm::sys::path::stem(GetParam()).str();
  const ir::Unit unit = TestUnit(text, "/project/" + name).build();
  EXPECT_EQ(unit.errors > 0, name.starts_with("broken"));

  std::map<std::string, std::string> expected;
  std::string* statements = nullptr;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front("//: ")) statements = &expected[line.str()];
    if (line.consume_front("//= "))
      *statements += (statements->empty() ? "" : " ") + line.trim().str();
  }
  ASSERT_FALSE(expected.empty());
  for (const auto& [function, body] : expected)
    EXPECT_EQ(body_of(unit, function), body) << function;
}

TEST_P(Lowering, LosesNothingToAnErrorElsewhere) {
  const std::string text = (*llvm::MemoryBuffer::getFile(GetParam()))->getBuffer().str();
  const std::string source = "/project/" + llvm::sys::path::stem(GetParam()).str();
  const auto functions = [&](const std::string& code) {
    const std::string all = ir::print(TestUnit(code, source).build());
    return all.substr(all.find("\nfunction "));
  };
  EXPECT_EQ(functions("#include <gone.h>\n#error\n" + text), functions("\n\n" + text));
}

INSTANTIATE_TEST_SUITE_P(Cases, Lowering, testing::ValuesIn(case_files()), [](const auto& each) {
  const llvm::StringRef file = llvm::sys::path::filename(each.param);
  return file.split('.').first.str();
});

}  // namespace
}  // namespace graphlint::frontend
