"""What is checked, what the summary says, and the exit status."""

import json
import os
import shutil
import unittest

from harness import (
    BAD_MATMUL,
    BAD_MODEL,
    BODY_LINE,
    CASES,
    CLEAN,
    FAULTY,
    PROLOGUE,
    ROOT,
    CommandTest,
    loader,
    model,
    node,
    program,
)

USES_HELPER = program("  auto m = ops::MatMul(root, Weights(root), {{1.f}, {2.f}});").replace(
    "int main", "Output Weights(const Scope& scope);\nint main"
)
HELPER = PROLOGUE + "Output Weights(const Scope& scope) { return ops::Const(scope, {{1.f, 2.f, 3.f}}); }\n"


class Contract(CommandTest):
    def test_the_example_traces_both_sides(self):
        done = self.graphlint(cwd=ROOT / "examples/chat", status=1)
        self.assertRegex(done.stdout, r"^serve.cc:\d+:\d+: error: .*\[restore-shape\]\n +\d+ \| .*\n +\| +\^~+\n")
        self.assertRegex(done.stdout, r"serve.cc:\d+:\d+: note: 48 comes from 'kLstmUnits'")
        self.assertRegex(done.stdout, r"train.cc:\d+:\d+: note: 112 comes from 'kLstmUnits'")
        self.assertRegex(done.stderr, r"^1 error in 2 files. Checked \d of 4 Run calls and \d+ of 12 ops.")

    def test_clean_code_and_code_with_no_graph_pass(self):
        self.write({"a/main.cc": CLEAN, "b/main.c": "int main(void) { return 0; }\n"})
        self.assertEqual(self.graphlint("a").stdout, "")
        self.assertEqual(
            self.report("b")["coverage"], {"files": 1, "runs": 0, "runs_checked": 0, "ops": 0, "ops_checked": 0}
        )

    def test_bad_input_gets_one_line(self):
        self.write({"docs/a.txt": "", "main.cc": CLEAN, "db/compile_commands.json": "[{", "x.glir": "junk"})
        os.mkfifo(self.tree / "pipe.cc")
        self.refused("nowhere.cc", saying=["nowhere.cc", "No such file"])
        self.refused("docs", saying=["docs", "no C or C++ source"])
        self.refused("pipe.cc", saying=["pipe.cc"])
        self.refused("x.glir", saying=["x.glir"])
        self.refused("main.cc", "-p", "db", saying=["compile_commands.json"])
        self.refused("main.cc", "-o", "no/such/folder", saying=["no/such/folder"])
        self.refused("--formt=json", saying=["did you mean '--format'"])
        self.refused("-Iinclude", saying=["after '--'"])
        self.refused("--format=yaml", saying=["yaml", "sarif"])
        self.refused("-j", "many", saying=["many"])

    def test_a_full_disk_is_not_success(self):
        self.write({"net.pbtxt": model()})
        self.refused("--format=json", "-o", "/dev/full", saying=["No space left"])

    def test_the_order_of_paths_and_jobs_changes_nothing(self):
        self.write({"a.cc": FAULTY, "b.cc": FAULTY + "\n", "m.pbtxt": BAD_MODEL, "n.pbtxt": BAD_MODEL})
        forward = self.graphlint("-j1", "a.cc", "b.cc", "m.pbtxt", "n.pbtxt", status=1)
        backward = self.graphlint("-j3", "n.pbtxt", "m.pbtxt", "b.cc", "./a.cc", "a.cc", status=1)
        self.assertEqual((forward.stdout, forward.stderr), (backward.stdout, backward.stderr))
        self.assertIn("4 errors in 4 files", forward.stderr)

    def test_captured_files_are_checked_together(self):
        self.write({"main.cc": USES_HELPER, "helper.cc": HELPER})
        for name in "main", "helper":
            self.graphlint("capture", f"{name}.cc", "-o", f"{name}.glir")
        self.assertEqual(self.files_with_findings("main.glir", "helper.glir"), ["main.cc"])
        self.assertEqual(self.found("main.glir"), [])
        self.refused("capture", "main.cc", saying=["-o FILE"])

    def test_dump_ir(self):
        self.write({"main.cc": FAULTY})
        self.assertIn("MatMul", self.graphlint("--dump-ir").stdout)


