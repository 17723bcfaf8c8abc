"""Holds graphlint, and ONNX Runtime, to what models.txt says of each model."""

import os
import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
import onnx

import onnx_accuracy
import onnx_mutants

HEADER = '<ir_version: 8, opset_import: ["" : 18]>\n'


def read_cases():
    text = re.sub(r"^#.*\n", "", Path(__file__).with_name("models.txt").read_text(), flags=re.MULTILINE)
    for block in text.strip().split("\n\n"):
        source, expected = block.split("\n-> ")
        yield onnx.parser.parse_model(source if source.startswith("<") else HEADER + source), expected


def runs(model):
    values = {}
    for value in model.graph.input:
        tensor = value.type.tensor_type
        sizes = [dim.dim_value or 2 for dim in tensor.shape.dim]
        values[value.name] = np.zeros(sizes, onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    return "result" in onnx_mutants.run(onnx_mutants.Case(model, values, set()))


class Models(unittest.TestCase):
    def test_each_model(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cases = {folder / f"{model.graph.name}.onnx": (model, expected) for model, expected in read_cases()}
        for path, (model, _) in cases.items():
            onnx.save(model, path)
        for path, verdict in onnx_accuracy.lint(Path(os.environ["GRAPHLINT"]), list(cases)).items():
            model, expected = cases[path]
            with self.subTest(path.stem):
                self.assertEqual(runs(model), not expected.startswith("error"))
                kind, _, words = expected.partition(": ")
                if words:
                    found = [f["message"] for f in verdict.findings if f"{f['severity']} {f['rule']}" == kind]
                    self.assertEqual(len(found), 1, verdict.findings)
                    self.assertIn(words, found[0])
                else:
                    self.assertEqual(verdict.findings, [])
                    self.assertEqual("{dtype} {shape}".format(**verdict.outputs["y"]), expected)


if __name__ == "__main__":
    unittest.main()
