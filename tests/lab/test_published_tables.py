"""Tables that others have published or measured, reproduced from the command line."""

import json

import support


class PublishedTables(support.Case):
    def test_bryan_and_leise(self):
        """The $25,000,000,000 Eigenvector: power iteration's error on a web of five pages."""
        web = self.write("web.txt", "1 2\n2 1\n3 4\n4 3\n5 3\n5 4\n")
        start = self.write("start.txt", "1 .24\n2 .31\n3 .08\n4 .18\n5 .19\n")
        options = ["--solvers", "power", "--start", start, "--steps", 50, "--trace", "trace.json"]
        self.perron("compare", web, *options)
        trace = json.loads((self.folder / "trace.json").read_text())["trace"]
        errors = [float(f"{trace[step]['error']:.3g}") for step in (0, 1, 5, 10, 50)]
        self.assertEqual(errors, [0.62, 0.255, 0.133, 0.0591, 8.87e-5])

    def passes(self, *options):
        graph = support.data("wb-cs.stanford.smat")
        rule = ["--alpha", 0.99, "--stop", "residual", "--tol", 1e-8, "--max-seconds", 100]
        runs = self.json("compare", graph, *rule, "--repeats", 1, *options)["runs"]
        for run in runs:
            self.assertLessEqual(run["error"], run["error_bound"])
        return [run["passes"] for run in runs]

    def test_passes_on_wb_cs_stanford(self):
        self.assertEqual(self.passes("--solvers", "power,gauss-seidel,arnoldi:8"), [1143, 634, 216])
        self.assertEqual(self.passes("--solvers", "power", "--norm", 2), [998])


if __name__ == "__main__":
    support.main()