class Summary(CommandTest):
    def test_a_file_that_does_not_compile_is_checked_and_named(self):
        self.write({"main.cc": "#include <absent/lib.h>\n" + FAULTY})
        done = self.graphlint(status=1)
        self.assertRegex(done.stderr, r"did not compile whole.*main.cc")
        self.assertIn("absent/lib.h", done.stderr)

    def test_what_went_unchecked_is_listed_and_can_fail_the_check(self):
        body = "  auto m = ops::Relu(root, Mystery(root));\n  ClientSession(root).Run({m}, &out);"
        self.write({"main.cc": program(body).replace("int main", "Output Mystery(const Scope&); int main")})
        self.assertIn("Checked 0 of 1 Run call and 0 of 1 op. --verbose", self.graphlint().stderr)
        listed = self.graphlint("--verbose").stderr
        self.assertRegex(listed, rf"main.cc:{BODY_LINE + 1}:\d+: remark: Run was not checked")
        self.assertIn("Mystery", listed)
        self.assertIn("--min-coverage is 50%", self.graphlint("--min-coverage=50", status=1).stderr)
        self.write({"main.cc": CLEAN})
        self.graphlint("--min-coverage=100%")
        self.refused("--min-coverage=101", saying=["101"])

    def test_quiet(self):
        self.write({"net.pbtxt": BAD_MODEL})
        self.assertEqual(self.graphlint("-q", status=1).stderr, "")


class Walk(CommandTest):
    def test_what_is_passed_over(self):
        folders = ["src", "ignored", "src/gen", "src/gen2", ".hidden", "out", "third/tensorflow", "env", "build"]
        self.write({f"{folder}/net.pbtxt": BAD_MODEL for folder in folders})
        self.write(
            {
                ".gitignore": "# made files\r\n/ignored/\r\n*.tmp.pbtxt\r\n!keep.tmp.pbtxt\r\n",
                "src/.gitignore": "gen\n",
                "src/a.tmp.pbtxt": BAD_MODEL,
                "src/keep.tmp.pbtxt": BAD_MODEL,
                "out/CMakeCache.txt": "",
                "env/pyvenv.cfg": "",
                "third/tensorflow/core/framework/tensor.h": "",
            }
        )
        kept = ["src/gen2/net.pbtxt", "src/keep.tmp.pbtxt", "src/net.pbtxt"]
        self.assertEqual(self.files_with_findings(), ["build/net.pbtxt", *kept])
        self.assertEqual(self.files_with_findings("src"), kept)
        self.assertEqual(self.files_with_findings("ignored"), ["ignored/net.pbtxt"])

    def test_links_and_loops(self):
        self.write({"src/main.cc": FAULTY})
        (self.tree / "src/loop").symlink_to("..")
        (self.tree / "src/self.cc").symlink_to("self.cc")
        (self.tree / "alias.cc").symlink_to("src/main.cc")
        (self.tree.parent / "door").symlink_to(self.tree)
        self.assertEqual(self.files_with_findings(cwd="../door"), ["src/main.cc"])

    def test_a_named_file_has_the_project_for_context(self):
        self.write({".git/HEAD": "", "app/main.cc": USES_HELPER, "lib/helper.cc": HELPER, "other/main.cc": FAULTY})
        self.assertEqual(self.files_with_findings("main.cc", cwd="app"), ["main.cc"])
        self.assertEqual(self.report("app")["coverage"]["files"], 1)
        # The cause stands in the named file.
        self.assertEqual(self.files_with_findings("lib/helper.cc"), ["app/main.cc"])

    def test_a_named_header(self):
        self.write(
            {
                "sizes.h": "constexpr int kRows = 3;\n",
                "main.cc": '#include "sizes.h"\n' + program("  ops::Reshape(root, {1.f, 2.f}, {kRows});"),
            }
        )
        self.assertEqual(self.files_with_findings("sizes.h"), ["main.cc"])

    def test_a_source_is_checked_with_the_headers_that_it_includes(self):
        self.write({"lib/net.h": program(BAD_MATMUL + " return 0;", name="Build"), "main.cc": '#include "lib/net.h"\n'})
        self.assertEqual(self.files_with_findings("main.cc"), ["lib/net.h"])
        self.assertEqual(self.found("main.cc", "--exclude=lib"), [])

    def test_the_home_folder_is_no_project(self):
        self.write({".git/HEAD": "", ".gitignore": "*\n", "main.cc": USES_HELPER, "deep/helper.cc": HELPER})
        home = {"HOME": str(self.tree)}
        self.assertEqual(self.found("main.cc", env=home), [])
        self.assertEqual(self.files_with_findings(".", env=home), ["main.cc"])


