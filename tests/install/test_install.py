"""What `cmake --install` and `cpack` give, used as an outsider would use it."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import installed
import support

OUTSIDE = support.ROOT / "tests/install/outside"
PARTS = (installed.BUILD / "generated/parts.h").read_text()
LOADED = dict(re.findall(r'PERRON_(\w+)_FILE "(.*)"', PARTS))


class Install(support.Case):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.environment = installed.install(cls.prefix)
        cls.library = next(cls.prefix.rglob("libperron.so"))
        cls.headers = sorted(path.name for path in cls.prefix.glob("include/perron/*.h"))

    def sh(self, script):
        return installed.shell(script, self.folder, self.environment)

    def check_own_solver(self, output):
        rows = [line.split() for line in output.splitlines()]
        self.assertEqual(
            [row[:2] for row in rows], [["halfway", "converged"], ["umfpack", "converged"]]
        )
        self.assertLess(max(float(row[2]) for row in rows), 1e-10)

    def test_a_project_finds_the_cmake_package(self):
        shutil.copytree(OUTSIDE, self.folder, dirs_exist_ok=True)
        self.sh("cmake -B build && cmake --build build")
        self.check_own_solver(self.sh("env -u LD_LIBRARY_PATH build/own_solver"))

    def test_a_project_builds_with_pkg_config(self):
        shutil.copy(OUTSIDE / "own_solver.c", self.folder)
        self.check_own_solver(
            self.sh("cc own_solver.c $(pkg-config --cflags --libs perron) && ./a.out")
        )

    def test_each_header_stands_alone_in_c_and_cxx(self):
        self.assertIn("perron.h", self.headers)
        for header in self.headers:
            self.write(f"{header}.c", f"#include <perron/{header}>\n")
        flags = "-fsyntax-only -Wall -Wextra -pedantic -Werror $(pkg-config --cflags perron)"
        for compiler in ("cc -std=c17", "c++ -xc++ -std=c++11", "clang++ -xc++ -std=c++20"):
            with self.subTest(compiler):
                if not shutil.which(compiler.split()[0]):
                    self.skipTest("it is not installed")
                self.sh(f"{compiler} {flags} *.c")

    def test_the_library_exports_what_the_headers_declare_and_no_more(self):
        self.write("all.c", "".join(f"#include <perron/{name}>\n" for name in self.headers))
        code = self.sh("cc -E -P $(pkg-config --cflags perron) all.c")
        code = re.sub(r"\b(typedef|static inline)\b[^;{]*", "", code)
        while "{" in code:
            code = re.sub(r"\{[^{}]*\}", "", code)
        declared = set(re.findall(r"\b(perron_\w+)(?:\(|\[\])", code))
        symbols = self.sh(f"nm -D --defined-only -j {shlex.quote(str(self.library))}")
        self.assertEqual(set(symbols.split()), declared)

        # C++ finds them all under their C names.
        uses = "".join(f"    (const void *)&{name},\n" for name in declared)
        self.write(
            "all.cc", f'#include "all.c"\nconst void *all[] = {{\n{uses}}};\nint main() {{}}\n'
        )
        self.sh("c++ all.cc $(pkg-config --cflags --libs perron)")

    def test_the_library_has_a_soname_and_nothing_heavy_is_linked(self):
        major, minor = re.findall(r"\d+", self.sh("perron --version"))[:2]
        facts = self.sh(
            shlex.join(["objdump", "-p", str(self.library), f"{self.prefix}/bin/perron"])
        )
        self.assertEqual(re.findall(r"SONAME +(\S+)", facts), [f"libperron.so.{major}.{minor}"])
        needed = set(re.findall(r"NEEDED +(\S+)", facts))
        self.assertIn("libc.so.6", needed)
        self.assertFalse(needed & {Path(file).name for file in LOADED.values()})

    def test_a_library_that_has_moved_is_found_by_its_soname(self):
        program = Path(support.PERRON).read_bytes()
        file = LOADED["UMFPACK"].encode()
        self.assertIn(file, program)
        self.write("moved", program.replace(file, b"/_" + file[2:])).chmod(0o755)
        self.write("gone", program.replace(file, file[:-1] + b"_")).chmod(0o755)
        line = "rank example:six-node --solver umfpack"
        self.assertIn("umfpack: converged", self.sh(f"./moved {line}"))
        self.assertIn("needs the package libsuitesparse-dev", self.sh(f"! ./gone {line}"))

    def commands(self):
        return re.findall(r"^  (\w+) ", self.sh("perron -h").split("Commands:")[1], re.MULTILINE)

    def options(self, command):
        return re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.sh(f"perron {command} -h"), re.MULTILINE)

    def test_the_man_page_has_every_option(self):
        page = shlex.quote(str(self.prefix / "share/man/man1/perron.1"))
        groff = f"groff -k -man -ww -Tascii -P-cbou -rLL=200n {page}"
        text = self.sh(f"{groff} 2>warnings")
        self.assertNotRegex((self.folder / "warnings").read_text(), "macro|escape|register")
        sections = dict(re.findall(r"^perron (\w+)\n((?:(?: .*)?\n)*)", text, re.MULTILINE))
        self.assertEqual(list(sections), self.commands())
        for command, section in sections.items():
            listed = re.findall(r"^ {7}(?:-\w, )?(--[\w-]+)", section, re.MULTILINE)
            self.assertLessEqual(set(self.options(command)), set(listed))

    def complete(self, line):
        """What bash would put in place of the last word, which it ends at ':' and '=' too."""
        script = self.prefix / "share/bash-completion/completions/perron"
        word = re.split("[ :=]", line)[-1]
        return self.sh(
            f"source {shlex.quote(str(script))}; set +e\n"
            f"COMP_LINE='{line}' COMP_POINT={len(line)}\n"
            f"_perron perron '{word}'; echo \"${{COMPREPLY[@]}}\""
        ).split()

    def test_completion(self):
        self.assertEqual(self.complete("perron "), [*self.commands(), "--help", "--version"])
        for command in self.commands():
            self.assertEqual(
                self.complete(f"perron {command} --"), ["--help", *self.options(command)]
            )
        for line, expected in {
            "ra": "rank",
            "help ra": "rank",
            "rank g --self-loops ": "keep drop",
            "rank g --self-loops=d": "drop",
            "rank g --weights ": "ignore",
            "rank g --solver ar": "arnoldi arpack",
            "compare --solvers power,gm": "power,gmres",
            "rank example:six": "six-node",
            "rank -o ": "",
            "rank web.t": "",
        }.items():
            with self.subTest(line):
                self.assertEqual(self.complete(f"perron {line}"), expected.split())


class Deb(support.Case):
    def test_the_main_job_runs_from_the_deb_without_the_checkout(self):
        if not shutil.which("dpkg-shlibdeps") or not LOADED["UMFPACK"].startswith("/usr/lib/"):
            self.skipTest("this build does not use Debian's libraries, or dpkg-dev is missing")
        config = shlex.quote(str(installed.BUILD / "CPackConfig.cmake"))
        self.sh(f'cpack --config {config} -B "$PWD" && dpkg-deb --extract *.deb root')

        depends = re.findall(r"(?:^|, )([^\s,]+)", self.sh("dpkg-deb --field *.deb Depends"))
        self.assertLessEqual({"libc6", "gnuplot-nox"}, set(depends))
        files = self.sh(f"dpkg-query --listfiles {' '.join(depends)} || true").splitlines()
        for file in LOADED.values():
            self.assertIn(Path(file).name, {Path(each).name for each in files})

        for path in (self.folder / "root").rglob("*"):
            if path.is_file() and "doc" not in path.parts:
                self.assertNotIn(os.fsencode(f"{support.ROOT}/"), path.read_bytes(), path)

        job = "root/usr/bin/perron compare example:six-node --report report"
        self.assertRegex(self.sh(self.without_checkout(job)), r"\numfpack +converged")
        self.assertIn("<svg", next(self.folder.glob("report/*.svg")).read_text())

    def sh(self, script):
        return installed.shell(script, self.folder)

    def without_checkout(self, job):
        """The job, with an empty folder mounted over the checkout where the system allows that."""
        hide = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs none "$0" && eval "$1"', support.ROOT]
        if subprocess.run([*hide, "true"], capture_output=True, check=False).returncode == 0:
            return shlex.join([*map(str, hide), job])
        with self.subTest("with the checkout hidden"):
            self.skipTest("there are no user namespaces here")
        return job


if __name__ == "__main__":
    support.main()
