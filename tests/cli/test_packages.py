"""The ways in: cmake --install, the .deb, find_package, pre-commit and the GitHub action."""

import os
import re
import shutil
import textwrap
import unittest

from harness import CLEAN, FAULTY, GRAPHLINT, ROOT, SANITIZED, CommandTest

BUILD = GRAPHLINT.parents[1]
ON_PATH = {"PATH": f"{GRAPHLINT.parent}:{os.environ['PATH']}"}

CONSUMER = """\
cmake_minimum_required(VERSION 3.20)
project(consumer CXX)
find_package(graphlint 0.1 REQUIRED)
add_executable(app main.cc)
target_compile_definitions(app PRIVATE ${VARIANT})
graphlint_add_check(app OPTIONS --format=github)
"""


class Packages(CommandTest):
    def test_install_and_find_package(self):
        self.execute("cmake", "--install", BUILD, "--prefix", self.tree / "first")
        prefix = (self.tree / "first").rename(self.tree / "moved")
        self.assertIn(".TH GRAPHLINT", (prefix / "share/man/man1/graphlint.1").read_text())
        self.assertIn("complete ", (prefix / "share/bash-completion/completions/graphlint").read_text())

        self.write({"app/CMakeLists.txt": CONSUMER, "app/main.cc": f"#ifdef WRONG\n{FAULTY}#else\n{CLEAN}#endif\n"})
        configure = ["cmake", "-S", "app", "-B", "out", "-GNinja", "-DCMAKE_CXX_COMPILER=clang++-22"]
        for variant, status in ("RIGHT", 0), ("WRONG", 1):
            self.execute(*configure, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DVARIANT={variant}")
            done = self.execute("cmake", "--build", "out", "--target", "app_graphlint", status=status)
        self.assertIn("::error file=main.cc,", done.stdout)

    def test_deb(self):
        self.tool("dpkg-shlibdeps")
        self.execute("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.tree)
        (deb,) = self.tree.glob("graphlint_*.deb")
        depends = self.execute("dpkg-deb", "--field", deb, "Depends").stdout
        for package in "libclang-cpp22", "libclang-common-22-dev", "libllvm22", "libprotobuf", "libleveldb":
            self.assertIn(package, depends)
        self.assertNotIn("llvm-22-dev", depends)
        self.execute("dpkg-deb", "--extract", deb, "root")
        installed = self.tree / "root/usr/bin/graphlint"
        # A sanitizer keeps the path of each source for its reports, and some sources are generated.
        self.assertTrue(SANITIZED or bytes(BUILD) not in installed.read_bytes(), "it names the build folder")
        self.write({"main.cc": FAULTY})
        self.assertIn("[op-shape]", self.execute(installed, "main.cc", status=1).stdout)

    def repository(self, folder, copied=()):
        for name in copied:
            (self.tree / folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.tree / folder / name)
        git = [self.tool("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]:
            self.execute(*git, *command, cwd=folder)

    def test_pre_commit(self):
        self.repository("hook", [".pre-commit-hooks.yaml", "scripts/run-installed"])
        self.write(
            {
                "app/main.cc": FAULTY,
                "app/old/main.cc": FAULTY,
                "app/labels.pbtxt": "item {}",
                "app/.graphlint.yaml": "exclude: [old]",
            }
        )
        self.repository("app")
        done = self.execute(self.tool("pre-commit"), "try-repo", "../hook", "-a", cwd="app", env=ON_PATH, status=1)
        self.assertIn("1 error in 1 file", done.stdout)

    def test_the_action_s_step(self):
        self.write({"my src/main.cc": FAULTY, "other/main.cc": FAULTY})
        step = textwrap.dedent((ROOT / "action.yml").read_text().split("run: |\n")[1])
        inputs = {"PATHS": "my src\n", "FORMAT": "github", "OUTPUT": "-", "ARGS": "--checks op-shape=warning"}
        env = {**ON_PATH, "GITHUB_ACTION_PATH": str(ROOT), **{f"GRAPHLINT_{k}": v for k, v in inputs.items()}}
        (line,) = self.execute("bash", "-eo", "pipefail", "-c", step, env=env, status=1).stdout.splitlines()
        self.assertRegex(line, "^::warning file=my src/main.cc,")

    def test_the_documented_workflow_passes_actionlint(self):
        (workflow,) = re.findall(r"```yaml\n(name:.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
        # As a local action, so that its inputs are checked against action.yml.
        self.write({".github/workflows/check.yml": re.sub(r"uses: OWNER/graphlint@\S+", "uses: ./", workflow)})
        self.repository(".", ["action.yml"])
        self.execute(self.setting("ACTIONLINT"))


if __name__ == "__main__":
    unittest.main()
