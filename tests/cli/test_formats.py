"""Findings and graphs in every format, and what the command says about itself."""

import html
import json
import os
import pty
import re
import subprocess
import unittest
from xml.etree import ElementTree

from harness import BAD_MODEL, BODY_LINE, CASES, CLEAN, FAULTY, GRAPHLINT, ROOT, CommandTest, loader, model, node

ODD_NAME = '</script><b>&lt;"é\\N%0A,::\x1b[31m\n](x)'
ODD_FILE = "a b,<é>&%.cc"


class Findings(CommandTest):
    def setUp(self):
        super().setUp()
        odd_fetch = json.dumps(ODD_NAME, ensure_ascii=False)[1:-1].replace("\\u001b", "\\033")
        self.write({ODD_FILE: loader(fetch=odd_fetch), "net.pbtxt": model(), "typo.cc": loader(fetch="dense/prodcut")})

    def output(self, name):
        return self.graphlint(f"--format={name}", status=1).stdout

    def test_json(self):
        odd, typo = self.report()["findings"]
        self.assertIn(ODD_NAME, odd["message"])
        self.assertEqual((odd["file"], odd["line"], odd["severity"]), (ODD_FILE, 12, "error"))
        self.assertEqual([fix["after"] for fix in typo["fixes"]], ['"dense/product"'])

    def test_text_holds_no_control_character(self):
        self.assertIn("\\x1B[31m\\x0A", self.output("text"))
        self.assertNotIn("\x1b", self.output("text"))

    def test_sarif(self):
        self.write({"bad.pbtxt": BAD_MODEL, "main.cc": FAULTY})
        self.assertEqual(self.graphlint("--format=sarif", "--output=out.sarif", status=1).stdout, "")
        run = json.loads((self.tree / "out.sarif").read_text())["runs"][0]
        first, last = run["results"][0], run["results"][-1]
        self.assertEqual(
            first["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%20b%2C%3C%C3%A9%3E%26%25.cc"
        )
        self.assertIn("\\](x)", first["message"]["text"])
        rule = run["tool"]["driver"]["rules"][last["ruleIndex"]]
        self.assertEqual((rule["id"], rule["help"]["markdown"][:12]), ("fetch-name", "# fetch-name"))
        self.assertEqual(len({r["partialFingerprints"]["graphlint/v1"] for r in run["results"]}), 4)
        edit = last["fixes"][0]["artifactChanges"][0]["replacements"][0]
        line = (self.tree / "typo.cc").read_text().splitlines()[edit["deletedRegion"]["startLine"] - 1]
        deleted = line[edit["deletedRegion"]["startColumn"] - 1 : edit["deletedRegion"]["endColumn"] - 1]
        self.assertEqual((deleted, edit["insertedContent"]["text"]), ('"dense/prodcut"', '"dense/product"'))
        # Debian's own Python is the one that has python3-jsonschema.
        self.execute("/usr/bin/python3", "-m", "jsonschema", "-i", "out.sarif", self.setting("SARIF_SCHEMA"))

    def sarif_result(self, *arguments, **how):
        [run] = json.loads(self.graphlint("--format=sarif", *arguments, status=1, **how).stdout)["runs"]
        [result] = run["results"]
        return run, result

    def test_sarif_message_holds_no_placeholder(self):
        self.write({"a.cc": loader(fetch="{0}")})
        self.assertIn("'{{0}}'", self.sarif_result("a.cc")[1]["message"]["text"])

    def test_sarif_uri_never_climbs(self):
        self.write({"build/empty": ""})
        _, result = self.sarif_result(f"../{ODD_FILE}", cwd="build")
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        self.assertEqual(uri, (self.tree / ODD_FILE).as_uri())

    def test_sarif_region_is_in_the_lines_and_columns_that_it_declares(self):
        prologue = FAULTY.partition("int main")[0]
        body = FAULTY.removeprefix(prologue).replace("\n", "").replace("auto m", "\t/* é😀 */ auto m")
        self.write({"prologue.h": prologue, "body.inc": f"\ufeff{body}"})
        for name, text in {
            "body.inc": '#include "prologue.h"\n#include "body.inc"',
            "crlf.cc": (prologue + body).replace("\n", "\r\n"),
            "cr.cc": (prologue + body).replace("\n", "\r"),
        }.items():
            source = name.replace(".inc", ".cc")
            self.write({source: text})
            run, result = self.sarif_result(source)
            self.assertEqual(run["columnKind"], "unicodeCodePoints")
            lines = re.split("|".join(run["newlineSequences"]), (self.tree / name).read_bytes().decode("utf-8-sig"))
            region = result["locations"][0]["physicalLocation"]["region"]
            marked = lines[region["startLine"] - 1][region["startColumn"] - 1 : region["endColumn"] - 1]
            self.assertEqual(marked, "ops::MatMul(root, {{1.f, 2.f}}, {{1.f, 2.f}})", name)

    def test_sarif_has_what_code_scanning_shows(self):
        run, result = self.sarif_result("typo.cc")
        steps = [step["location"] for step in result["codeFlows"][0]["threadFlows"][0]["locations"]]
        notes = [{key: note[key] for key in ("message", "physicalLocation")} for note in result["relatedLocations"]]
        fault = {"message": result["message"], "physicalLocation": result["locations"][0]["physicalLocation"]}
        self.assertEqual(steps, [*reversed(notes), fault])
        for rule in run["tool"]["driver"]["rules"]:
            for description in ("shortDescription", "fullDescription"):
                self.assertIn(len(rule[description]["text"]), range(1, 1025), rule["id"])

    def test_github(self):
        odd, _ = self.output("github").splitlines()
        self.assertRegex(odd, r"^::error file=a b%2C<é>&%25.cc,line=12,endLine=12,col=\d+,endColumn=\d+,title=")
        self.assertIn("%250A", odd)

    def test_gitlab(self):
        odd, typo = json.loads(self.output("gitlab"))
        self.assertEqual(odd["location"], {"path": ODD_FILE, "lines": {"begin": 12, "end": 12}})
        self.assertEqual((odd["check_name"], odd["severity"]), ("fetch-name", "major"))
        self.assertNotEqual(odd["fingerprint"], typo["fingerprint"])

    def test_junit(self):
        suite = ElementTree.fromstring(self.output("junit")).find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("3", "2"))
        self.assertEqual(suite[0].get("file"), ODD_FILE)
        self.assertIn('</script><b>&lt;"é', suite[0].find("failure").get("message"))


