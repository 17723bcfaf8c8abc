"""From sources to IR: compilation databases, inferred includes, which files are parsed, workers."""

import os
import unittest

from harness import GRAPHLINT
from sized import SizedTest, sized


class DatabaseTest(SizedTest):
    def test_gcc_command_behind_ccache_with_relative_paths_and_a_response_file(self):
        self.write(
            {
                "src/a.cc": sized("BASE + EXTRA + kMore + kForced", '#include "more.h"'),
                "my headers/more.h": "const int kMore = 100;",
                "other/more.h": "const int kMore = 900;",
                "forced.h": "const int kForced = 1000;",
                "forced.h.gch": "GCC's own format",
                "build/flags.rsp": "-Wp,-DEXTRA=2",
            }
        )
        command = (
            "/usr/bin/ccache g++-12 -fno-gnu-unique -fconcepts-diagnostics-depth=2 -march=armv8-a -Werror"
            ' -DBASE=10 @flags.rsp "-I../my headers" -include ../forced.h -c ../src/a.cc -o a.o'
        )
        entry = {"directory": ".", "file": "../src/a.cc", "command": command, "added_by_some_tool": 1}
        self.database(entry, path="build/compile_commands.json")
        self.assertEqual(self.sizes(), [1112])
        self.assertEqual(self.sizes(".", cwd="src"), [1112])

    def test_named_database_and_extra_flags(self):
        self.write({"a.cc": sized("FIRST + SECOND")})
        self.database({"file": "a.cc", "arguments": ["c++", "-DFIRST=10", "a.cc"]}, path="out/x/compile_commands.json")
        self.assertEqual(self.sizes("-p", "out/x", ".", "--", "-DSECOND=1"), [11])
        self.assertEqual(self.sizes("-p", "out/x/compile_commands.json", ".", "--", "-DSECOND=2"), [12])

    def test_file_listed_twice_and_file_not_listed(self):
        self.write({"a.cc": sized("WIDTH", name="a"), "b.cc": sized("WIDTH + 1", name="b")})
        self.database(
            {"file": "a.cc", "command": "c++ -DWIDTH=10 a.cc"}, {"file": "./a.cc", "command": "c++ -DWIDTH=20 a.cc"}
        )
        self.assertEqual(self.sizes(), [10, 11])

    def test_target_decides_between_two_definitions(self):
        self.write({"main.cc": sized("size()", "int size();")})
        self.write({f"{name}.cc": f"int size() {{ return {size}; }}" for name, size in [("a", 10), ("b", 20)]})
        self.assertEqual(self.sizes(), [])
        targets = {"main.cc": "app", "a.cc": "tool", "b.cc": "app"}
        self.database(*({"file": f, "command": f"c++ -c {f} -o CMakeFiles/{t}.dir/{f}.o"} for f, t in targets.items()))
        self.assertEqual(self.sizes(), [20])

    def test_flags_that_write_or_load_are_dropped(self):
        self.write({"a.cc": sized(10)})
        flags = (
            "-MD -MF a.d -Wp,-MD,b.d -save-temps -ftime-trace --serialize-diagnostics a.dia -fmodules"
            " -fmodules-cache-path=modules -fplugin=./absent.so -Xclang -load -Xclang ./absent.so"
            " -Xclang -stats-file=stats -Xclang -include-pch -Xclang absent.pch"
        )
        self.database({"file": "a.cc", "command": f"c++ {flags} -c a.cc -o a.o"})
        self.assertEqual(self.sizes(), [10])
        self.assertEqual(sorted(os.listdir(self.tree)), ["a.cc", "compile_commands.json"])

    def test_fragments_from_clang_joined_between_brackets(self):
        self.write({"a.cc": sized("WIDTH + more()", "int more();"), "more.c": "int more() { return ONE; }"})
        compile_as_cxx = [self.tool("clang++-22"), "-DWIDTH=10", "-DONE=1", "-fsyntax-only", "-MJ", "../fragment"]
        fragments = ""
        for name in ("a.cc", "more.c"):
            self.execute(*compile_as_cxx, name, status=None)
            fragments += (self.tree.parent / "fragment").read_text()
        self.write({"compile_commands.json": f"[\n{fragments}]\n"})
        self.assertEqual(self.sizes(), [11])

    def test_quotes_and_backslashes_are_read_as_a_shell_does(self):
        self.write({"a.cc": sized("1000 * sizeof(SINGLE) + 100 * sizeof(DOUBLE) + 10 * sizeof(BARE) + sizeof(LAST)")})
        flags = r"""  '-DSINGLE="\\\n"' "-DDOUBLE=\"it's \\\\\"" -DBARE=\"\'\ \" '-DLAST="\\"' """
        self.database({"file": "a.cc", "command": f"c++ {flags} a.cc"})
        self.assertEqual(self.sizes(), [3732])

    def test_driver_mode_and_a_neighbour_of_another_language(self):
        self.write({"a.cc": sized("WIDTH", name="a"), "unlisted.cc": sized("WIDTH + 1", name="b")})
        for command in ["clang --driver-mode=cl /DWIDTH=10", "CL.EXE /DWIDTH=10"]:
            self.database({"file": "a.cc", "command": f"{command} a.cc"})
            self.assertEqual(self.sizes(), [10, 11])
        self.database({"file": "plain.c", "command": "cc -xc -DWIDTH=20 plain.c"})
        self.assertEqual(self.sizes(), [20, 21])

    def test_compile_flags_txt(self):
        self.write({"src/a.cc": sized("WIDTH + kMore", "#include <more.h>")})
        self.write({"my headers/more.h": "const int kMore = 100;", "src/other/more.h": "const int kMore = 900;"})
        self.write({"compile_flags.txt": "-DWIDTH=10\r\n\r\n-I\r\nmy headers\r\n"})
        self.assertEqual(self.sizes(), [110])
        self.assertEqual(self.sizes("-p", ".", "."), [110])
        self.database({"file": "src/a.cc", "command": "c++ -DWIDTH=20 -Isrc/other"}, path="build/compile_commands.json")
        self.assertEqual(self.sizes(), [920])

    def test_malformed_database(self):
        self.write({"a.cc": sized(10)})
        for text, cause in [
            ('[{"directory": "/", "file": "a.cc", "comm', "Unterminated string"),
            ("{}", "expected array"),
            ('[{"directory": "/", "command": "cc"}]', "[0].file"),
            ('[{"directory": "/", "file": "a.cc"}]', '"arguments" or "command"'),
        ]:
            self.write({"compile_commands.json": text})
            self.refused(".", saying=["compile_commands.json", cause])
        self.refused("-p", "nowhere", ".", saying=["nowhere", "No such file"])


