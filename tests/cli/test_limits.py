"""Past each kind of limit in docs/limits.md, the command says so, in bounded time and memory."""

import os
import unittest

from harness import BAD_MATMUL, FAULTY, GRAPHLINT, PROLOGUE, SANITIZED, CommandTest, program

# Clang's libraries and our threads' stacks take half of this. AddressSanitizer reserves terabytes.
ADDRESS_SPACE_KB = "unlimited" if SANITIZED else "2000000"
# Not a timing: without its limit, each input would take hours or all memory.
PATIENCE_SECONDS = "200"
DEEP = 100_000


class LimitTest(CommandTest):
    def bounded(self, *arguments, status):
        limited = f'ulimit -v {ADDRESS_SPACE_KB} && exec timeout {PATIENCE_SECONDS} "$@"'
        return self.execute("sh", "-c", limited, "sh", GRAPHLINT, "--verbose", *arguments, status=status)

    def fails_on(self, name, cause, *arguments):
        done = self.bounded(*(arguments or [name]), status=2)
        self.assertRegex(done.stderr, f"graphlint: error: .*{name}.*{cause}")
        return done

    def loses_only(self, name, cause):
        self.write({"good.cc": FAULTY})
        self.assertIn("good.cc:", self.fails_on(name, cause, ".").stdout)


class Size(LimitTest):
    def write_huge(self, name):
        self.write({name: ""})
        os.truncate(self.tree / name, 1 << 32)

    def test_source(self):
        self.write_huge("bad.cc")
        self.loses_only("bad.cc", "larger than the limit of 64 MiB")

    def test_header(self):
        self.write_huge("table.h")
        self.write({"bad.cc": f'#include "table.h"\n{FAULTY}'})
        self.loses_only("bad.cc", "includes .*table.h, which is larger than the limit of 64 MiB")

    def test_database_config_and_baseline(self):
        self.write({"a.cc": FAULTY})
        for name, limit, options in [
            ("compile_commands.json", "1024 MiB", []),
            (".graphlint.yaml", "64 MB", []),
            ("known.json", "64 MB", ["--baseline=known.json"]),
        ]:
            self.write_huge(name)
            self.fails_on(name, f"limit of {limit}", ".", *options)
            (self.tree / name).unlink()

    @unittest.skipIf(ADDRESS_SPACE_KB == "unlimited", "it needs the cap on memory")
    def test_small_source_that_takes_all_memory(self):
        doubling = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
        self.write({"bad.cc": f'{PROLOGUE}#define M0 "{"x" * 1000}",\n{doubling}const char* table[] = {{M40}};'})
        self.loses_only("bad.cc", "the parser ran out of memory")


class Nesting(LimitTest):
    def test_brackets(self):
        self.write({"bad.cc": program(f"int n = {'(' * DEEP}1{')' * DEEP};")})
        self.loses_only("bad.cc", r"nests brackets deeper than the limit of \d+")

    def test_long_expression_hides_nothing_after_it(self):
        self.write({"a.cc": program(f"int k = 1, n = k{' + k' * DEEP};\n{BAD_MATMUL}")})
        self.assertIn("[op-shape]", self.bounded(status=1).stdout)

    def test_model_and_database(self):
        self.write({"net.pbtxt": 'node { name: "x" op: "NoOp" ' + 'attr { key: "a" value { func { ' * DEEP})
        self.fails_on("net.pbtxt", "limit of 100")
        self.write({"a.cc": FAULTY, "compile_commands.json": "[" * DEEP})
        self.fails_on("compile_commands.json", "nested deeper than the limit of 100", "a.cc")


class Nodes(LimitTest):
    def test_model(self):
        count = 1_000_001
        onnx_nodes = b"\x0a\x0c\x0a\x01x\x12\x01y\x22\x04Relu" * count
        length = bytes(len(onnx_nodes) >> shift & 127 | (128 if shift < 21 else 0) for shift in (0, 7, 14, 21))
        for name, content in {
            "net.pb": b"\x0a\x09\x0a\x01x\x12\x04NoOp" * count,
            "net.pbtxt": 'node { name: "x" op: "NoOp" }\n' * count,
            "net.onnx": b"\x08\x08\x3a" + length + onnx_nodes,
        }.items():
            self.write({name: content})
            self.fails_on(name, "more nodes than the limit of 1000000")

    def test_program(self):
        loop = "Output x = ops::Placeholder(root, DT_FLOAT);\nwhile (true) x = ops::Split(root, 0, x, 16000)[0];"
        self.write({"a.cc": program(f"{BAD_MATMUL}\n{loop}\nops::Neg(root, x);")})
        self.assertIn("more nodes and outputs than the limit of 200000", self.bounded(status=1).stderr)

    def test_runs_of_a_growing_graph(self):
        grow = """void grow(Scope& s, ClientSession& session, std::vector<Tensor>* out, int n) {
              session.Run({ops::Const(s, 1.f)}, out);
              if (n) grow(s, session, out, n - 1), grow(s, session, out, n - 1);
            }\n"""
        body = "ClientSession session(root);\ngrow(root, session, &out, 11);\nsession.Run({ops::Const(root, 1)}, &out);"
        self.write({"a.cc": PROLOGUE + grow + program(f"{body}\n{BAD_MATMUL}")})
        self.assertIn("used up the limit of 2000000 inferred nodes", self.bounded(status=1).stderr)


class Steps(LimitTest):
    def test_calls_that_double(self):
        walk = "void walk(Scope& s, int n) { if (n < 0) ops::Const(s, 1); if (n) walk(s, n - 1), walk(s, n - 1); }\n"
        self.write({"a.cc": PROLOGUE + walk + program(f"{BAD_MATMUL}\nwalk(root, 60);\nops::Neg(root, 1.f);")})
        self.assertIn("'main' takes more steps to follow than the limit", self.bounded(status=1).stderr)


if __name__ == "__main__":
    unittest.main()
