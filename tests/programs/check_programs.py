"""Checks each annotated program of this folder with the real command.

usage: check_programs.py [NAME...]

A program is a source file, or a folder of them. Comments say what is expected of their line:

    // error: RULE words     a finding stands here, and its message holds the words
    // warning: RULE words
    // note: words           a note of some finding stands here
    // unchecked             an op or a Run here is not checked

Any other finding, and any other site that goes unchecked, fails the test. A model is named by its
path from the repository's root.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GRAPHLINT = Path(os.environ.get("GRAPHLINT", ROOT / "build/bin/graphlint")).resolve()
MARK = re.compile(r"// (error|warning|note|unchecked)(?:: (.*?))?\s*(?=//|$)")
UNCHECKED = re.compile(r"^(\S+?):(\d+):\d+: remark: (.*)", re.MULTILINE)


def expectations(tree):
    for path in sorted(tree.rglob("*")):
        if path.suffix in (".c", ".cc", ".h"):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                for kind, words in MARK.findall(line):
                    yield str(path.relative_to(tree)), number, kind, words


def observations(tree):
    done = subprocess.run([GRAPHLINT, "--format=json", "--verbose", "."], cwd=tree, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        sys.exit(f"{tree.name}: exit {done.returncode}\n{done.stderr}")
    for finding in json.loads(done.stdout)["findings"]:
        yield finding["file"], finding["line"], finding["severity"], f"{finding['rule']} {finding['message']}"
        for note in finding["notes"]:
            yield note["file"], note["line"], "note", note["message"]
    for file, line, text in UNCHECKED.findall(done.stderr):
        yield file, int(line), "unchecked", text


def meets(seen, wanted):
    rule, _, words = wanted[3].partition(" ") if wanted[2] in ("error", "warning") else ("", "", wanted[3])
    return seen[:3] == wanted[:3] and seen[3].startswith(rule) and words in seen[3]


def problems(program):
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch) / program.stem
        if program.is_dir():
            shutil.copytree(program, tree)
        else:
            tree.mkdir()
            shutil.copy(program, tree)
        wanted = list(expectations(tree))
        (tree / ".graphlint.yaml").write_text("exclude: [fixtures]\n")
        (tree / "fixtures").symlink_to(ROOT / "fixtures")
        seen = list(observations(tree))
    missing = [each for each in wanted if not any(meets(other, each) for other in seen)]
    extra = [each for each in seen if each[2] != "note" and not any(meets(each, other) for other in wanted)]
    return [("missing", *each) for each in missing] + [("unexpected", *each) for each in extra]


def main():
    programs = [path for path in sorted(HERE.iterdir()) if path.suffix in (".c", ".cc") or path.is_dir()]
    programs = [path for path in programs if path.stem in sys.argv[1:] or len(sys.argv) == 1]
    failed = 0
    for program in programs:
        found = problems(program)
        failed += bool(found)
        for what, file, line, kind, text in found:
            print(f"{program.stem}: {file}:{line}: {what} {kind}: {text}")
    print(f"{len(programs) - failed} passed, {failed} failed")
    return 1 if failed or not programs else 0


if __name__ == "__main__":
    sys.exit(main())