class HeadersTest(SizedTest):
    def test_each_source_gets_the_nearest_header_of_a_name(self):
        for name, size in [("one", 10), ("two", 20)]:
            self.write({f"{name}/src/main.cc": sized("kSize", "#include <app/config.h>")})
            self.write({f"{name}/include/app/config.h": f"const int kSize = {size};"})
        self.assertEqual(self.sizes(), [10, 20])

    def test_no_guess_between_headers_that_are_equally_near(self):
        self.write({"main.cc": sized("kSize", '#include "config.h"')})
        self.write({"a/config.h": "const int kSize = 10;", "b/config.h": "const int kSize = 3;"})
        self.assertEqual(self.sizes(), [])

    def test_header_only_library(self):
        self.write({"net.h": sized(10), "all.h": '#include "net.h"'})
        self.assertEqual(self.sizes(), [10])
        self.assertEqual(self.counts("--no-cache"), (1, 0, 0))

    def test_real_headers_serve_what_the_built_in_declarations_cannot(self):
        real = "namespace tensorflow { const int kOnlyInReal = 10; }"
        version = "#define TF_MAJOR_VERSION 1"
        self.write({"../real/tensorflow/core/platform/init_main.h": f"#define REAL 1\n{real}"})
        self.write({"../real/tensorflow/core/public/version.h": version})
        flags = ["--", "-isystem", self.tree.parent / "real"]
        include = '#include "tensorflow/core/platform/init_main.h"\n'
        self.write({"a.cc": sized("kOnlyInReal", include)})
        self.assertEqual(self.sizes(".", *flags), [10])
        self.write({"a.cc": sized("TF_MAJOR_VERSION * 100", '#include "tensorflow/core/public/version.h"')})
        self.assertEqual(self.sizes(".", *flags), [100])
        self.write(
            {
                "a.cc": sized(
                    "kSize", include + "#ifdef REAL\nconst int kSize = 20;\n#else\nconst int kSize = 3;\n#endif"
                )
            }
        )
        self.assertEqual(self.sizes("--real-headers", ".", *flags), [20])

    def test_mocks_in_a_source_that_lacks_a_header_need_no_real_framework(self):
        mock = """\
#include <gmock/gmock.h>
#include "generated.pb.h"
#include "tensorflow/core/public/session.h"
struct Sizer { virtual int size() const { return 20; } };
struct Mock : Sizer {
  MOCK_METHOD(int, size, (), (const, override));
  MOCK_METHOD((std::pair<int, int>), Run, (int));
};
int mocked() {
  Mock mock;
  EXPECT_CALL(mock, Run(_)).Times(2);
  return static_cast<Sizer&>(mock).size();
}"""
        self.write({"../real/gmock/gmock.h": "#pragma clang __debug crash", "a.cc": sized("mocked()", mock)})
        done = self.graphlint("--verbose", ".", "--", "-isystem", self.tree.parent / "real")
        self.assertIn("0 compile errors; missing generated.pb.h", done.stderr)
        self.assertIn("Checked 0 of 0 Run calls", done.stderr)


