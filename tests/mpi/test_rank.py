"""perron-mpi gives perron's results. Starting MPI is slow, so each run tries several things."""

import gzip
import json
import lzma
import random
from fractions import Fraction

import launch

import support


def random_links(nodes, links, seed=1):
    """With hubs, repeats, self-loops and dangling nodes."""
    draw = random.Random(seed)
    return [(draw.randrange(nodes * 4 // 5), int(nodes * draw.random() ** 3)) for _ in range(links)]


def lines(rows, separator=" ", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def without_numbers_of_the_solver(table):
    return [line for line in table.splitlines() if "passes" not in line and "error <=" not in line]


class Rank(launch.Case):
    def test_more_ranks_than_nodes(self):
        """x7 = 1/6 + x9/2, x8 = 1/6 + x7/4 and x9 = 1/6 + x7/4 + x8/2."""
        self.write("g.txt", "7 8\n7 9\n8 9\n9 7")
        run = json.loads(self.mpi(4, "rank", "g.txt", "--alpha", 0.5, "--format", "json").stdout)
        exact = {"9": Fraction(15, 39), "7": Fraction(14, 39), "8": Fraction(10, 39)}
        self.assertEqual([row["node"] for row in run["ranks"]], list(exact))
        error = sum(abs(Fraction(row["score"]) - exact[row["node"]]) for row in run["ranks"])
        self.assertLessEqual(error, run["error_bound"])
        self.assertEqual(run["proven_positions"], 3)

    def test_the_table_is_that_of_perron_on_any_number_of_ranks(self):
        self.perron("generate", "web", "--nodes", 3000, "--seed", 1, "-o", "g.txt")
        expected = self.perron("rank", "g.txt", "--top", 40)
        for ranks in (1, 2, 3, 4):
            found = self.mpi(ranks, "rank", "g.txt", "--top", 40)
            self.assertEqual(found.stderr, expected.stderr)
            self.assertEqual(*(without_numbers_of_the_solver(r.stdout) for r in (found, expected)))

    def test_a_spreadsheet_with_huge_ids_and_both_jump_vectors(self):
        def name(node):
            return 2**64 - 1 - node * 10**15

        links = random_links(500, 4000)
        rows = [(name(b), name(a), k % 7 / 4 if k % 50 else "") for k, (a, b) in enumerate(links)]
        self.write("g.csv", "\ufeff# links\r\ntarget,source,weight\r\n" + lines(rows, ",", "\r\n"))
        self.write("v.csv", "node,weight\n" + lines([(row[0], 3) for row in rows[:90]], ","))
        self.write("u.txt", lines((row[1], k) for k, row in enumerate(rows[:40])))
        self.agree(3, "g.csv", "--teleport", "v.csv", "--dangling", "u.txt", "--start", "u.txt")

    def test_a_symmetric_matrix_with_a_preconditioner_of_petsc(self):
        rows = [(max(link) + 1, min(link) + 1, 1 + link[0] % 3) for link in random_links(300, 900)]
        banner = "%%MatrixMarket matrix coordinate real symmetric\n% c\n320 320 900\n"
        self.write("g.mtx", banner + lines(rows))
        petsc = ("-ksp_type", "gmres", "-pc_type", "bjacobi")
        run = self.agree(2, "g.mtx", "--self-loops", "drop", "--scale", "raw", petsc=petsc)
        self.assertEqual(run["solver"], "gmres+bjacobi")
        self.assertGreater(run["passes"], run["iterations"])

    def test_shards_are_their_concatenation(self):
        """The large compressed one is shared, and the list of all nodes takes several pieces."""
        links = random_links(30000, 60000)
        parts = ["30000 60000\n" + lines(links[:9]), "", lines(links[9:-99]), lines(links[-99:])]
        self.write("g.txt", "".join(parts))
        self.write("a", parts[0])
        self.write("b", parts[1])
        self.write("c.gz", gzip.compress(parts[2].encode(), 1))
        self.write("d.xz", lzma.compress(parts[3].encode()))
        options = ("--transpose", "--duplicates", "count", "--from", 5, "--from", 29999)
        self.agree(4, "g.txt", *options, "--dangling", "uniform", shards=["a", "b", "c.gz", "d.xz"])

    def test_a_hub_with_a_million_links(self):
        """The hub has (1 + αn) ÷ ((n + 1)(1 + α)), and the list ends inside a tie of all others."""
        n, alpha = 10**6, Fraction(0.85)
        self.write("star.txt", "".join(f"{leaf} 0\n" for leaf in range(1, n + 1)))
        options = ("--undirected", "--tol", 1e-13, "--top", 3, "--format", "json")
        run = json.loads(self.mpi(2, "rank", "star.txt", *options).stdout)
        self.assertEqual(
            [(row["rank"], row["node"]) for row in run["ranks"]], [(1, "0"), (2, "1"), (2, "2")]
        )
        hub = (1 + alpha * n) / ((n + 1) * (1 + alpha))
        self.assertLessEqual(2 * abs(Fraction(run["ranks"][0]["score"]) - hub), run["error_bound"])
        self.assertEqual(run["proven_positions"], 3)

    def test_plain_sweeps_take_over_where_bicgstab_fails(self):
        self.write("g.txt", lines((k + 1, k) for k in range(2000)))
        run = self.agree(1, "g.txt", "--alpha", 0.999, "--from", 1500)
        self.assertEqual(run["solver"], "richardson+sweeps")

    def test_runs_that_do_not_converge_still_write_their_result(self):
        self.write("g.txt", lines(random_links(500, 2000)))
        for option, status in (("--max-passes=7", "limit"), ("--tol=1e-20", "stalled")):
            result = self.mpi(2, "rank", "g.txt", option, "-o", "out.json", status=3)
            self.assertEqual(result.stderr.count("did not converge"), 1)
            run = json.loads((self.folder / "out.json").read_text())
            self.assertEqual((run["status"], len(run["ranks"])), (status, 10))
            self.assertLessEqual(
                *((run["passes"], 7) if status == "limit" else (run["error_bound"], 1e-13))
            )


if __name__ == "__main__":
    support.main()
