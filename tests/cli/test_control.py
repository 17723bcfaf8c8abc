"""The config, NOLINT comments, baselines and fixes."""

import json
import shutil
import sys
import unittest

from harness import (
    BAD_MATMUL,
    BAD_MODEL,
    BODY_LINE,
    CASES,
    FAULTY,
    GOOD_MATMUL,
    ROOT,
    CommandTest,
    loader,
    model,
    program,
)


class Config(CommandTest):
    def severities(self, *arguments):
        return {f["file"]: f["severity"] for f in self.report(*arguments)["findings"]}

    def test_the_nearest_config_sets_each_rule_s_level(self):
        self.write({f"{folder}/net.pbtxt": BAD_MODEL for folder in ("a", "b", "c")})
        self.write(
            {
                ".graphlint.yaml": "\ufeff# ours\r\nrules:\r\n  op-shape: warning\r\n  'op-*': off\r\n",
                "b/.graphlint.yaml": "rules: {op-*: off}",
                "c/.graphlint.yaml": "",
                "other.yaml": "rules:\n  graphlint-op-shape: off\n",
            }
        )
        self.assertEqual(self.severities(), {"a/net.pbtxt": "warning", "c/net.pbtxt": "error"})
        self.assertEqual(self.severities("--config", "other.yaml"), {})
        self.assertEqual(self.severities("--checks=-*,feed-*"), {})
        self.assertEqual(self.severities("--checks", "-*,op-shape", "b"), {"b/net.pbtxt": "error"})
        self.assertEqual(self.severities("--checks=op-*=warning", "c"), {"c/net.pbtxt": "warning"})
        self.graphlint("a", status=1)
        self.graphlint("a", "--fail-on=error", status=0)
        self.graphlint("c", "--fail-on=error", status=1)

    def test_exclude(self):
        names = ["a/net.pbtxt", "a/old/net.pbtxt", "b/deep/er/net.pbtxt", "b/x.pbtxt", "c/net.pbtxt"]
        self.write({**dict.fromkeys(names, BAD_MODEL), ".graphlint.yaml": "exclude: [old, b/**/net.pbtxt]"})
        self.assertEqual(self.files_with_findings(), ["a/net.pbtxt", "b/x.pbtxt", "c/net.pbtxt"])
        self.assertEqual(self.files_with_findings("--exclude", "./c/", "--exclude=x.*", "."), ["a/net.pbtxt"])
        self.assertEqual(self.files_with_findings(names[1]), [names[1]])
        self.assertEqual(self.files_with_findings("--force-exclude", names[1]), [])

    def test_flags(self):
        source = "#include <rows.h>\n" + program("  ops::Reshape(root, {1.f, 2.f}, {kRows});")
        self.write(
            {
                ".graphlint.yaml": "flags: -I two",
                "main.cc": source,
                "sub/.graphlint.yaml": "flags: [-I../any, -DROWS=3]",
                "sub/main.cc": source,
                "two/rows.h": "constexpr int kRows = 2;\n",
                "any/rows.h": "constexpr int kRows = ROWS;\n",
            }
        )
        self.assertEqual(self.files_with_findings(), ["sub/main.cc"])
        self.assertEqual(self.files_with_findings("--", "-UROWS", "-DROWS=2"), [])

    def test_a_mistake_is_named_with_its_line(self):
        self.write({"net.pbtxt": model()})
        for text, saying in [
            ("flags: []\nexlude: [a]\n", [".graphlint.yaml:2:", "did you mean 'exclude'"]),
            ("rules:\n\n  op-shap: off\n", [".graphlint.yaml:3:", "did you mean 'op-shape'"]),
            ("rules:\n  op-shape: warn\n", [".graphlint.yaml:2:", "did you mean 'warning'"]),
            ("rules:\n  op-shape:\n", [".graphlint.yaml:2:", "error, warning or off"]),
            ("rules: [op-shape]\n", [".graphlint.yaml:1:", "RULE: error|warning|off"]),
            ("exclude:\n  - *.cc\n", [".graphlint.yaml:2:", "quotes"]),
            ("exclude: [a\n", [".graphlint.yaml:"]),
            ("exclude: " + "[" * 100_000, [".graphlint.yaml:1:"]),
            ("rules: {}".encode("utf-16"), [".graphlint.yaml", "UTF-8"]),
        ]:
            with self.subTest(text[:30]):
                self.write({".graphlint.yaml": text})
                self.refused(saying=saying)
        self.refused("--config=absent.yaml", saying=["absent.yaml"])
        self.refused("--checks=-op-shap", saying=["--checks", "did you mean 'op-shape'"])