class RelevanceTest(SizedTest):
    def setUp(self):
        super().setUp()
        self.write({f"other{n}.cc": f'#include "util.h"\nvoid other{n}() {{ log("x"); }}' for n in range(5)})
        self.write({"util.h": "void log(const char*);\nint build(int);\nextern int g_size;"})

    def test_definitions_are_followed_but_not_their_other_callers(self):
        self.write(
            {
                "main.cc": sized('(log("x"), size())', '#include "util.h"\nint size();'),
                "log.cc": "int lines;\nvoid log(const char*) { ++lines; }",
                "size.cc": "namespace deep { extern const int kSize; }\nint size() { return deep::kSize; }",
                "constant.cc": "namespace deep { extern const int kSize = 10; }",
            }
        )
        self.assertEqual(self.sizes(), [10])
        self.assertEqual(self.counts("--no-cache"), (4, 0, 5))

    def test_library_globals_and_private_names_tie_no_files_together(self):
        shared = "#include <cstdio>\nstatic int size = 10;\n"
        self.write({"main.cc": sized("(fflush(stderr), size)", shared)})
        self.write({"print.cc": shared + "void print() { fputc(++size, stderr); }"})
        self.assertEqual(self.counts("--no-cache"), (1, 0, 6))

    def test_callers_are_followed_through_inline_functions(self):
        self.write(
            {
                "net.cc": sized("size", name="build").replace("build()", "build(int size)"),
                "wrap.h": '#include "util.h"\ninline void wrapped(int n) { build(n); }',
                "middle.cc": '#include "wrap.h"\nvoid middle(int n) { wrapped(n + 1); }',
                "main.cc": "void middle(int);\nint main() { middle(10); }",
            }
        )
        for paths in [["."], ["net.cc"], ["main.cc"]]:
            self.assertEqual(self.sizes(*paths), [11])
        self.assertEqual(self.counts("--no-cache"), (3, 0, 5))

    def test_overrider_that_nothing_names(self):
        self.write(
            {
                "sizer.h": "struct Sizer { virtual int size() { return 3; } };\n"
                "struct Big : Sizer { int size() override; };",
                "big.cc": '#include "sizer.h"\nint Big::size() { return 10; }',
                "main.cc": sized("sizer->size()", '#include "sizer.h"\nSizer* const sizer = new Big;'),
            }
        )
        self.assertEqual(self.sizes(), [10])

    def test_writer_of_a_global_is_parsed(self):
        self.write({"net.cc": sized("g_size", "int g_size = 10;", "net")})
        self.assertEqual(self.sizes(), [10])
        self.write({"tune.cc": '#include "util.h"\nvoid tune() { g_size = 3; }'})
        self.assertEqual(self.counts("--no-cache"), (2, 0, 5))
        self.assertEqual(self.sizes(), [])

    def test_writer_of_a_field_is_parsed(self):
        self.write(
            {
                "options.h": "struct Options { int size = 10; };",
                "net.cc": sized("o.size", '#include "options.h"', "net").replace("net()", "net(const Options& o)"),
                "tune.cc": '#include "options.h"\nvoid tune(Options& o) { o.size = 3; }',
                "unrelated.cc": "int size;",
            }
        )
        self.assertEqual(self.counts("--no-cache"), (2, 0, 6))
        self.assertEqual(self.sizes(), [])

    def test_other_programs_are_left_alone(self):
        self.write({".graphlint.yaml": "", "one/main.cc": sized(10), "two/main.cc": sized(20)})
        self.assertEqual(self.counts("--no-cache", "one"), (1, 0, 6))


