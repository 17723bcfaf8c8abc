"""Runs the real command in a scratch folder, on small programs and models."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRAPHLINT = Path(os.environ.get("GRAPHLINT", ROOT / "build/bin/graphlint")).resolve()
CASES = ROOT / "fixtures/cases"
SANITIZED = os.environ.get("GRAPHLINT_SANITIZED") == "1"

PROLOGUE = """\
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"
using namespace tensorflow;
"""
# Where program() puts the first line of its body.
BODY_LINE = 7


def program(body, name="main"):
    return f"{PROLOGUE}int {name}() {{\n  Scope root = Scope::NewRootScope();\n  std::vector<Tensor> out;\n{body}\n}}\n"


BAD_MATMUL = "  auto m = ops::MatMul(root, {{1.f, 2.f}}, {{1.f, 2.f}});"
GOOD_MATMUL = "  auto m = ops::MatMul(root, {{1.f, 2.f}}, {{1.f}, {2.f}});"
FAULTY = program(BAD_MATMUL)
CLEAN = program(GOOD_MATMUL)


def loader(path='"net.pbtxt"', fetch="y", above=""):
    """A program that loads model() and fetches one tensor from it."""
    return f"""\
#include "tensorflow/core/platform/env.h"
#include "tensorflow/core/public/session.h"
using namespace tensorflow;
int main(int argc, char** argv) {{
  GraphDef def;
  {above}
  TF_CHECK_OK(ReadTextProto(Env::Default(), {path}, &def));
  std::unique_ptr<Session> session(NewSession({{}}));
  TF_CHECK_OK(session->Create(def));
  Tensor x(DT_FLOAT, {{1, 3}});
  std::vector<Tensor> out;
  TF_CHECK_OK(session->Run({{{{"x", x}}}}, {{"{fetch}"}}, {{}}, &out));
}}
"""


def node(name, op, *inputs, attributes=""):
    fields = "".join(f" input: {json.dumps(other, ensure_ascii=False)}" for other in inputs)
    key = "dtype" if op in ("Placeholder", "Const") else "T"
    return (
        f'node {{ name: {json.dumps(name, ensure_ascii=False)} op: "{op}"{fields}'
        f' attr {{ key: "{key}" value {{ type: DT_FLOAT }} }} {attributes}}}\n'
    )


def model(rows=3, result="y"):
    """A text GraphDef, with a node on each line, that multiplies x [?, 3] by dense/w [rows, 2]."""
    shape = "dim {{ size: {} }} dim {{ size: {} }}".format
    weights = f"dtype: DT_FLOAT tensor_shape {{ {shape(rows, 2)} }} float_val: 1"
    return (
        node("x", "Placeholder", attributes=f'attr {{ key: "shape" value {{ shape {{ {shape(-1, 3)} }} }} }}')
        + node("dense/w", "Const", attributes=f'attr {{ key: "value" value {{ tensor {{ {weights} }} }} }}')
        + node("dense/product", "MatMul", "x", "dense/w")
        + node(result, "Relu", "dense/product")
        + "versions { producer: 27 }\n"
    )


BAD_MODEL = model(rows=4)


def needs(test, what, name):
    """Skips loudly without a tool or a path from the environment. In CI that is a failure."""
    if what:
        return what
    if os.environ.get("CI") == "true":
        test.fail(f"{name} is missing")
    print(f"*** SKIPPED {test.id()}: {name} is missing ***", file=sys.stderr)
    raise unittest.SkipTest(name)


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.tree = Path(scratch.name).resolve() / "tree"
        self.tree.mkdir()

    def write(self, files):
        for name, content in files.items():
            path = self.tree / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def tool(self, name):
        return needs(self, shutil.which(name), name)

    def setting(self, name):
        return needs(self, os.environ.get(name), name)

    def execute(self, *command, status=0, cwd=".", env=None, stdin=""):
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.tree / cwd,
            env={**os.environ, **(env or {})},
            input=stdin.encode(),
            capture_output=True,
            timeout=300,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        if status is not None:
            self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def graphlint(self, *arguments, **how):
        return self.execute(GRAPHLINT, *arguments, **how)

    def report(self, *arguments, **how):
        """The JSON of a check, whose exit status must agree with it."""
        done = self.graphlint("--format=json", *arguments, status=None, **how)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        report = json.loads(done.stdout)
        self.assertEqual(done.returncode, int(bool(report["findings"])), done.stderr)
        return report

    def found(self, *arguments, **how):
        return [(f["file"], f["line"], f["rule"]) for f in self.report(*arguments, **how)["findings"]]

    def files_with_findings(self, *arguments, **how):
        return [file for file, _, _ in self.found(*arguments, **how)]

    def refused(self, *arguments, saying, **how):
        """Exit status 2, with one line that holds each of `saying`."""
        done = self.graphlint(*arguments, status=2, **how)
        self.assertEqual((done.stdout, len(done.stderr.splitlines())), ("", 1), done.stderr)
        for words in saying:
            self.assertIn(words, done.stderr)
