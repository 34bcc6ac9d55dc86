"""perron compare, without a report."""

import csv
from fractions import Fraction

import support

THREE = "example:three-node"


class Compare(support.Case):
    def runs(self, *arguments, **options):
        return self.json("compare", *arguments, "--repeats", 1, **options)["runs"]

    def test_by_default_every_solver_that_applies_is_accurate(self):
        runs = self.runs("--max-seconds", 100)
        graphs = list(dict.fromkeys(run["graph"] for run in runs))
        self.assertEqual(graphs, [THREE, "example:six-node", "example:campus"])
        solvers = {solver["name"] for solver in self.json("solvers")["solvers"]}
        self.assertEqual({run["solver"] for run in runs}, solvers - {"surfer"})
        for run in runs:
            with self.subTest(run["graph"], solver=run["solver"]):
                if run["solver"] == "cholmod":
                    self.assertEqual((run["status"], run["error"]), ("skipped", None))
                    self.assertIn("symmetric", run["note"])
                    continue
                self.assertEqual(run["status"], "converged")
                self.assertLessEqual(run["error"], run["error_bound"])
                self.assertLessEqual(run["error_bound"], 1e-10)
                self.assertEqual(run["top_agreeing"], run["top"])
                self.assertGreater(run["seconds"], 0)

    def test_the_error_is_the_true_one_even_at_the_last_bit(self):
        truth = {"1": Fraction(74, 195), "2": Fraction(44, 195), "3": Fraction(77, 195)}
        for solver in ("power", "dense-lu"):
            scores = self.scores(THREE, "--alpha", 0.75, "--solver", solver)
            error = sum(abs(Fraction(scores[node]) - truth[node]) for node in truth)
            [run] = self.runs(THREE, "--alpha", 0.75, "--solvers", solver)
            self.assertAlmostEqual(run["error"], error, delta=run["reference_bound"] + 1e-26)

    def test_the_problem_options_reach_solvers_and_reference(self):
        self.write("u.txt", "B 1\n")
        problem = ["example:dangling", "--from", "A", "--dangling", "u.txt", "--alpha", 0.5]
        [run] = self.runs(*problem, "--solvers", "power", "--steps", 0)
        self.assertAlmostEqual(run["error"], 1, places=14)  # (1, 0, 0) against (1/2, 1/3, 1/6)

    def test_one_method_with_several_settings(self):
        runs = self.runs("example:campus", "--solvers", "arnoldi:4,arnoldi:subspace=16")
        self.assertEqual([run["solver"] for run in runs], ["arnoldi:4", "arnoldi:subspace=16"])
        self.assertEqual([run["passes"] / run["iterations"] for run in runs], [4, 16])

    def test_shared_settings_go_to_the_methods_that_use_them(self):
        shared = ["--subspace", 4, "--precondition"]
        runs = self.runs("example:campus", "--solvers", "power,arnoldi,bicgstab:1.1", *shared)
        self.assertEqual([run["passes"] // run["iterations"] for run in runs], [1, 4, 2])

    def test_rows_go_by_graph_then_alpha(self):
        runs = self.runs(THREE, "example:dangling", "--alpha", "0,0.9", "--solvers", "auto")
        self.assertEqual(
            [(run["graph"], run["alpha"]) for run in runs],
            [(THREE, 0), (THREE, 0.9), ("example:dangling", 0), ("example:dangling", 0.9)],
        )

    def test_tied_nodes_agree_in_any_order(self):
        self.write("start.txt", "a 1\nb 2\nc 3\n")
        ring = self.write("ring.txt", "a b\nb c\nc a\n")
        [run] = self.runs(ring, "--solvers", "power", "--steps", 0, "--start", "start.txt")
        self.assertAlmostEqual(run["error"], 1 / 3)
        self.assertEqual((run["top_agreeing"], run["top"]), (3, 3))

    def test_a_solver_that_would_take_too_long_says_so_and_the_rest_go_on(self):
        star = self.write("star.txt", "".join(f"n{k} hub\n" for k in range(12000)))
        slow, quick = self.runs(star, "--solvers", "dense-lu,auto")
        self.assertEqual((slow["status"], quick["status"]), ("skipped", "converged"))
        self.assertRegex(slow["note"], "would (take|need) about")

    def test_a_run_that_is_cut_short_gives_status_3(self):
        [run] = self.runs("example:campus", "--solvers", "power", "--max-seconds", 1e-9, status=3)
        self.assertEqual((run["status"], run["note"]), ("limit", "it ran out of time"))
        self.assertLessEqual(run["error"], run["error_bound"])

    def test_alpha_one(self):
        unique, several = self.runs(THREE, "example:campus", "--alpha", 1, "--solvers", "power")
        self.assertEqual((unique["status"], unique["error_bound"]), ("converged", None))
        self.assertLess(unique["error"], 1e-15)
        self.assertIn("solved by", unique["note"])
        self.assertEqual(several["status"], "skipped")
        self.assertIn("closed classes", several["note"])

    def test_it_fails_if_no_solver_ran(self):
        result = self.perron("compare", THREE, "--solvers", "cholmod", status=1)
        self.assertIn("no solver ran", result.stderr)

    def test_the_trace_ends_where_the_table_does(self):
        runs = self.runs("example:campus", "--solvers", "power,arnoldi", "--trace", "trace.csv")
        rows = list(csv.DictReader((self.folder / "trace.csv").read_text().splitlines()))
        for run in runs:
            own = [row for row in rows if row["solver"] == run["solver"]]
            self.assertEqual(
                [int(row["iteration"]) for row in own], [*range(run["iterations"] + 1)]
            )
            self.assertEqual(float(own[-1]["error"]), run["error"])

    def test_the_table_for_people(self):
        lines = self.perron("compare", THREE, "--solvers", "power").stdout.splitlines()
        self.assertIn("example:three-node at α = 0.85, to a proven error of 1e-10", lines[0])
        self.assertRegex(lines[2], r"^power +converged .* 3/3")

    def test_bad_usage(self):
        self.refused("compare", "--alpha", "0.5,2", saying="from 0 to 1, not '2'", status=2)
        self.refused("compare", "--solvers", "power,magic", saying="magic", status=2)
        self.refused("compare", "--solvers", "arnoldi:k=4", saying="subspace=K", status=2)
        self.refused("compare", "--solvers", "arnoldi:1", saying="sets relaxation", status=2)
        self.refused("compare", THREE, "absent.txt", saying="absent.txt")


if __name__ == "__main__":
    support.main()