class WorkersTest(SizedTest):
    def check_that_only_it_is_lost(self, cause, *arguments):
        self.write({"good.cc": sized(10)})
        done = self.graphlint(*arguments, ".", status=2)
        self.assertIn("good.cc:", done.stdout)
        self.assertRegex(done.stderr, f"bad.cc.*{cause}")
        self.assertEqual(sorted(os.listdir(self.tree)), ["bad.cc", "good.cc"])

    def test_crash(self):
        self.write({"bad.cc": sized(3, "#pragma clang __debug crash", "bad")})
        self.check_that_only_it_is_lost("crashed")

    def test_working_folder_that_was_deleted(self):
        self.write({"a.cc": sized(10)})
        script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"'
        done = self.execute("sh", "-c", script, "sh", GRAPHLINT, "--no-cache", self.tree / "a.cc", status=1)
        self.assertIn("[op-shape]", done.stdout)

    def test_hang(self):
        os.mkfifo(self.tree.parent / "never.h")
        self.write({"bad.cc": sized(3, '#include "../never.h"', "bad")})
        self.check_that_only_it_is_lost("did not finish within 5 s", "--parse-timeout=5")

    def test_source_saved_as_utf_16(self):
        self.write({"bad.cc": sized(10, name="bad").encode("utf-16")})
        self.check_that_only_it_is_lost("save it as UTF-8")

    def test_output_is_the_same_for_any_number_of_jobs(self):
        self.write({f"f{n}.cc": sized(10 + n, name=f"f{n}") for n in range(6)})
        runs = [self.graphlint("--no-cache", f"-j{jobs}", ".", status=1) for jobs in (1, 5)]
        self.assertEqual((runs[0].stdout, runs[0].stderr), (runs[1].stdout, runs[1].stderr))
        self.assertEqual(runs[0].stdout.count("error:"), 6)


class CaptureTest(SizedTest):
    def test_ninja_captures_what_changed_and_checks_the_whole(self):
        rules = f"""\
rule capture
  command = '{GRAPHLINT}' capture $in -o $out --depfile $out.d -- -Iinclude
  description = capture $in
  depfile = $out.d
  deps = gcc
rule check
  command = '{GRAPHLINT}' $in && touch $out
build main.glir: capture main.cc
build size.glir: capture size.cc
build checked: check main.glir size.glir
"""
        self.write(
            {
                "build.ninja": rules,
                "main.cc": sized("size()", "int size();"),
                "size.cc": '#include "my size.h"\nint size() { return kSize; }',
                "include/my size.h": "const int kSize = 3;",
            }
        )
        ninja = self.tool("ninja")
        self.execute(ninja)
        self.assertIn("no work to do", self.execute(ninja).stdout)
        self.write({"include/my size.h": "const int kSize = 10;"})
        output = self.execute(ninja, status=1).stdout
        self.assertIn("capture size.cc", output)
        self.assertNotIn("capture main.cc", output)
        self.assertRegex(output, r"main.cc:\d+:\d+: error: .*10")

    def test_truncated_capture(self):
        self.write({"a.cc": sized(10)})
        self.graphlint("capture", "a.cc", "-o", "a.glir")
        self.write({"a.glir": (self.tree / "a.glir").read_bytes()[:-9]})
        self.refused("a.glir", saying=["a.glir"])


if __name__ == "__main__":
    unittest.main()
