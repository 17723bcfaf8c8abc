"""Each page of docs/rules has a program that gives exactly its rule, and one that gives nothing."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRAPHLINT = Path(os.environ.get("GRAPHLINT", ROOT / "build/bin/graphlint")).resolve()
PAGES = sorted((ROOT / "docs/rules").glob("*.md"))
EXAMPLE = re.compile(r"^## (Faulty|Mended)\n.*?^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def rules_found(program):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for case in set(re.findall(r'"(fixtures/cases/[^/"]+/[^/"]+)/', program)):
            shutil.copytree(ROOT / case, folder / case, ignore=shutil.ignore_patterns("*.cc", "*.c", "*.h"))
        (folder / "example.cc").write_text(program)
        done = subprocess.run(
            [GRAPHLINT, "--format=json", "example.cc"], cwd=folder, capture_output=True, text=True, timeout=120
        )
    if done.returncode not in (0, 1):
        return [f"exit {done.returncode}: {done.stderr}"]
    return [finding["rule"] for finding in json.loads(done.stdout)["findings"]]


class RulePages(unittest.TestCase):
    def test_examples_give_their_rule_and_nothing(self):
        examples = {page.stem: dict(EXAMPLE.findall(page.read_text())) for page in PAGES}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = {
                rule: {kind: pool.submit(rules_found, program) for kind, program in programs.items()}
                for rule, programs in examples.items()
            }
        for rule, found in results.items():
            with self.subTest(rule):
                self.assertEqual({kind: job.result() for kind, job in found.items()}, {"Faulty": [rule], "Mended": []})

    def test_every_rule_has_a_page(self):
        rules = {path.stem.replace("_", "-") for path in (ROOT / "rules").glob("*_*.cc")}
        self.assertTrue(rules)
        self.assertEqual(rules - {page.stem for page in PAGES}, set())


if __name__ == "__main__":
    unittest.main()