class Terminal(CommandTest):
    def on_terminal(self, *arguments, **env):
        ours, theirs = pty.openpty()
        command = [GRAPHLINT, *arguments]
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
        with subprocess.Popen(command, cwd=self.tree, env=env, stdout=theirs, stderr=theirs):
            os.close(theirs)
            shown = b""
            try:
                while chunk := os.read(ours, 4096):
                    shown += chunk
            except OSError:
                pass
        os.close(ours)
        return shown.decode()

    def test_colour(self):
        self.write({"net.pbtxt": BAD_MODEL})
        self.assertIn("31merror", self.on_terminal())
        self.assertNotIn("\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertIn("31merror", self.graphlint("--color=always", status=1).stdout)

    def test_progress_on_a_long_run(self):
        # Clang takes longer over this file than the second that it is given.
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
        self.write({"slow.cc": f"{CLEAN}#define M0\n{doubling}M40\n", "main.cc": FAULTY})
        shown = self.on_terminal("--parse-timeout=1", "--no-cache", "-j1")
        self.assertRegex(shown, r"\rParsed 2 of 2 files\r\x1b\[K")


class Graphs(CommandTest):
    def test_text_leads_with_what_a_caller_needs(self):
        self.write({"net.pbtxt": model()})
        self.assertEqual(
            self.graphlint("graph", "net.pbtxt").stdout.splitlines()[:5],
            ["net.pbtxt: 4 nodes", "inputs", "  x:0  float32 [?, 3]", "outputs", "  y:0  float32 [?, 2]"],
        )
        saved = self.graphlint("graph", CASES / "load/saved-forecast-callable/forecaster").stdout
        self.assertRegex(saved, r"\(tags: serve\).*\nsignature serving_default\n  input +\w+ +\S+:0 +float32 \[")

    def test_json_of_sources_and_models(self):
        self.write({"net.pbtxt": model(), "main.cc": CLEAN})
        built, read = json.loads(self.graphlint("graph", "--format=json", "main.cc", "net.pbtxt").stdout)["graphs"]
        self.assertEqual((built["file"], read["file"]), ("main.cc", "net.pbtxt"))
        product = built["nodes"][-1]
        self.assertEqual(
            (product["op"], product["line"], product["outputs"][0]["shape"]), ("MatMul", BODY_LINE, [1, 1])
        )
        self.assertEqual(read["nodes"][2]["inputs"], ["x", "dense/w"])
        self.assertEqual(
            read["nodes"][2]["outputs"], [{"name": "dense/product:0", "dtype": "float32", "shape": [-1, 2]}]
        )

    def odd_graph(self):
        odd = node(ODD_NAME, "Relu", "x").replace("\\u001b", "\\033")
        self.write({"net.pbtxt": BAD_MODEL + odd})

    def test_dot(self):
        self.odd_graph()
        dot = self.graphlint("graph", "--format=dot").stdout
        svg = ElementTree.fromstring(self.execute(self.tool("dot"), "-Tsvg", stdin=dot).stdout)
        texts = [text.text.strip() for text in svg.findall(".//{*}text")]
        for expected in (
            "dense",
            "float32 [?, 3]",
            "MatMul, net.pbtxt:3",
            '</script><b>&lt;"é\\N%0A,::\\x1B[31m\\x0A](x)',
        ):
            self.assertIn(expected, texts)
        self.assertRegex(dot, r"n2 \[.*\[op-shape\].*#cf222e")

    def test_html_needs_graphviz(self):
        self.write({"net.pbtxt": model()})
        self.refused("graph", "--format=html", env={"PATH": str(self.tree)}, saying=["graphviz"])

    def test_html_cuts_a_crowded_scope_into_parts(self):
        chain = "".join(node(f"r{n + 1}", "Relu", f"r{n}") for n in range(399))
        self.write({"net.pbtxt": node("r0", "Placeholder") + chain})
        page = self.graphlint("graph", "--format=html").stdout
        views = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])["views"]
        # Each part also shows the parts next to it.
        self.assertEqual([view.count('class="node"') for view in views], [3, 135, 136, 133])

    def test_html_in_a_browser(self):
        self.odd_graph()
        self.tool("dot")
        page = self.graphlint("graph", "--format=html").stdout
        self.assertNotRegex(page, r"(src|href)=[\"\\]*(http|//)")
        steps = (ROOT / "tests/cli/viewer_steps.js").read_text()
        self.write({"page.html": page.replace("</body>", f"<script>{steps}</script></body>")})
        flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
        dom = self.execute(
            self.tool("chromium"),
            *flags.split(),
            "--disable-quic",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={self.tree / 'profile'}",
            "--dump-dom",
            (self.tree / "page.html").as_uri(),
        ).stdout
        seen = json.loads(html.unescape(re.search(r'<output id="seen">(.*?)</output>', dom, re.DOTALL)[1]))
        self.assertRegex(seen.pop("opening"), r"dense/product.*net.pbtxt:3.*\[op-shape\]")
        self.assertEqual(
            seen,
            {
                "folded": 4,
                "inScope": "Topdense",
                "unfolded": 5,
                "zoomed": 1.25,
                "panned": [30, 20],
                "matches": 1,
                "found": ODD_NAME,
                "injected": 0,
            },
        )


