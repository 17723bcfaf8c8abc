"""The cache and the precompiled headers never change an answer."""

import os
import shutil
import subprocess
import time
import unittest

from harness import GRAPHLINT, loader, model
from sized import SizedTest, sized, sizes_in


class CacheTest(SizedTest):
    def setUp(self):
        super().setUp()
        self.cache = self.tree.parent / "cache"
        self.options = ["--cache-dir", self.cache, "."]

    def three_sources(self):
        """Enough to share a precompiled header."""
        self.write({f"f{n}.cc": sized(10 + n, name=f"f{n}") for n in range(3)})

    def expect(self, sizes, *flags, **how):
        cached = self.report(*self.options, *flags, **how)
        self.assertEqual(cached, self.report("--no-cache", ".", *flags, **how))
        self.assertEqual(sizes_in(finding["message"] for finding in cached["findings"]), sizes)

    def test_only_what_changed_is_parsed_again(self):
        self.three_sources()
        self.assertEqual(self.counts(*self.options), (3, 0, 0))
        self.assertEqual(len(list(self.cache.glob("*.pch"))), 1)
        (self.tree / "f0.cc").touch()
        self.assertEqual(self.counts(*self.options), (0, 3, 0))
        self.write({"f1.cc": sized(20, name="f1")})
        self.assertEqual(self.counts(*self.options), (1, 2, 0))
        self.expect([10, 20, 12])

    def test_header_edited_with_its_size_and_time_kept(self):
        self.write({"a.cc": sized("kSize", '#include "size.h"'), "size.h": "const int kSize = 10;"})
        self.expect([10])
        before = (self.tree / "size.h").stat()
        self.write({"size.h": "const int kSize = 20;"})
        os.utime(self.tree / "size.h", ns=(before.st_atime_ns, before.st_mtime_ns))
        self.expect([20])

    def test_headers_that_were_looked_for_and_not_found(self):
        optional = '#if __has_include("extra.h")\n#include "extra.h"\n#else\n#define EXTRA 0\n#endif'
        self.write({"a.cc": sized("kSize + EXTRA", f"#include <sub/size.h>\n{optional}")})
        self.write({"late/sub/size.h": "const int kSize = 10;"})
        flags = ["--", "-Iearly", "-Ilate"]
        self.expect([10], *flags)
        self.write({"early/sub/size.h": "const int kSize = 20;"})
        self.expect([20], *flags)
        self.write({"extra.h": "#define EXTRA 1"})
        self.expect([21], *flags)

    def test_library_header_inside_a_precompiled_header(self):
        self.write({f"f{n}.cc": sized(f"SIZE + {n}", "#include <lib.h>", f"f{n}") for n in range(3)})
        flags = ["--", "-isystem", self.tree.parent / "lib"]
        for size in (10, 20):
            self.write({"../lib/lib.h": f"#pragma once\n#define SIZE {size}"})
            self.expect([size, size + 1, size + 2], *flags)
        self.assertEqual(len(list(self.cache.glob("*.pch"))), 2)

    def test_real_headers_are_precompiled_and_not_waited_for_while_typing(self):
        self.three_sources()
        include = f"{self.setting('TF_PREFIX')}/include"
        bundled = f"{include}/tensorflow/third_party"
        flags = [
            "--",
            *(f"-I{each}" for each in (include, bundled, f"{bundled}/xla", f"{bundled}/xla/third_party/tsl")),
        ]

        def lists_of_real_headers():
            entries = [path.read_bytes() for path in self.cache.glob("llvmcache-*") if not path.suffix]
            return sum(b"tensorflow/cc/framework/scope.h" in entry for entry in entries)

        typing = ["--cache-dir", self.cache, "--stdin-filename=f0.cc", "--stdin-will-change", *flags]
        self.assertEqual(self.sizes(*typing, stdin=sized(20, name="f0") + "int half_typed = "), [20])
        self.assertEqual(lists_of_real_headers(), 0)
        self.assertEqual(self.sizes("--real-headers", *self.options, *flags), [10, 11, 12])
        self.assertEqual(lists_of_real_headers(), 1)

    def test_header_that_breaks_earlier_code_is_not_moved_ahead_of_it(self):
        self.write({"../lib/lib.h": "#pragma once\n#define extent 0"})
        self.write({"early.h": "const int extent = 10;\nconst int kSize = extent;"})
        for n in range(3):
            self.write({f"f{n}.cc": '#include "early.h"\n#include <lib.h>\n' + sized(f"kSize + {n}", name=f"f{n}")})
        self.expect([10, 11, 12], "--", "-isystem", self.tree.parent / "lib")

    def test_macro_before_a_library_header_is_heeded(self):
        self.write({"../lib/lib.h": "#pragma once\n#ifndef SIZE\n#define SIZE 10\n#endif\nconst int kSize = SIZE;"})
        self.write({f"f{n}.cc": "#include <lib.h>\n" + sized(f"kSize + {n}", name=f"f{n}") for n in range(3)})
        self.write({"own.cc": "#define SIZE 50\n#include <lib.h>\n" + sized("kSize", name="own")})
        self.expect([10, 11, 12, 50], "--", "-isystem", self.tree.parent / "lib")

    def test_sources_that_lack_a_header_share_the_standard_library(self):
        # After the macro, no include would mean the same for certain at the top.
        for n in range(3):
            own = f'#pragma once\n#define SIZE 1{n}\n#include "net.pb.h"\nstruct Own {{ Generated field; }};'
            self.write({f"f{n}.h": own, f"f{n}.cc": f'#include "f{n}.h"\n' + sized("SIZE", name=f"f{n}")})
        self.write({"f0.h": "#include <stddef.h>\nstd::mutex unincluded;\n#define SIZE 10\n#include <absent/net.h>"})
        shared = self.graphlint("--dump-ir", *self.options).stdout
        self.assertEqual(len(list(self.cache.glob("*.pch"))), 1)
        alone = [self.graphlint("--dump-ir", "--no-cache", f"f{n}.cc").stdout for n in range(3)]
        self.assertEqual(shared, "".join(alone))
        self.expect([10, 11, 12])
        self.write({"net.pb.h": "struct Generated {};\n#undef SIZE\n#define SIZE 20"})
        self.expect([10, 20, 20])

    def test_source_that_compiles_keeps_the_order_of_its_includes(self):
        early = "#include <stddef.h>\n#include <sys/time.h>\n#ifdef _WIN32\n#include <windows.h>\n#endif\n"
        self.write({"a.cc": early + "enum { EDOM = 10, kSize = EDOM };\n" + sized("kSize", "std::mutex unincluded;")})
        self.assertEqual(self.sizes(), [10])

    def test_flags_and_include_path_variable(self):
        self.write({"a.cc": sized("WIDTH + kSize", "#include <outside.h>")})
        self.write({"../one/outside.h": "const int kSize = 100;", "../two/outside.h": "const int kSize = 200;"})
        for flag, folder, size in [("-DWIDTH=1", "one", 101), ("-DWIDTH=2", "one", 102), ("-DWIDTH=2", "two", 202)]:
            self.database({"file": "a.cc", "command": f"c++ {flag} a.cc"})
            self.expect([size], env={"CPATH": str(self.tree.parent / folder)})

    def test_flags_of_the_config(self):
        self.write({"a.cc": sized("WIDTH")})
        for size in (10, 20):
            self.write({".graphlint.yaml": f"flags: [-DWIDTH={size}]"})
            self.expect([size])

    def test_another_build_of_graphlint(self):
        self.write({"a.cc": sized(10)})
        self.counts(*self.options)
        other = shutil.copy(GRAPHLINT, self.tree.parent)
        self.assertIn("parsed 1, cached 0", self.execute(other, "--verbose", *self.options, status=1).stderr)

    def test_models_and_config_are_never_stale(self):
        self.write({"a.cc": loader(), "net.pbtxt": model()})
        self.assertEqual(self.found(*self.options), [])
        self.write({"net.pbtxt": model(result="z")})
        self.assertEqual([rule for _, _, rule in self.found(*self.options)], ["fetch-name"])
        self.write({".graphlint.yaml": "rules: {fetch-name: off}"})
        self.assertEqual(self.found(*self.options), [])

    def test_unsaved_buffer_leaves_no_trace(self):
        self.write({"a.cc": sized("kSize", '#include "size.h"'), "size.h": "const int kSize = 10;"})
        self.expect([10])
        unsaved = ["--cache-dir", self.cache, "--stdin-filename", "size.h"]
        self.assertEqual(self.sizes(*unsaved, stdin="const int kSize = 20;"), [20])
        self.assertEqual(self.counts(*self.options), (0, 1, 0))
        self.expect([10])

    def start(self):
        return subprocess.Popen(
            [GRAPHLINT, *self.options], cwd=self.tree, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )

    def test_two_runs_at_once(self):
        self.three_sources()
        first, second = (run.communicate() for run in [self.start(), self.start()])
        self.assertEqual(first, second)
        self.assertEqual(first[0].count(b"error:"), 3)
        self.expect([10, 11, 12])

    def test_run_killed_midway(self):
        self.three_sources()
        for files in (1, 4):
            with self.start() as run:
                while run.poll() is None and len(list(self.cache.glob("*"))) < files:
                    time.sleep(0.002)
                run.kill()
        self.expect([10, 11, 12])

    def test_damaged_entries(self):
        self.three_sources()
        self.counts(*self.options)
        for damage in (lambda data: data[: len(data) // 2], lambda data: data[:-20] + b"\1" + data[-19:]):
            for path in self.cache.iterdir():
                path.write_bytes(damage(path.read_bytes()))
            self.assertEqual(self.counts(*self.options), (3, 0, 0))
        for path in self.cache.glob("*.pch"):
            path.write_bytes(path.read_bytes().replace(b"MatMul", b"MatMux"))
        self.write({"f1.cc": sized(20, name="f1")})
        self.expect([10, 20, 12])

    def test_folder_that_cannot_be_written(self):
        self.three_sources()
        self.write({"../file": "", "../tmp/other": ""})
        scratch = self.tree.parent / "tmp"
        self.assertEqual(self.sizes("--cache-dir", "../file/cache", env={"TMPDIR": str(scratch)}), [10, 11, 12])
        self.assertEqual(os.listdir(scratch), ["other"])

    def test_read_only_folder_still_serves_its_entries(self):
        self.three_sources()
        self.counts(*self.options)
        entries = sorted(self.cache.iterdir())
        self.cache.chmod(0o555)
        self.addCleanup(self.cache.chmod, 0o755)
        self.write({"f1.cc": sized(20, name="f1")})
        # Root would write there all the same.
        user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
        done = self.execute(*user, GRAPHLINT, "--verbose", *self.options, status=1)
        self.assertIn("parsed 1, cached 2", done.stderr)
        self.assertEqual(sorted(self.cache.iterdir()), entries)
        self.assertEqual(done.stdout, self.graphlint("--no-cache", ".", status=1).stdout)

    def test_full_folder(self):
        self.three_sources()
        done = self.execute("sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", GRAPHLINT, *self.options, status=1)
        self.assertEqual(done.stdout.count("error:"), 3)
        self.expect([10, 11, 12])

    def test_prunes_its_own_files_to_the_limit(self):
        self.write({"../cache/notes.txt": "x" * (2 << 20)})
        self.write({f"f{n}.cc": sized(10 + n, name=f"f{n}") for n in range(3)})
        self.assertEqual(self.sizes("--cache-size=1", *self.options), [10, 11, 12])
        self.assertLessEqual(sum(path.stat().st_size for path in self.cache.glob("llvmcache-*")), 1 << 20)
        self.assertTrue((self.cache / "notes.txt").exists())
        self.expect([10, 11, 12])

    def test_prunes_what_was_not_used_for_a_month(self):
        self.write({"a.cc": sized(10)})
        for days in (29, 31):
            self.write({f"../cache/llvmcache-unused{days}": "x"})
            os.utime(self.cache / f"llvmcache-unused{days}", (time.time() - days * 24 * 3600,) * 2)
        self.counts(*self.options)
        self.assertEqual([path.name for path in self.cache.glob("*unused*")], ["llvmcache-unused29"])

    def test_default_folder(self):
        self.write({"a.cc": sized(10)})
        env = {"XDG_CACHE_HOME": str(self.cache)}
        self.counts("--no-cache", env=env)
        self.assertFalse(self.cache.exists())
        self.counts(env=env)
        self.assertTrue(os.listdir(self.cache / "graphlint"))


if __name__ == "__main__":
    unittest.main()
