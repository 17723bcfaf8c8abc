"""Each page of docs/rules has a program that gives exactly its rule, and one that gives nothing."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRAPHLINT = Path(os.environ.get("GRAPHLINT", ROOT / "build/bin/graphlint")).resolve()
PAGES = sorted((ROOT / "docs/rules").glob("*.md"))
EXAMPLE = re.compile(r"^## (Faulty|Mended)\n.*?^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def findings_in(programs):
    """The file's stem and the rule of each finding, with the programs side by side in one tree."""
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch)
        for case in set(re.findall(r'"(fixtures/cases/[^/"]+/[^/"]+)/', "".join(programs.values()))):
            shutil.copytree(ROOT / case, tree / case, ignore=shutil.ignore_patterns("*.cc", "*.c", "*.h"))
        for rule, program in programs.items():
            (tree / f"{rule}.cc").write_text(program)
        done = subprocess.run([GRAPHLINT, "--format=json", "."], cwd=tree, capture_output=True, text=True, timeout=600)
    if done.returncode not in (0, 1):
        raise AssertionError(f"exit {done.returncode}: {done.stderr}")
    return sorted((Path(finding["file"]).stem, finding["rule"]) for finding in json.loads(done.stdout)["findings"])


def examples(kind):
    return {page.stem: dict(EXAMPLE.findall(page.read_text()))[kind] for page in PAGES}


class RulePages(unittest.TestCase):
    maxDiff = None

    def test_each_faulty_example_gives_its_rule(self):
        self.assertEqual(findings_in(examples("Faulty")), sorted((page.stem, page.stem) for page in PAGES))

    def test_the_mended_examples_give_nothing(self):
        self.assertEqual(findings_in(examples("Mended")), [])

    def test_every_rule_has_a_page(self):
        rules = {path.stem.replace("_", "-") for path in (ROOT / "rules").glob("*_*.cc")}
        self.assertTrue(rules)
        self.assertEqual(rules - {page.stem for page in PAGES}, set())


if __name__ == "__main__":
    unittest.main()
