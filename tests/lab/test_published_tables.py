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

    def passes(self, solvers, rule, norm):
        graph = support.data("wb-cs.stanford.smat")
        options = ["--alpha", 0.99, "--tol", 1e-8, "--max-seconds", 100, "--repeats", 1]
        stop = ["--stop", rule, "--norm", norm]
        runs = self.json("compare", graph, "--solvers", solvers, *options, *stop)["runs"]
        for run in runs:
            self.assertLessEqual(run["error"], run["error_bound"])
        return [run["passes"] for run in runs]

    def test_passes_on_wb_cs_stanford(self):
        self.assertEqual(self.passes("gauss-seidel,arnoldi:8", "residual", 1), [634, 216])

    def test_power_on_wb_cs_stanford(self):
        """Its step is the residual of the iterate before, so a count may include the pass that
        measures. The counts without that pass are from a loop in SciPy."""
        for norm, passes in ((1, 1143), (2, 998)):
            self.assertEqual(self.passes("power", "step", norm), [passes])
            self.assertEqual(self.passes("power", "residual", norm), [passes - 1])


if __name__ == "__main__":
    support.main()
