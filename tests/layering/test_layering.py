"""Holds every #include to the table of layers in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A layer may include itself, these layers, and whatever layers they may include.
LAYERS = {
    "graphlint": [],
    "core": ["graphlint"],
    "ir": ["graphlint"],
    "frontend": ["ir"],
    "interp": ["ir"],
    "graph": ["graphlint"],
    "formats": ["graph"],
    "api": ["interp", "formats"],
    "rules": ["graphlint"],
    "report": ["graphlint"],
    "driver": ["frontend", "api", "rules", "report"],
    "cli": ["driver"],
    "plugin": ["graphlint"],
}
# Libraries whose headers are slow to compile stay in these layers.
LIBRARIES = {
    "clang": ["frontend", "plugin"],
    "google": ["ir", "formats"],
    "leveldb": ["formats"],
    "CLI": ["cli"],
    "tensorflow": [],
    "onnxruntime": [],
}
# The declarations that stand in for a user's libraries are data, which no file of ours includes.
DATA = ROOT / "src/frontend/builtin"


def reachable(layer):
    return {layer}.union(*(reachable(lower) for lower in LAYERS[layer]))


def breaches(layer, text):
    for header in re.findall(r'^\s*#\s*include\s*["<]([^">]+)[">]', text, re.MULTILINE):
        top = "google" if header.endswith(".pb.h") else header.split("/")[0]
        if top == ".." or (top in LAYERS and top not in reachable(layer)) or layer not in LIBRARIES.get(top, [layer]):
            yield header


class Layering(unittest.TestCase):
    def test_includes_point_down(self):
        folders = [ROOT / "include/graphlint", ROOT / "rules", *(ROOT / "src").glob("*/")]
        self.assertEqual({folder.name for folder in folders} - LAYERS.keys(), set())
        found = [
            f"{file.relative_to(ROOT)} includes {header}"
            for folder in folders
            for file in folder.rglob("*")
            if file.suffix in (".h", ".cc") and DATA not in file.parents[1:]
            for header in breaches(folder.name, file.read_text())
        ]
        self.assertEqual(found, [])

    def test_a_breach_is_seen(self):
        text = '#include "graphlint/shape.h"\n#include "ir/ir.h"\n#include <clang/AST/Expr.h>\n'
        self.assertEqual(list(breaches("rules", text)), ["ir/ir.h", "clang/AST/Expr.h"])
        self.assertEqual(list(breaches("frontend", text)), [])


if __name__ == "__main__":
    unittest.main()