class Nolint(CommandTest):
    def rules_by_variant(self, variants, *arguments):
        self.write({f"{name}.cc": program(body) for name, body in variants.items()})
        found = self.found(*arguments)
        return {name: [rule for file, _, rule in found if file == f"{name}.cc"] for name in variants}

    def test_the_forms_that_clang_tidy_reads(self):
        silenced = {
            "bare": BAD_MATMUL + " // NOLINT",
            "named": BAD_MATMUL + " // NOLINT(bugprone-x, graphlint-op-shape): why",
            "glob": BAD_MATMUL + " /* NOLINT(graphlint-*) */",
            "next": "// NOLINTNEXTLINE(graphlint-op-*)\n" + BAD_MATMUL,
            "block": f"// NOLINTBEGIN(graphlint-op-shape)\n\n{BAD_MATMUL}\n// NOLINTEND(graphlint-op-shape)",
        }
        heard = {
            "other": BAD_MATMUL + " // NOLINT(bugprone-x)",
            "empty": BAD_MATMUL + " // NOLINT()",
            "longer": BAD_MATMUL + " // NOLINTS",
            "far": "// NOLINTNEXTLINE\n\n" + BAD_MATMUL,
            "after": f"// NOLINTBEGIN\n// NOLINTEND\n{BAD_MATMUL}",
        }
        expected = dict.fromkeys(silenced, []) | dict.fromkeys(heard, ["op-shape"])
        self.assertEqual(self.rules_by_variant(silenced | heard), expected)
        self.assertIn("(5 silenced)", self.graphlint(status=1).stderr)

    def test_a_comment_that_silences_nothing(self):
        stale = {
            "mended": GOOD_MATMUL + " // NOLINT(graphlint-op-shape)",
            "misspelt": GOOD_MATMUL + " // NOLINT(graphlint-op-shap)",
            "unclosed": "// NOLINTBEGIN(graphlint-op-shape)\n" + GOOD_MATMUL,
        }
        unjudged = {
            "bare": GOOD_MATMUL + " // NOLINT",
            "off": GOOD_MATMUL + " // NOLINT(graphlint-op-dtype)",
            "unchecked": "Output Mystery(const Scope&);\nops::Relu(root, Mystery(root)); // NOLINT(graphlint-op-shape)",
        }
        expected = dict.fromkeys(stale, ["unused-nolint"]) | dict.fromkeys(unjudged, [])
        self.assertEqual(self.rules_by_variant(stale | unjudged, "--checks=-op-dtype"), expected)


class Baseline(CommandTest):
    def test_only_new_faults_fail(self):
        self.write({".git/HEAD": "", "src/main.cc": FAULTY, "net.pbtxt": BAD_MODEL})
        self.graphlint("--write-baseline", "known.json")
        self.assertEqual(json.loads((self.tree / "known.json").read_text())["version"], 1)
        before = [f["fingerprint"] for f in self.report()["findings"]]

        reformatted = BAD_MATMUL.replace("root, ", "root,  // why\n      ")
        self.write({"src/main.cc": "// A new line.\n" + program(reformatted), "net.pbtxt": "\n" + BAD_MODEL})
        self.tree = self.tree.rename(self.tree.with_name("moved"))
        self.assertEqual([f["fingerprint"] for f in self.report()["findings"]], before)
        self.assertIn("2 in the baseline", self.graphlint("--baseline=known.json").stderr)
        self.write({"src/.graphlint.yaml": ""})
        self.graphlint("--baseline=../known.json", "main.cc", cwd="src")

        self.write({"src/main.cc": program(f"{BAD_MATMUL}\n  ops::Reshape(root, {{1, 2, 3}}, {{7}});")})
        self.assertEqual(self.found("--baseline=known.json"), [("src/main.cc", BODY_LINE + 1, "op-shape")])
        self.write({"src/main.cc": program(BAD_MATMUL, name="other")})
        self.assertEqual(self.files_with_findings("--baseline=known.json"), ["src/main.cc"])

    def test_a_bad_baseline(self):
        self.write(
            {
                "net.pbtxt": model(),
                "cut.json": '{"version": 1, "findings": [',
                "deep.json": "[" * 100_000,
                "newer.json": '{"version": 2, "findings": []}',
                "odd.json": '{"version": 1, "findings": [{"file": "a.cc"}]}',
            }
        )
        for name, cause in (
            ("absent", "No such file"),
            ("cut", "not JSON"),
            ("newer", "version 1"),
            ("odd", "owner"),
            ("deep", "nested"),
        ):
            self.refused(f"--baseline={name}.json", saying=[f"{name}.json", cause])


class Fixes(CommandTest):
    def saved(self, fetch):
        return ("\ufeff// größe\n" + loader(fetch=fetch)).rstrip().replace("\n", "\r\n").encode()

    def test_fix_keeps_line_ends_mode_and_links(self):
        self.write({"net.pbtxt": model(result="scores"), "main.cc": self.saved("socres")})
        source = self.tree / "main.cc"
        source.chmod(0o750)
        (self.tree / "link.cc").symlink_to("main.cc")
        self.assertIn("1 fixable with --fix", self.graphlint(status=1).stderr)
        self.assertIn("Fixed 1 fault", self.graphlint("--fix", "link.cc").stderr)
        self.assertEqual((source.read_bytes(), source.stat().st_mode & 0o777), (self.saved("scores"), 0o750))
        self.assertTrue((self.tree / "link.cc").is_symlink())
        self.assertEqual(len(list(self.tree.iterdir())), 3)

    def test_diff_is_a_patch_and_changes_nothing(self):
        self.write({"net.pbtxt": model(result="scores"), "a b.cc": self.saved("socres")})
        patch = self.graphlint("--diff", status=1).stdout
        self.assertEqual((self.tree / "a b.cc").read_bytes(), self.saved("socres"))
        self.execute(self.tool("git"), "apply", stdin=patch)
        self.assertEqual((self.tree / "a b.cc").read_bytes(), self.saved("scores"))

    def test_a_shape_has_no_fix(self):
        self.write({"main.cc": FAULTY})
        self.graphlint("--fix", status=1)
        self.assertEqual((self.tree / "main.cc").read_text(), FAULTY)

    def test_a_fixed_case_runs_on_real_tensorflow(self):
        self.setting("TF_PREFIX")
        shutil.copytree(CASES / "load/frozen-text-proto", self.tree / "case")
        source = (self.tree / "case/main.cc").read_text()
        self.write({"case/main.cc": source.replace('"causes:1"', '"cuases:1"'), "case/case.toml": 'about = ""'})
        self.graphlint("case", status=1)
        self.graphlint("--fix", "case")
        self.execute(sys.executable, ROOT / "scripts/confirm", "case")


if __name__ == "__main__":
    unittest.main()
