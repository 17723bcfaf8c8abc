"""The plugin, in the real clangd over LSP and in the compiler."""

import json
import os
import shutil
import sys
import unittest

from harness import CASES, GRAPHLINT, ROOT, loader, model
from sized import SizedTest, sized, sizes_in

sys.path.insert(0, str(ROOT / "scripts"))
import caselib
from lsp import Editor, ours

LAUNCHER = GRAPHLINT.with_name("graphlint-clangd")
PLUGIN = GRAPHLINT.parents[1] / "lib/libgraphlint-plugin.so"


def sizes(diagnostics):
    return sizes_in(each["message"] for each in ours(diagnostics))


def text_at(text, span):
    line = text.splitlines()[span["start"]["line"]].encode("utf-16-le")
    return line[2 * span["start"]["character"] : 2 * span["end"]["character"]].decode("utf-16-le")


class EditorTest(SizedTest):
    def setUp(self):
        super().setUp()
        self.tool("clangd-22")
        self.write({".graphlint.yaml": ""})

    def editor(self, launcher=LAUNCHER, **env):
        editor = Editor(launcher, self.tree, {**os.environ, "GRAPHLINT_TIME_LIMIT": "100", **env})
        self.addCleanup(editor.close)
        return editor

    def script(self, name, body):
        self.write({f"../{name}": f"#!/bin/sh\n{body}\n"})
        (self.tree.parent / name).chmod(0o755)
        return str(self.tree.parent / name)


