#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>

#include "frontend/test_unit.h"

namespace graphlint::frontend {
namespace {

std::string repeated(const std::string& text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

bool has(const std::vector<std::string>& all, const std::string& one) {
  return std::ranges::find(all, one) != all.end();
}

TEST(Capture, LowersTheProjectsHeadersButNoVendoredLibrary) {
  const ir::Unit unit = TestUnit(
                            "#include \"net.h\"\n#include \"vendor/absl/x.h\"\n"
                            "int f() { return ours() + theirs(); }")
                            .with("net.h", "inline int ours() { return 1; }")
                            .with("vendor/absl/x.h", "inline int theirs() { return 2; }")
                            .build();
  EXPECT_EQ(unit.functions.size(), 2U);
  EXPECT_EQ(find(unit.functions, "ours").at.path(), "/project/net.h");
  const ir::Node& sum = find(unit.functions, "f").body.operands[0].operands[0];
  EXPECT_EQ(sum.operands[0].callee->key, find(unit.functions, "ours").key);
  EXPECT_EQ(sum.operands[1].callee->key, "");
}

TEST(Capture, TakesCodeInsideALibrarysFolderForTheProjects) {
  const ir::Unit unit = TestUnit("#include \"net.h\"", "/project/tensorflow/core/mine/main.cc")
                            .with("tensorflow/core/mine/net.h", "int ours() { return 1; }")
                            .build();
  EXPECT_EQ(unit.functions.size(), 1U);
}

TEST(Capture, SharesAKeyOnlyWhereTheLinkerWould) {
  const std::string code =
      "void shared() {} extern \"C\" void plain() {} static void own() {} int main() {}"
      "struct Model { void run() {} }; inline void helper() {}";
  const ir::Unit a = TestUnit(code, "/project/a.cc").build();
  const ir::Unit b = TestUnit(code, "/project/b.cc").build();
  EXPECT_EQ(find(a.functions, "shared").key, find(b.functions, "shared").key);
  for (const char* name : {"own", "main", "Model::run", "helper"}) {
    EXPECT_NE(find(a.functions, name).key, find(b.functions, name).key) << name;
  }
  const ir::Unit c = TestUnit("void plain(void) {}", "/project/c.c").build();
  EXPECT_EQ(find(a.functions, "plain").key, find(c.functions, "plain").key);
}

TEST(Capture, LinksAMethodOverTypesThatAreMissing) {
  const auto build = [](const std::string& code, const std::string& source) {
    return TestUnit("#include \"model.h\"\n" + code, source)
        .with("model.h", "#include <gone.h>\nstruct Model { void run(const gone::Image&); };")
        .build();
  };
  const ir::Unit user = build("void f(Model m) { m.run(gone::load()); }", "/project/a.cc");
  const ir::Unit owner = build("void Model::run(const gone::Image&) {}", "/project/b.cc");
  EXPECT_EQ(find(user.functions, "f").body.operands[0].callee->key,
            find(owner.functions, "Model::run").key);
  EXPECT_EQ(user.missing_headers, std::vector<std::string>{"gone.h"});
}

TEST(Capture, DescribesAClassWithItsBases) {
  const ir::Unit unit = TestUnit(
                            "struct A { virtual void run() {} virtual void stop() {} int n; };"
                            "struct B : A { void run() override {} long n; };"
                            "struct C : B, public Gone {};")
                            .build();
  const ir::Record& record = find(unit.records, "C");
  EXPECT_EQ(record.bases, (std::vector<std::string>{find(unit.records, "B").key,
                                                    find(unit.records, "A").key, "<unknown>"}));
  ASSERT_EQ(record.fields.size(), 2U);
  EXPECT_EQ(record.fields[0].name + " " + record.fields[1].name, "n B::n");
  const auto key = [&](const char* name) { return find(unit.functions, name).key; };
  EXPECT_EQ(record.overriders.at(key("A::run")), key("B::run"));
  EXPECT_EQ(record.overriders.at(key("A::stop")), key("A::stop"));
}

TEST(Capture, KeepsTheWritesOfAMethodThatIsDroppedWhole) {
  const ir::Unit unit =
      TestUnit("struct Model { int size; void ] resize() { size = 2; } };").build();
  EXPECT_EQ(find(unit.functions, "<dropped>").record, find(unit.records, "Model").key);
  EXPECT_EQ(body_of(unit, "<dropped>"),
            "(Unknown \"code that does not compile\" (Field size (This)))");
}

TEST(Capture, MarksFlags) {
  const ir::Unit unit =
      TestUnit("#include <gflags/gflags.h>\nDEFINE_int32(batch, 8, \"\");").build();
  const ir::Global& flag = find(unit.globals, "FLAGS_batch");
  EXPECT_EQ(flag.flag, "batch");
  EXPECT_EQ(ir::print(flag.initializer.at(0)), "8");
}

TEST(Capture, PlacesAMacrosArgumentWhereItIsWritten) {
  const ir::Unit unit =
      TestUnit("#define TWICE(x) x * 2\nint f() { return TWICE(\n  345); }").build();
  const ir::Node& product = find(unit.functions, "f").body.operands[0].operands[0];
  const auto place = [](const ir::Node& node) {
    return std::vector{node.at.line, node.at.column, node.at.end_line, node.at.end_column};
  };
  EXPECT_EQ(place(product.operands[0]), (std::vector<uint32_t>{3, 3, 3, 6}));
  EXPECT_EQ(place(product.operands[1]), (std::vector<uint32_t>{2, 18, 3, 7}));
}

TEST(Capture, LeavesTheProjectsOwnCheckMacroAlone) {
  EXPECT_EQ(body_of(TestUnit("#define CHECK(x) x = 1\nvoid f(int n) { CHECK(n); }").build()),
            "(Store 1 (Local 0))");
}

TEST(Capture, TellsWhatItRestsOn) {
  TestUnit test("#include \"a.h\"\n#include \"gone.h\"\n#if TF_MAJOR_VERSION > 1\n#endif");
  test.with("a.h", "#define TF_MAJOR_VERSION 2");
  const Capture result = TestUnit::take(capture(test.request));
  EXPECT_TRUE(has(result.dependencies.read, "/project/a.h"));
  EXPECT_TRUE(has(result.dependencies.absent, "/project/gone.h"));
  EXPECT_TRUE(result.tests_version);
  EXPECT_FALSE(TestUnit::take(capture(TestUnit("").request)).tests_version);
}

TEST(Capture, NamesASourceThatCannotBeRead) {
  llvm::Expected<Capture> result = capture({.source = "/project/gone.cc", .directory = "/"});
  ASSERT_FALSE(result);
  EXPECT_EQ(llvm::toString(result.takeError()), "'/project/gone.cc': No such file or directory");
}

TEST(Capture, GivesTheSameIrOnAPrecompiledHeader) {
  llvm::SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("graphlint", "pch", path));
  const llvm::FileRemover remover(path);
  TestUnit test(
      "#include <cassert>\n#include <utility>\n"
      "void f(std::pair<int, int> p) { assert(p.first); p.second = gone::size(); }");
  const std::string alone = ir::print(test.build());
  TestUnit::take(precompile(test.request, {"<cassert>", "<utility>"}, path.c_str()));
  test.request.precompiled_header = path.c_str();
  EXPECT_EQ(ir::print(test.build()), alone);

  llvm::Expected<Dependencies> ours =
      precompile(test.with("a.h", "").request, {"\"a.h\""}, path.c_str());
  ASSERT_FALSE(ours);
  EXPECT_TRUE(llvm::toString(ours.takeError()).ends_with("a header of the project is included"));
}

TEST(Capture, GivesUpOnlyWhatLiesPastItsLimits) {
  const std::string chain =
      body_of(TestUnit("int f(int n) { return n" + repeated(" + 1", 20000) + "; }").build());
  EXPECT_NE(chain.find("(Unknown \"code nested too deeply\" (Local 0))"), std::string::npos);
  const std::string branches =
      body_of(TestUnit("void f(int n) {" + repeated("if (n) n = 1; else ", 400) + "; }").build());
  EXPECT_EQ(branches.find("Unknown"), std::string::npos);
  EXPECT_EQ(body_of(TestUnit("void f() { int a[] = {" + repeated("1,", 70000) + "}; }").build()),
            "(Declare 0 a: i32[70000] (Unknown \"a list that is too long\"))");
}

TEST(Serialize, RefusesEveryCutAndEveryChangedByte) {
  const std::string bytes = ir::serialize(
      TestUnit(
          "struct A { virtual int f(int* n = 0) { try { return g(*n); } catch (...) { throw; } }"
          "int g(int); }; double x = 1.5;")
          .build());
  EXPECT_EQ(ir::serialize(TestUnit::take(ir::deserialize(bytes))), bytes);
  for (size_t i = 0; i < bytes.size(); ++i) {
    EXPECT_TRUE(llvm::errorToBool(ir::deserialize(bytes.substr(0, i)).takeError())) << i;
    std::string changed = bytes;
    ++changed[i];
    EXPECT_TRUE(llvm::errorToBool(ir::deserialize(changed).takeError())) << i;
  }
}

TEST(Serialize, RefusesWhatTheInterpreterWouldTrust) {
  const auto fault = [](const auto& damage) {
    ir::Unit unit = TestUnit("int f(int n) { return f(n); }").build();
    damage(unit.functions[0], unit.functions[0].body.operands[0].operands[0]);
    return llvm::toString(ir::deserialize(ir::serialize(unit)).takeError());
  };
  EXPECT_EQ(fault([](ir::Function& function, ir::Node&) { function.slots = 0; }),
            "the IR is corrupt: a parameter has no slot");
  EXPECT_EQ(fault([](ir::Function&, ir::Node& call) { call.operands[0].operands[0].number = 1; }),
            "the IR is corrupt: a slot is out of range");
  EXPECT_EQ(fault([](ir::Function&, ir::Node& call) { call.callee = nullptr; }),
            "the IR is corrupt: a call has no callee");
  EXPECT_EQ(fault([](ir::Function&, ir::Node& call) { call.operands.clear(); }),
            "the IR is corrupt: a call has too few arguments");
  EXPECT_EQ(fault([](ir::Function&, ir::Node& call) { call.op = ir::Op::Store; }),
            "the IR is corrupt: a node has the wrong number of operands");
}

}  // namespace
}  // namespace graphlint::frontend
