"""The scripts, in a copy of the project where the package managers and CMake are stand-ins."""

import os
import shutil
import subprocess

import support

REAL = ["bash", "env", "dirname", "readlink", "mkdir", "flock", "sed", "tr", "grep", "rm", "cat"]
LOGGED = 'echo "${0##*/} $*" >>"$LOG"; echo chatter; cat >/dev/null'


class Scripts(support.Case):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "my project"
        for folder in ("scripts", ".ci"):
            shutil.copytree(support.ROOT / folder, self.project / folder)
        self.log = self.write("log", "")
        self.program("my project/build/perron", 'echo "$PWD"; printf "[%s]" "$@"; cat; exit 3')
        for name in ("apt-get", "cmake"):
            self.program(f"bin/{name}", LOGGED)
        for name in REAL:
            (self.folder / "bin" / name).symlink_to(shutil.which(name))
        self.program("bin/id", "echo 0")
        self.program("bin/nproc", "echo 1")
        self.lacking()

    def program(self, name, body):
        self.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)

    def lacking(self, *packages):
        """Makes every word of the scripts an installed package, but for these."""
        text = "".join(path.read_text() for path in (self.project / "scripts").iterdir())
        words = set(text.replace("(", " ").replace(")", " ").split())
        states = (f"{'config-files' if w in packages else 'installed'} {w}  \n" for w in words)
        self.program("bin/dpkg-query", f"cat '{self.write('states', ''.join(states))}'")

    def script(self, name, *arguments, status):
        result = subprocess.run(
            [self.project / name, *arguments],
            cwd=self.folder,
            env={"PATH": str(self.folder / "bin"), "LOG": str(self.log)},
            input="piped",
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def installed(self):
        lines = self.log.read_text().splitlines()
        return [
            line.split("recommends ")[1]
            for line in lines
            if line.startswith("apt-get ") and " install " in line
        ]

    def test_run_leaves_streams_folder_and_status_to_perron(self):
        self.lacking("libmatio-dev", "nettle-dev", "libcmocka-dev")
        result = self.script("scripts/run", "rank", "two words", status=3)
        self.assertEqual(result.stdout, f"{os.path.realpath(self.folder)}\n[rank][two words]piped")
        self.assertEqual(self.installed(), ["libmatio-dev nettle-dev"])

    def test_run_is_quiet_when_nothing_is_needed(self):
        home = f"CMAKE_HOME_DIRECTORY:INTERNAL={os.path.realpath(self.project)}\n"
        self.write("my project/build/CMakeCache.txt", home)
        self.assertEqual(self.script("scripts/run", "solvers", status=3).stderr, "")
        self.assertNotIn("apt-get", self.log.read_text())

    def test_run_compares_by_default(self):
        output = self.script("scripts/run", status=3).stdout
        self.assertRegex(output, r"\[compare\].*\[--report\]\[/.*/my project/build/report\]")

    def test_a_failed_build_is_shown_and_nothing_runs(self):
        self.program("bin/cmake", "echo broken; exit 1")
        result = self.script("scripts/run", "solvers", status=1)
        self.assertEqual(result.stdout, "")
        self.assertIn("broken", result.stderr)

    def test_a_user_needs_sudo(self):
        self.lacking("cmake")
        self.program("bin/id", "echo 1000")
        self.assertIn(
            "As root, run: apt-get install cmake", self.script("scripts/run", status=1).stderr
        )
        self.program("bin/sudo", 'echo sudo >>"$LOG"; exec "$@"')
        self.script("scripts/run", status=3)
        self.assertRegex(self.log.read_text(), r"sudo\napt-get .* install .* cmake\n")

    def test_a_missing_linter_is_named_and_fails_only_when_strict(self):
        self.lacking("libcmocka-dev")
        self.assertIn("NOT RUN", self.script("scripts/test", "ruff", status=0).stdout)
        self.assertEqual(self.installed(), ["libcmocka-dev"])
        self.script("scripts/test", "--strict", "ruff", status=1)

    def test_a_failed_step_fails_the_run_and_the_rest_go_on(self):
        self.program("bin/ruff", "exit 1")
        self.program("bin/ctest", "exit 0")
        summary = self.script("scripts/test", "ruff", "release", status=1).stdout
        self.assertRegex(summary, r"ruff .* FAILED\nrelease .* passed\n")
        self.program("bin/ctest", "exit 8")
        self.script("scripts/test", "sanitize", status=1)

    def test_ci_does_not_skip_a_linter(self):
        self.program("bin/ctest", "exit 0")
        self.assertNotIn("FAILED", self.script("scripts/test", status=0).stdout)
        self.script(".ci/run", status=1)


if __name__ == "__main__":
    support.main()