class ClangdTest(EditorTest):
    def test_finding_follows_the_unsaved_buffer(self):
        faulty = sized(10).replace("  auto y", "  /* é😀 */ auto y")
        self.write({"a é.cc": faulty})
        editor = self.editor()
        [finding] = ours(editor.open("a é.cc"))
        self.assertEqual(finding["severity"], 1)
        self.assertIn("[graphlint-op-shape]", finding["message"])
        self.assertEqual(text_at(faulty, finding["range"]), "ops::MatMul(root, x, w)")
        self.assertIn("10", [text_at(faulty, note["location"]["range"]) for note in finding["relatedInformation"]])
        self.assertEqual(ours(editor.type("a é.cc", sized(3))), [])
        self.assertEqual(sizes(editor.type("a é.cc", sized(20))), [20])
        self.assertEqual(
            ours(editor.type("a é.cc", sized(20).replace("w);", "w);  // NOLINT(graphlint-op-shape)"))), []
        )

    def test_places_in_files_with_marks_carriage_returns_and_tabs(self):
        text = sized("size()", "int size();").replace("  auto y", "\t/* é😀 */\tauto y")
        cause = "\ufeff// Größe\r\nint size() {\r\n\t/* 😀 */ return 10;\r\n}\r\n"
        self.write({"a.cc": "\ufeff" + text.replace("\n", "\r\n"), "size.cc": cause})
        editor = self.editor()
        # Editors differ in what they send of such a file.
        for [finding] in map(ours, [editor.open("a.cc"), editor.type("a.cc", text)]):
            self.assertEqual(text_at(text, finding["range"]), "ops::MatMul(root, x, w)")
            places = [note["location"] for note in finding["relatedInformation"]]
            marked = [text_at(cause, place["range"]) for place in places if place["uri"] == editor.uri("size.cc")]
            self.assertIn("10", marked)

    def test_saved_file_with_a_mark_is_not_taken_for_half_typed(self):
        self.write({"a.cc": sized(3)})
        editor = self.editor()
        self.assertEqual(ours(editor.open("a.cc")), [])
        broken = sized(10) + "int f() { return undeclared; }\n"
        editor.save("a.cc", "\ufeff" + broken.replace("\n", "\r\n"))
        self.assertEqual(sizes(editor.type("a.cc", broken)), [10])

    def test_config_and_the_editors_flags(self):
        self.write({"a.cc": sized("WIDTH"), ".graphlint.yaml": "rules: {op-shape: warning}"})
        self.write({".clangd": "CompileFlags: {Add: [-DWIDTH=10]}"})
        diagnostics = ours(self.editor().open("a.cc"))
        self.assertEqual((sizes(diagnostics), diagnostics[0]["severity"]), ([10], 2))

    def test_fault_across_files_shows_in_both_and_follows_a_save(self):
        cause = "int size() {\n  return 10;\n}\n"
        self.write({"main.cc": sized("size()", "int size();"), "size.cc": cause})
        editor = self.editor()
        [finding] = ours(editor.open("main.cc"))
        self.assertIn(editor.uri("size.cc"), [note["location"]["uri"] for note in finding["relatedInformation"]])
        [at_cause] = ours(editor.open("size.cc"))
        self.assertEqual(text_at(cause, at_cause["range"]), "10")
        self.assertEqual(at_cause["relatedInformation"][0]["location"]["uri"], editor.uri("main.cc"))
        self.assertEqual(ours(editor.type("size.cc", cause.replace("10", "3"))), [])
        editor.save("size.cc", cause.replace("10", "3"))
        editor.diagnostics("main.cc", until=lambda each: not ours(each))

    def test_saved_header(self):
        self.write({"a.cc": sized("kSize", '#include "size.h"'), "size.h": "const int kSize = 3;"})
        editor = self.editor()
        self.assertEqual(ours(editor.open("a.cc")), [])
        editor.save("size.h", "const int kSize = 10;")
        self.assertEqual(sizes(editor.diagnostics("a.cc", until=ours)), [10])
        self.assertEqual(sizes(editor.open("size.h")), [10])

    def test_quick_fix_from_a_model_on_disk(self):
        text = loader(fetch="result_")
        self.write({"a.cc": text, "net.pbtxt": model(result="result")})
        editor = self.editor()
        [finding] = ours(editor.open("a.cc"))
        where = {"textDocument": {"uri": editor.uri("a.cc")}, "range": finding["range"]}
        [action] = editor.request(
            "textDocument/codeAction", {**where, "context": {"diagnostics": [finding], "only": ["quickfix"]}}
        )
        [edit] = action["edit"]["changes"][editor.uri("a.cc")]
        fixed = text.replace(text_at(text, edit["range"]), edit["newText"])
        self.assertEqual(fixed, loader(fetch="result"))
        self.assertEqual(ours(editor.type("a.cc", fixed)), [])

    def test_half_typed_code_neither_adds_nor_hides_a_finding(self):
        text = sized(10)
        self.write({"a.cc": text})
        editor = self.editor()
        [finding] = ours(editor.open("a.cc"))
        for typed in ["auto z = ops::MatMul(root, x", "if (x.node()) {", 'auto s = "', "w = ", "/*", "}"]:
            shown = ours(editor.type("a.cc", text.replace("  auto y", f"  {typed}\n  auto y")))
            lines = [each["range"]["start"]["line"] for each in shown]
            self.assertEqual((sizes(shown), lines), ([10], [finding["range"]["start"]["line"] + 1]), typed)

    def test_file_with_no_graph_code_starts_no_check_as_it_is_typed(self):
        log = self.tree.parent / "log"
        counting = self.script("counting", f"echo \"$LD_PRELOAD $*\" >> '{log}'; exec '{GRAPHLINT}' \"$@\"")
        self.write({"plain.cc": "int f() { return 1; }", "a.cc": sized(10)})
        editor = self.editor(GRAPHLINT_PROGRAM=counting)
        self.assertEqual(editor.open("plain.cc"), [])
        [clangds_own] = editor.type("plain.cc", "int f() { return undeclared; }")
        self.assertIn("undeclared", clangds_own["message"])
        self.assertEqual(log.read_text().count("--stdin-will-change"), 1)
        self.assertNotIn(PLUGIN.name, log.read_text())
        self.assertEqual(sizes(editor.type("plain.cc", sized(20, name="f"))), [20])

    def test_clangd_outlives_a_failed_check_and_says_so_once(self):
        self.write({"a.cc": "int f() { return 1; }"})
        for body, words in [
            ("kill -KILL $$", "crashed"),
            ("exec sleep 3", "limit of 1 s"),
            ("echo 'graphlint: error: bad config' >&2; exit 2", "bad config"),
        ]:
            editor = self.editor(GRAPHLINT_PROGRAM=self.script(words, body), GRAPHLINT_TIME_LIMIT="1")
            [told] = editor.open("a.cc")
            self.assertIn(words, told["message"])
            [clangds_own] = editor.type("a.cc", "int f() { return undeclared; }")
            self.assertIn("undeclared", clangds_own["message"])

    def test_background_check_makes_up_for_one_that_ran_out_of_time(self):
        warm = self.tree.parent / "warm"
        body = f"test -e '{warm}' || {{ sleep 8; touch '{warm}'; }}; exec '{GRAPHLINT}' \"$@\""
        self.write({"a.cc": sized(10)})
        editor = self.editor(GRAPHLINT_PROGRAM=self.script("slow", body), GRAPHLINT_TIME_LIMIT="4")
        self.assertIn("limit of 4 s", ours(editor.open("a.cc"))[0]["message"])
        editor.diagnostics("a.cc", until=lambda each: "op-shape" in str(each))

    def test_works_from_a_prefix_with_a_space(self):
        for file in (GRAPHLINT, LAUNCHER, PLUGIN):
            folder = self.tree.parent / "my tools" / file.parent.name
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, folder)
        self.write({"a.cc": sized(10)})
        self.assertEqual(sizes(self.editor(self.tree.parent / "my tools/bin/graphlint-clangd").open("a.cc")), [10])

    def test_neovim(self):
        self.write({"a.cc": sized(10)})
        script = f"""
            vim.cmd("edit a.cc")
            vim.lsp.buf_attach_client(0, vim.lsp.start_client({{ cmd = {{ {json.dumps(str(LAUNCHER))} }} }}))
            local function shown() return vim.inspect(vim.diagnostic.get(0)):find("graphlint%-op%-shape") end
            io.write(vim.wait(100000, shown) and "appeared" or "absent")
            vim.cmd("silent %s/{{10, 1}}/{{3, 1}}/")
            io.write(vim.wait(100000, function() return not shown() end) and ", went" or ", stayed")
            vim.cmd("quitall!")"""
        self.write({"../drive.lua": script})
        env = {f"XDG_{kind}_HOME": str(self.tree.parent) for kind in ("DATA", "STATE")}
        done = self.execute(self.tool("nvim"), "--headless", "--clean", "-n", "-c", "luafile ../drive.lua", env=env)
        self.assertEqual(done.stdout, "appeared, went")


