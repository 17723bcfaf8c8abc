"""Programs that compile against the real libraries compile against the built-in declarations."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
import caselib

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
HEADERS = Path(os.environ["BUILTIN_HEADERS"])
BUILTIN = ["-fsyntax-only", "-isystem", str(HEADERS)]
LEAN = [*BUILTIN, "-DGRAPHLINT_LEAN"]


def errors(source, flags, folder=HERE):
    command = caselib.compile_command(str(source), flags)
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stderr


def errors_including(paths, suffix, flags):
    with tempfile.NamedTemporaryFile("w", suffix=suffix) as source:
        source.write("".join(f"#include <{path.relative_to(HEADERS)}>\n" for path in sorted(paths)))
        source.flush()
        return errors(source.name, flags)


class BuiltinTest(unittest.TestCase):
    maxDiff = None

    def test_all_headers_compile_together(self):
        paths = [path for path in HEADERS.rglob("*") if path.is_file()]
        self.assertGreater(len(paths), 200)
        for flags in ([*LEAN, "-std=c++11"], [*LEAN, "-std=c++20"], BUILTIN):
            self.assertEqual(errors_including(paths, ".cc", flags), "", flags)

    def test_the_c_headers_are_c(self):
        paths = [HEADERS / "tensorflow/c/eager/c_api.h", HEADERS / "onnxruntime_c_api.h"]
        self.assertEqual(errors_including(paths, ".c", BUILTIN), "")

    def test_every_case_compiles(self):
        cases = caselib.load_cases([str(ROOT / "fixtures/cases")])
        with tempfile.NamedTemporaryFile(suffix=".pch") as standard:
            # Each of our C++ headers starts with this one, which takes most of the time.
            header = HEADERS / "graphlint/standard_library.h"
            self.assertEqual(errors(header, ["-xc++-header", "-o", standard.name]), "")
            for case in cases:
                for source in case.sources:
                    quick = [] if source.endswith(".c") else ["-include-pch", standard.name]
                    self.assertEqual(errors(source, BUILTIN + quick, case.folder), "", case.name)

    def test_the_spellings_of_tensorflow_1_compile(self):
        self.assertEqual(errors("tensorflow_1.cc", BUILTIN), "")

    def test_the_tour_compiles(self):
        self.assertEqual(errors("tour.cc", BUILTIN), "")

    @unittest.skipUnless(os.environ.get("TF_PREFIX"), "TF_PREFIX is not set")
    def test_the_tour_is_true_of_real_tensorflow(self):
        real = caselib.prefix_include_flags(Path(os.environ["TF_PREFIX"]))
        self.assertEqual(errors("tour.cc", ["-fsyntax-only", *real]), "")


if __name__ == "__main__":
    unittest.main()
