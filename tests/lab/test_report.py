"""perron compare --report."""

import csv
import itertools
import os
import re
import resource
import signal
import subprocess
import time
from xml.etree import ElementTree

import support

FIGURES = [
    "error-passes",
    "error-seconds",
    "settling",
    "alpha",
    "top",
    "leaders",
    "sparsity",
    "in-degree",
    "eigenvalues",
    "condition",
]
QUICK = ["--solvers", "power", "--repeats", 1, "--max-seconds", 5, "--report", "out"]


class Report(support.Case):
    def rows(self, name):
        with open(self.folder / "out" / f"{name}.csv", newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def column(self, name, key):
        return [float(row[key]) for row in self.rows(name)]

    def read(self, name):
        return (self.folder / "out" / name).read_text(encoding="utf-8")

    def contents(self):
        return {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}

    def drawn_text(self, name):
        """All the text of an SVG figure, which must be well formed."""
        return "".join(ElementTree.fromstring(self.read(f"{name}.svg")).itertext())

    def test_campus_has_every_file_and_the_right_numbers(self):
        result = self.perron("compare", "example:campus", *QUICK, "--solvers", "auto,umfpack")
        self.assertIn("out/index.html", result.stderr)
        files = self.contents()
        stems = ["size", *(f"campus-{figure}" for figure in FIGURES)]
        linked = {f"{stem}.{ending}" for stem in stems for ending in ("svg", "png", "csv", "gp")}
        linked |= {"results.csv", "table.tex", "table.md"}
        page = self.read("index.html")
        self.assertEqual(set(re.findall(r'(?:href|src)="([^#"]+)"', page)), linked)
        self.assertEqual(files.keys() - linked, {"index.html", "provenance.txt", ".perron-report"})
        for stem in stems:
            self.assertTrue(files[f"{stem}.png"].startswith(b"\x89PNG"), stem)
            self.assertRegex(self.drawn_text(stem), "passes|seconds|PageRank|rank|row|real|κ")
        self.assertIn("synthetic", page)
        self.assertRegex(self.read("provenance.txt"), r"command: .* compare example:campus ")
        self.assertRegex(self.read("provenance.txt"), r"BLAS kernel: \w")
        self.assertRegex(
            self.read("table.tex"), r"power & converged & \$\d\.\d\\times10\^\{-11\}\$"
        )
        self.assertIn("| power | converged | ", self.read("table.md"))

        # Closed groups hold the second eigenvalue at α, which bounds the rate of power iteration.
        [second] = [row for row in self.rows("campus-eigenvalues") if row["role"] == "second"]
        self.assertAlmostEqual(float(second["real"]), 0.85, places=9)
        curves = self.rows("campus-error-passes")
        self.assertTrue(0.8 < float(curves[0]["rate"]) <= 0.85, curves[0])
        self.assertGreater(sum(row["solver"] == "auto" for row in curves), 3)
        self.assertNotIn("umfpack", {row["solver"] for row in curves})
        ends = {row["solver"]: row for row in self.rows("campus-error-seconds")}
        for run in self.rows("results"):
            for key in ("seconds", "error"):
                self.assertAlmostEqual(float(ends[run["solver"]][key]) / float(run[key]), 1)
        self.assertEqual(sum(self.column("campus-in-degree", "nodes")), 500)

    def test_numbers_that_can_be_worked_by_hand(self):
        self.perron("compare", "example:dangling", *QUICK, "--alpha", 0.5)
        cells = [(row["column"], row["row"]) for row in self.rows("dangling-sparsity")]
        self.assertEqual(cells, [("1", "2"), ("2", "3")])
        # A → B → C: the inverse of I − αP has the column sum 1 + α + α².
        for row in self.rows("dangling-condition"):
            alpha = float(row["alpha"])
            self.assertAlmostEqual(float(row["of_P"]), (1 + alpha) * (1 + alpha + alpha**2))
            self.assertAlmostEqual(float(row["of_S"]), (1 + alpha) / (1 - alpha))
        # S has the eigenvalues 1 and (−1 ± i√2) ÷ 3.
        for got, wanted in zip(
            sorted(self.column("dangling-eigenvalues", "modulus")),
            [12**-0.5, 12**-0.5, 1],
            strict=True,
        ):
            self.assertAlmostEqual(got, wanted)
        # The first step leaves B and C tied, and the second parts them.
        self.assertEqual(self.column("dangling-settling", "iteration"), [2])
        self.assertEqual([row["node"] for row in self.rows("dangling-top")], ["C", "B", "A"])

    def test_a_larger_graph_with_a_long_run(self):
        links = "".join(f"n{k} n{k + 1}\nn{k} n{k // 2}\n" for k in range(700))
        graph = self.write("big.txt", links + "n700 a\na b\nb a\nn1 c\nc c\n")
        self.perron("compare", graph, *QUICK, "--alpha", 0.99)
        self.assertEqual(sum(self.column("big-sparsity", "links")), 1405)
        [second] = [row for row in self.rows("big-eigenvalues") if row["role"] == "second"]
        self.assertAlmostEqual(float(second["real"]), 0.99, places=4)
        *thinned, last = self.column("big-error-passes", "iteration")
        self.assertEqual([last], self.column("results", "iterations"))
        self.assertGreater(thinned[1], 1)
        self.assertEqual(thinned, [k * thinned[1] for k in range(len(thinned))])

    def test_several_alphas_are_tabled_side_by_side_and_drawn(self):
        graph = self.write("private/pair.txt", "a b\nb a\n")
        start = self.write("start.txt", "a 1\n")
        options = ["--alpha", "0.75,0.25,0.5", "--start", start, "--tol", 1e-3, "--stop", "step"]
        self.perron("compare", graph, *QUICK, *options)
        # Step k has the length αᵏ⁻¹(1 + α).
        row = r"power & 27 \([\d.]+\) & 7 \([\d.]+\) & 12 \([\d.]+\) \\"
        self.assertRegex(self.read("table.tex"), rf"\{{lrrr\}}\n.*\n.*0\.75.*0\.25.*\n.*\n{row}")
        self.assertIn("α = 0.5 |\n|---|--:|--:|--:|\n| power | 27 (", self.read("table.md"))
        self.assertNotIn("private", self.read("table.tex"))
        self.assertEqual(self.column("pair-alpha", "passes"), [7, 12, 27])
        self.assertRegex(self.drawn_text("pair-alpha"), r"0\.25\s+0\.5\s+0\.75")

    def test_labels_and_file_names_stay_text(self):
        labels = ["`touch ran`", "<b>&#x1;", 'a"b\\n', "x_1^2 %s%n @canvas", "=1+1", "é" * 90]
        with open(self.folder / "<i>`touch ran`_&.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("source", "target"), *itertools.pairwise(labels)])
        self.perron("compare", "<i>`touch ran`_&.csv", *QUICK)
        self.assertEqual(list(self.folder.rglob("ran")), [])
        self.assertNotIn("<i>`", self.read("index.html"))
        self.assertIn(r"\_\&.csv", self.read("table.tex"))
        for figure in ("graph-top", "graph-leaders"):
            text = self.drawn_text(figure)
            for shown in (labels[0], "<b>", labels[3], "ééé…ééé"):
                self.assertIn(shown, text)
        self.assertIn(labels[2], [row["node"] for row in self.rows("graph-top")])

    def test_problems_with_little_to_draw(self):
        self.write("two.txt", "a a\nb b\n")
        self.perron("compare", "two.txt", *QUICK, "--alpha", "1,0")
        self.assertIn("There are no scores", self.read("index.html"))
        self.assertIn("two-error-passes-0.svg", self.contents())
        self.assertNotIn("two-error-passes-1.csv", self.contents())

    def test_it_replaces_only_its_own_files(self):
        self.write("out/notes.txt", "mine")
        self.perron("compare", "example:dangling", *QUICK)
        self.write("out/dangling-top.gp", "edited")
        before = self.contents()
        self.refused("compare", "example:dangling", *QUICK, saying="dangling-top.gp")
        self.assertEqual(self.contents(), before)
        self.perron("compare", "example:three-node", *QUICK)
        left = {name: text for name, text in self.contents().items() if "dangling" in name}
        self.assertEqual(left, {"dangling-top.gp": b"edited"})
        self.assertEqual(self.read("notes.txt"), "mine")

    def test_it_refuses_before_the_work(self):
        self.write("out", "a file")
        self.refused("compare", *QUICK, saying="Not a directory")
        self.write("site/index.html", "my page")
        self.refused("compare", "--report", "site", saying="site/index.html")
        self.refused(
            "compare", "--report", "new", saying="gnuplot", env={**os.environ, "PATH": "."}
        )
        self.assertFalse((self.folder / "new").exists())

    def test_a_failure_leaves_nothing(self):
        fake = self.write("bin/gnuplot", '#!/bin/sh\necho out of ink\n[ "$1" = --version ]\n')
        fake.chmod(0o755)
        env = {**os.environ, "PATH": str(fake.parent)}
        result = self.perron("compare", "example:dangling", *QUICK, status=1, env=env)
        self.assertIn("gnuplot failed: out of ink", result.stderr)
        self.assertEqual(self.contents(), {})

    def test_a_figure_that_is_cut_short_is_an_error(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

        result = self.perron(
            "compare", "example:dangling", *QUICK, status=1, preexec_fn=limit_files
        )
        self.assertIn("could not write all of the figure", result.stderr)
        self.assertEqual(self.contents(), {})

    def test_an_interruption_leaves_nothing(self):
        command = support.command("compare", *QUICK, "--max-seconds", 1000)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=self.folder, **quiet) as process:
            while process.poll() is None and not list(self.folder.glob("out/.perron-draft-*")):
                time.sleep(0.01)
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(self.contents(), {})


if __name__ == "__main__":
    support.main()