class SeedsTest(EditorTest):
    def test_every_fault_appears(self):
        editor = self.editor()
        for case in caselib.load_cases([str(CASES / "seeds")]):
            caselib.materialize(case, None, self.tree / case.name)
            self.write({f"{case.name}/.graphlint.yaml": ""})
            opened = set()
            for fault in case.faults:
                edited = self.tree.parent / case.name / fault.name
                caselib.materialize(case, fault, edited)
                shown = set()
                for name in sorted({edit["file"] for edit in fault.edit}):
                    shutil.copy(edited / name, self.tree / case.name / name)
                for name in sorted({entry.partition(":")[0] for entry in fault.at}):
                    path = f"{case.name}/{name}"
                    text = (edited / name).read_text() + f"// {fault.name}\n"
                    (self.tree / path).write_text(text)
                    diagnostics = editor.type(path, text) if path in opened else editor.open(path)
                    opened.add(path)
                    shown |= {(name, each["range"]["start"]["line"] + 1) for each in ours(diagnostics)}
                with self.subTest(f"{case.name}/{fault.name}"):
                    self.assertTrue(shown & caselib.accepted_lines(case, fault, edited), shown)
                for edit in fault.edit:
                    shutil.copy(case.folder / edit["file"], self.tree / case.name / edit["file"])


class LauncherTest(EditorTest):
    def test_arguments_reach_clangd(self):
        done = self.execute(LAUNCHER, "--version")
        self.assertEqual((done.stdout, done.stderr), (self.execute("clangd-22", "--version").stdout, ""))

    def test_unfit_clangd_starts_without_the_plugin(self):
        self.write({"main.c": '#include <stdlib.h>\nint main() { return getenv("LD_PRELOAD") ? 1 : 7; }', "lib.c": ""})
        compiler = self.tool("clang-22")
        self.execute(compiler, "-shared", "lib.c", "-o", "old.so", "-Wl,-soname,libclang-cpp.so.14")
        (self.tree / "old.so").rename(self.tree / "libclang-cpp.so.14")
        self.execute(
            compiler, "main.c", "-o", "old", "-Wl,--no-as-needed", "libclang-cpp.so.14", f"-Wl,-rpath,{self.tree}"
        )
        self.execute(compiler, "main.c", "-o", "static")
        for clangd, reason in [("old", "uses libclang-cpp.so.14"), ("static", "statically")]:
            done = self.execute(LAUNCHER, status=7, env={"GRAPHLINT_CLANGD": str(self.tree / clangd)})
            self.assertIn(reason, done.stderr)
            self.assertIn("apt install clangd-22", done.stderr)

    def test_no_clangd(self):
        self.assertIn("found no clangd", self.execute(LAUNCHER, status=2, env={"GRAPHLINT_CLANGD": "/absent"}).stderr)


class CompilerTest(EditorTest):
    def test_findings_are_compiler_diagnostics(self):
        self.write({"a.cc": sized("WIDTH + more()", "int more();"), "more.cc": "int more() { return 1; }"})
        declarations = GRAPHLINT.parents[1] / "generated/builtin"
        command = [self.tool("clang++-22"), f"-fplugin={PLUGIN}", "-isystem", declarations, "-DGRAPHLINT_LEAN", "-c"]
        errors = self.execute(*command, "-DWIDTH=10", "a.cc", status=1).stderr
        self.assertRegex(errors, r"a.cc:9:\d+: error: .*11.*\[graphlint-op-shape\]")
        self.assertRegex(errors, r"more.cc:1:\d+: note: ")
        self.assertFalse((self.tree / "a.o").exists())
        self.assertEqual(self.execute(*command, "-DWIDTH=2", "a.cc", "more.cc").stderr, "")
        self.assertTrue((self.tree / "a.o").exists())


if __name__ == "__main__":
    unittest.main()