class Models(CommandTest):
    def test_a_walk_passes_over_what_is_no_sound_graph(self):
        self.write(
            {
                "net.pbtxt": model(),
                "labels.pbtxt": 'item { id: 1 name: "cat" }\n',
                "broken.pbtxt": node("y", "Relu", "nowhere"),
            }
        )
        done = self.graphlint()
        self.assertIn("broken.pbtxt", done.stderr)
        self.assertNotIn("labels", done.stderr)
        self.assertIn("in 1 file. Checked 0 of 0 Run calls and 4 of 4 ops", done.stderr)
        self.refused("labels.pbtxt", saying=["labels.pbtxt"])
        self.refused("broken.pbtxt", saying=["broken.pbtxt", "nowhere"])

    def test_one_broken_model_does_not_hide_another_s_fault(self):
        self.write({"net.pbtxt": BAD_MODEL, "cut.pb": b"\x0a\x7f\x0a"})
        done = self.graphlint("cut.pb", "net.pbtxt", status=2)
        self.assertIn("net.pbtxt:3:", done.stdout)
        self.assertIn("cut.pb", done.stderr)

    def test_a_checkpoint(self):
        shutil.copytree(CASES / "load/ckpt-warm-start/player", self.tree / "player")
        self.assertIn("float32 [", self.graphlint("graph", "player/trunk").stdout)
        index = self.tree / "player/trunk.index"
        index.write_bytes(index.read_bytes()[:60])
        self.refused("player/trunk.index", saying=["trunk.index"])

    def test_a_model_that_is_walked_and_loaded_is_reported_once(self):
        self.write({"net.pbtxt": BAD_MODEL, "main.cc": loader()})
        self.assertEqual([rule for _, _, rule in self.found()], ["op-shape"])

    def test_a_model_is_sought_up_to_the_root_and_no_further(self):
        self.write({"app/.git/HEAD": "", "app/src/main.cc": loader(fetch="z"), "net.pbtxt": model()})
        done = self.graphlint("app")
        self.assertIn("'net.pbtxt' was not found", done.stderr)
        self.assertIn("// graphlint: model=PATH", done.stderr)
        self.write({"app/net.pbtxt": model()})
        self.assertEqual(self.found("app"), [("app/src/main.cc", 12, "fetch-name")])

    def test_bindings(self):
        unbound = loader("argv[1]", fetch="z")
        self.write({"src/main.cc": unbound, "my models/a.pbtxt": model(), "b.pbtxt": model(result="z")})
        self.assertEqual(self.found(), [])
        self.write({".graphlint.yaml": "models:\n  src/main.cc: my models/a.pbtxt\n"})
        self.assertEqual(self.files_with_findings(), ["src/main.cc"])
        self.write({".graphlint.yaml": "models:\n  src/main.cc:7: b.pbtxt\n  '*.cc': my models/a.pbtxt\n"})
        self.assertEqual(self.found(), [])
        self.write({"src/main.cc": loader("argv[1]", fetch="z", above="// graphlint: model=my models/a.pbtxt")})
        self.assertEqual(self.files_with_findings(), ["src/main.cc"])


class OrdinaryFiles(CommandTest):
    def test_sources_as_people_save_them(self):
        line = f"\t/* größe 形 */{BAD_MATMUL}"
        plain = program(line)
        column = line.index("ops::") + 1
        saved = {
            "crlf.cc": plain.replace("\n", "\r\n").encode(),
            "bom.cc": plain.encode("utf-8-sig"),
            "latin1.cc": plain.replace("形", "é").encode("latin-1"),
            "no end.cc": plain.rstrip().encode(),
            "modèle d'été/a b.cpp": plain.encode(),
        }
        self.write(saved)
        places = {f["file"]: (f["line"], f["column"]) for f in self.report()["findings"]}
        self.assertEqual(places, dict.fromkeys(saved, (BODY_LINE, column)))
        # The tab takes four columns, and the last letter of the comment two.
        excerpt, caret = self.graphlint("crlf.cc", status=1).stdout.split("\n")[1:3]
        self.assertEqual(caret.index("^"), excerpt.index("ops::") + 1)
        self.assertTrue(excerpt.endswith(";"), excerpt)

    def test_compilation_databases_as_tools_write_them(self):
        self.write(
            {
                "my src/main.cc": '#include "rows.h"\n' + program("  ops::Reshape(root, {1.f, 2.f}, {kRows});"),
                "inc/rows.h": "constexpr int kRows = ROWS;\n",
            }
        )
        entry = {"directory": str(self.tree / "build"), "file": "../my src/main.cc"}
        flags = "-I../inc -fno-var-tracking-assignments -Wlogical-op -MD -MF m.d -o m.o -c '../my src/main.cc'"
        for rows, expected in (3, ["my src/main.cc"]), (2, []):
            command = f"/usr/bin/ccache /usr/bin/g++ -DROWS={rows} {flags}"
            self.write({"build/compile_commands.json": json.dumps([{**entry, "command": command}] * 2)})
            self.assertEqual(self.files_with_findings(), expected)
        self.assertEqual(os.listdir(self.tree / "build"), ["compile_commands.json"])


if __name__ == "__main__":
    unittest.main()