class Manual(CommandTest):
    def test_explain(self):
        pages = sorted((ROOT / "docs/rules").glob("*-*.md"))
        listed = [line.split(maxsplit=1) for line in self.graphlint("explain").stdout.splitlines()]
        self.assertEqual([rule for rule, _ in listed], [page.stem for page in pages])
        self.assertEqual(self.graphlint("explain", pages[0].stem).stdout, pages[0].read_text())
        self.refused("explain", "op-shap", saying=["did you mean 'op-shape'"])

    def test_version_is_the_same_everywhere(self):
        name, version = self.graphlint("--version").stdout.split()
        self.assertEqual(name, "graphlint")
        self.assertIn(f"## {version}", (ROOT / "CHANGELOG.md").read_text())
        self.assertIn(f"version: {version}", (ROOT / "packaging/conda/recipe.yaml").read_text())

    def test_help_fits_a_screen(self):
        for command in [], ["graph"], ["capture"]:
            lines = self.graphlint(*command, "--help").stdout.splitlines()
            self.assertIn("Usage: graphlint", lines[0])
            self.assertLessEqual(len(lines), 30)
            self.assertLessEqual(max(map(len, lines)), 80)

    def test_every_option_is_in_the_man_page_and_the_docs(self):
        page = self.execute(self.tool("groff"), "-man", "-ww", "-Tascii", "-P-cbou", stdin=self.graphlint("man").stdout)
        self.assertEqual(page.stderr, "")
        options = set(re.findall(r"^ {7}(?:-\w, )?(--[a-z-]+)", page.stdout, re.MULTILINE))
        self.assertLessEqual({"--baseline", "--cache-dir", "--depfile"}, options)
        self.assertEqual(options - set(re.findall(r"--[a-z-]+", (ROOT / "docs/usage.md").read_text())), set())

    def test_completion(self):
        self.write({shell: self.graphlint("completion", shell).stdout for shell in ("bash", "zsh", "fish")})
        for typed, expected in [
            ("--wri", "--write-baseline"),
            ("graph --format h", "html"),
            ("explain unu", "unused-nolint"),
        ]:
            bash = f"COMP_WORDS=(graphlint {typed}); COMP_CWORD={len(typed.split())}; _graphlint; echo $COMPREPLY"
            self.assertEqual(self.execute("bash", "-c", f"source ./bash; {bash}").stdout.strip(), expected)
            fish = f"source ./fish; complete -C 'graphlint {typed}'"
            self.assertEqual(self.execute(self.tool("fish"), "-Nc", fish).stdout.split()[0], expected)
        self.execute(self.tool("zsh"), "-n", "zsh")


if __name__ == "__main__":
    unittest.main()
