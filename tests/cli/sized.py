"""A program whose one fault depends on an integer expression, so that its finding shows the value."""

import json
import re

from harness import CommandTest

INCLUDES = '#include "tensorflow/cc/ops/math_ops.h"\n#include "tensorflow/cc/ops/array_ops.h"\n'
RIGHT = 3


def sized(size, above="", name="main"):
    """It is faulty unless `size` is 3."""
    return f"""\
{INCLUDES}{above}
int {name}() {{
  using namespace tensorflow;
  Scope root = Scope::NewRootScope();
  auto x = ops::Placeholder(root, DT_FLOAT, ops::Placeholder::Shape({{1, {RIGHT}}}));
  auto w = ops::Placeholder(root, DT_FLOAT, ops::Placeholder::Shape({{{size}, 1}}));
  auto y = ops::MatMul(root, x, w);
  return 0;
}}
"""


def sizes_in(messages):
    """The wrong size that each message names. The tests use sizes from 10 up."""
    return [int(re.search(r"\b\d\d+\b", message)[0]) for message in messages]


class SizedTest(CommandTest):
    def sizes(self, *arguments, **how):
        return sizes_in(finding["message"] for finding in self.report(*arguments, **how)["findings"])

    def counts(self, *arguments, **how):
        """How many sources were parsed, taken from the cache, and skipped."""
        done = self.graphlint("--verbose", *arguments, status=None, **how)
        return tuple(map(int, re.search(r"parsed (\d+), cached (\d+), skipped (\d+)", done.stderr).groups()))

    def database(self, *entries, path="compile_commands.json"):
        self.write({path: json.dumps([{"directory": str(self.tree), **entry} for entry in entries])})
