"""A build without any optional part. It is unoptimised, to be quick, and by clang where there is
one, since the other builds are by gcc."""

import re
import shlex
import shutil
import tempfile

import installed
import support

PARTS = (support.ROOT / "cmake/Parts.cmake").read_text()
OPTIONAL = re.findall(r"(?m)^perron_library\((\w+) (?!.*REQUIRED)", PARTS)


def configure(folder, without, check=True):
    options = [f"-D{name}_LIBRARY=OFF" for name in without]
    options += ["-DCMAKE_BUILD_TYPE=None", "-DPERRON_WERROR=ON"]
    options += ["-DCMAKE_C_COMPILER=clang"] if shutil.which("clang") else []
    return installed.shell(shlex.join(["cmake", str(support.ROOT), *options]), folder, check=check)


class SmallBuild(support.Case):
    @classmethod
    def setUpClass(cls):
        build = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.configured = configure(build, OPTIONAL)
        installed.shell(
            'cmake --build . --parallel "$(nproc)" --target perron perron_shared', build
        )
        support.PERRON = f"{build}/perron"

    def test_cmake_lists_what_it_leaves_out(self):
        self.assertIn("-- Leaving out MATLAB files: install libmatio-dev\n", self.configured)
        self.assertRegex(self.configured, "-- Leaving out crawling.*libsqlite3-dev.*nettle-dev")

    def test_cmake_names_every_package_that_it_cannot_do_without(self):
        output = configure(self.folder, ["LAPACKE", "UMFPACK", "CHOLMOD"], check=False)
        self.assertRegex(output, r"CMake Error(?s:.*)liblapacke-dev\s+libsuitesparse-dev\.")

    def test_scripts_run_installs_every_package(self):
        installs = re.split(r"[\s()]+", (support.ROOT / "scripts/setup.sh").read_text())
        self.assertLessEqual(set(re.findall(r" PACKAGE ([^\s)]+)", PARTS)), set(installs))

    def test_the_comparison_runs_and_says_what_it_lacks(self):
        rows = {row["solver"]: row for row in self.csv("compare", "example:six-node")}
        self.assertIn("install libarpack2-dev", rows.pop("arpack")["note"])
        self.assertIn("install libflint-dev", rows.pop("exact")["note"])
        del rows["cholmod"]  # the links are not symmetric
        self.assertEqual({row["status"] for row in rows.values()}, {"converged"})
        self.assertGreater(len(rows), 10)

    def test_the_report_does_without_the_eigenvalues_of_a_large_graph(self):
        self.write("tree.txt", "".join(f"{k} {k // 2}\n" for k in range(3000)))
        self.perron("compare", "tree.txt", "--solvers", "power", "--repeats", 1, "--report", "out")
        self.assertIn("install libarpack2-dev", (self.folder / "out/index.html").read_text())

    def test_each_missing_part_names_its_package(self):
        self.write("a.graphml", "<graphml/>")
        self.write("a.mat", "MATLAB 5.0 MAT-file")
        self.write("a.db", b"SQLite format 3".ljust(68, b"\0") + b"Pern")
        for line, package in {
            "rank a.graphml": "libxml2-dev",
            "rank a.mat": "libmatio-dev",
            "rank a.db": "libsqlite3-dev",
            "rank example:eight-pages": "nettle-dev",
            "rank example:six-node --solver exact": "libflint-dev",
            "explain example:six-node --exact": "libflint-dev",
            "search a.db word": "libsqlite3-dev",
            "help crawl": "libcurl4-openssl-dev",
        }.items():
            with self.subTest(line):
                self.refused(*line.split(), saying=package)

    def test_the_playground_does_without_the_text_pages(self):
        result = self.perron("view", status=None)
        if "no playground" in result.stderr:
            self.skipTest("this build has no playground")
        self.assertIn('"title":"campus"', result.stdout, result.stderr)
        self.assertNotIn('"title":"eight-pages"', result.stdout)

    def test_the_lists_still_work(self):
        self.assertRegex(
            self.perron("examples").stdout, r"six-node +6 (?s:.*)eight-pages .*install"
        )
        self.assertRegex(self.perron("--help").stdout, r"explain +this build leaves out")


if __name__ == "__main__":
    support.main()
