"""perron rank: that each option poses the problem it names, and that the output is truthful."""

import csv
import json
import re
from fractions import Fraction

import support

LINKS = [("a", "b"), ("a", "c"), ("b", "c"), ("c", "a"), ("c", "d"), ("e", "a")]  # d dangles
ALPHA = Fraction(17, 20)
THREE_NODE = {"1": Fraction(686, 1769), "2": Fraction(380, 1769), "3": Fraction(703, 1769)}


def exact(links, alpha=ALPHA, teleport=None, dangling=None):
    """PageRank in fractions, by elimination. A link that is listed twice counts twice."""
    nodes = sorted({node for link in links for node in link})

    def share(weights, node):
        return Fraction(weights.get(node, 0), sum(weights.values()))

    v = teleport or dict.fromkeys(nodes, 1)
    moves = {j: {i: links.count((j, i)) for i in nodes if (j, i) in links} for j in nodes}
    rows = [
        [(i == j) - alpha * share(moves[j] or dangling or v, i) for j in nodes]
        + [(1 - alpha) * share(v, i)]
        for i in nodes
    ]
    for k in range(len(nodes)):
        pivot = [entry / rows[k][k] for entry in rows[k]]
        rows = [[a - row[k] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[k] = pivot
    return {node: row[-1] for node, row in zip(nodes, rows, strict=True)}


def edge_list(links):
    return "".join(f"{source} {target}\n" for source, target in links)


class GraphCase(support.Case):
    def setUp(self):
        super().setUp()
        self.write("g.txt", edge_list(LINKS))
        self.write("v.txt", "a 3\ne 1\n")
        self.write("u.txt", "b 1\nd 4\n")


class Problems(GraphCase):
    def test_each_choice(self):
        v, u = {"a": 3, "e": 1}, {"b": 1, "d": 4}
        back = [(target, source) for source, target in LINKS]
        choices = {
            "": exact(LINKS),
            "--alpha 0": exact(LINKS, 0),
            "--alpha 0.5 --threads 1": exact(LINKS, Fraction(1, 2)),
            "--teleport v.txt": exact(LINKS, teleport=v),
            "--from b --from e": exact(LINKS, teleport={"b": 1, "e": 1}),
            "--dangling u.txt": exact(LINKS, dangling=u),
            "--teleport v.txt --dangling u.txt": exact(LINKS, teleport=v, dangling=u),
            "--from b --dangling uniform": exact(LINKS, ALPHA, {"b": 1}, dict.fromkeys("abcde", 1)),
            "--start u.txt": exact(LINKS),
            "--transpose": exact(back),
            "--undirected": exact(list({*LINKS, *back})),
        }
        for words, expected in choices.items():
            with self.subTest(words):
                self.assert_scores(self.scores("g.txt", *words.split()), expected)

    def test_repeats_loops_and_weights(self):
        repeat, loop = ("a", "b"), ("b", "b")
        self.write("more.txt", edge_list([*LINKS, repeat, loop]))
        self.assert_scores(self.scores("more.txt"), exact([*LINKS, loop]))
        self.assert_scores(
            self.scores("more.txt", "--duplicates", "count", "--self-loops", "drop"),
            exact([*LINKS, repeat]),
        )
        lines = "".join(f"{s},{t},1,{1 + ((s, t) == repeat)}\n" for s, t in LINKS)
        self.write("w.csv", "source,target,weight,visits\n" + lines)
        self.assert_scores(self.scores("w.csv", "--weights", "visits"), exact([*LINKS, repeat]))
        weighted = ("w.csv", "--columns", "1,2,4")
        self.assert_scores(self.scores(*weighted), exact([*LINKS, repeat]))
        self.assert_scores(self.scores(*weighted, "--weights", "ignore"), exact(LINKS))

    def test_scales(self):
        x = exact(LINKS)
        for scale, factor in {"n": 5, "raw": 5 / (1 - ALPHA + ALPHA * x["d"])}.items():
            expected = {node: factor * score for node, score in x.items()}
            self.assert_scores(self.scores("g.txt", "--scale", scale), expected, 1e-8)
        self.refused("rank", "g.txt", "--scale", "raw", "--alpha", 1, saying="raw")

    def test_standard_input(self):
        self.assert_scores(self.scores("-", stdin=edge_list(LINKS)), exact(LINKS))
        self.assert_scores(
            self.scores("g.txt", "--teleport", "-", stdin="b 1\n"), exact(LINKS, teleport={"b": 1})
        )

    def test_a_result_can_start_the_next_run(self):
        self.perron("rank", "g.txt", "--all", "--tol", 1e-13, "-o", "x.csv")
        result = self.json("rank", "g.txt", "--solver", "power", "--start", "x.csv")
        self.assertEqual(result["iterations"], 1)

    def test_a_folder_of_pages_and_its_crawl_are_graphs(self):
        for page in "abcde":
            anchors = (f'<a href="{t}.html">{t}</a>' for s, t in LINKS if s == page)
            self.write(f"site/{page}.html", f"<title>{page}</title>{page} {' '.join(anchors)}")
        self.perron("crawl", "site", "-o", "site.db")
        for graph in ("site", "site.db"):
            scores = {url.removesuffix(".html")[-1]: x for url, x in self.scores(graph).items()}
            self.assert_scores(scores, exact(LINKS))

    def test_each_format_name_selects_its_reader(self):
        files = {
            "edges": "1 2\n1 3\n2 3\n3 1\n",
            "adjacency": "1 2 3\n2 3\n3 1\n",
            "mtx": "%%MatrixMarket matrix coordinate pattern general\n3 3 4\n1 2\n1 3\n2 3\n3 1\n",
            "pajek": "*Vertices 3\n*Arcs\n1 2\n1 3\n2 3\n3 1\n",
        }
        for name, text in files.items():
            with self.subTest(name):
                self.assert_scores(self.scores("-", "--input", name, stdin=text), THREE_NODE)
        matrix = ("-", "--input", "matrix", "--sources", "columns")
        self.assert_scores(self.scores(*matrix, stdin="0 0 1\n1 0 0\n1 1 0\n"), THREE_NODE)

    def test_from_each_spans_batches(self):
        origins = list("abcde") * 14
        self.write("each.txt", "\n".join(origins))
        line = ("rank", "g.txt", "--from-each", "each.txt", "--all")
        rows = self.csv(*line)
        self.assertEqual([row["from"] for row in rows[::5]], origins)
        for k, origin in enumerate(origins):
            scores = {row["node"]: float(row["score"]) for row in rows[5 * k : 5 * k + 5]}
            self.assert_scores(scores, exact(LINKS, teleport={origin: 1}))
        self.assertEqual(len(self.json(*line)["ranks"]), len(rows))
        self.assertIn("for 70 vectors", self.perron(*line).stdout)

    def test_from_each_reports_its_worst_vector(self):
        self.write("each.txt", "d\na\n")  # a surfer from d never leaves it
        line = ("rank", "g.txt", "--from-each", "each.txt", "--solver", "power", "--max-passes", 3)
        self.assertIn("1 of 2 vectors did not converge", self.perron(*line, status=3).stderr)
        result = self.json(*line, status=3)
        self.assertEqual(result["status"], "limit")
        self.assertGreater(result["error_bound"], 1e-3)

    def test_bad_input_exits_1(self):
        self.write("bad.txt", "zebra 1\n")
        self.refused("rank", "absent.txt", saying="absent.txt")
        self.refused("rank", "six-node", saying="the built-in graph is example:six-node")
        self.refused("rank", "example:absent", saying="three-node")
        self.refused("rank", "g.txt", "--from", "zebra", saying="zebra")
        self.refused("rank", "g.txt", "--solver", "cholmod", "--format", "json", saying="cholmod")
        for option in ("--teleport", "--dangling", "--start"):
            self.refused("rank", "g.txt", option, "bad.txt", saying="zebra")
        self.refused("rank", "g.txt", "--from-each", "absent.txt", saying="absent.txt")


class Stopping(GraphCase):
    def test_steps_show_the_textbook_iterates(self):
        line = ("example:three-node", "--steps", 2)
        self.assert_scores(self.scores(*line), {"1": 0.45375, "2": 0.191667, "3": 0.354583}, 1e-6)
        result = self.json("rank", *line)
        self.assertEqual((result["solver"], result["iterations"]), ("power", 2))
        start = self.scores("g.txt", "--steps", 0, "--start", "v.txt")
        self.assert_scores(start, {"a": 0.75, "b": 0, "c": 0, "d": 0, "e": 0.25})

    def test_a_result_that_misses_the_tolerance_is_printed_with_exit_3(self):
        for words, status in {"--max-passes 4": "limit", "--tol 1e-30": "stalled"}.items():
            line = ("rank", "g.txt", "--solver", "power", *words.split())
            result = self.json(*line, status=3)
            self.assertEqual(result["status"], status)
            error = sum(abs(r["score"] - exact(LINKS)[r["node"]]) for r in result["ranks"])
            self.assertLessEqual(error, result["error_bound"])
            self.assertIn("did not converge", self.perron(*line, status=3).stderr)

    def test_settings_reach_the_solver(self):
        def passes(words):
            return self.json("rank", "example:campus", *words.split())["passes"]

        for solver, setting in {
            "gauss-seidel": "--relaxation 0.5",
            "arnoldi": "--subspace 3",
            "gmres": "--precondition",
        }.items():
            self.assertNotEqual(
                passes(f"--solver {solver}"), passes(f"--solver {solver} {setting}")
            )
        surfer = ("g.txt", "--solver", "surfer", "--tol", 0.1, "--seed")
        self.assertEqual(self.scores(*surfer, 7), self.scores(*surfer, 7))
        self.assertNotEqual(self.scores(*surfer, 7), self.scores(*surfer, 8))

    def test_a_papers_rule_stops_at_the_first_iterate_that_meets_it(self):
        for rule in ("residual", "step"):
            line = ("--solver", "power", "--stop", rule, "--norm", "max", "--tol", 1e-4)
            result = self.json("rank", "g.txt", *line, "--trace", "t.json")
            trace = json.loads((self.folder / "t.json").read_text())["trace"]
            self.assertLessEqual(trace[-1][rule], 1e-4)
            self.assertGreater(min(row[rule] for row in trace[1:-1]), 1e-4)
            self.assertEqual(trace[-1]["error_bound"], result["error_bound"])
            self.assertIn(
                f"on the {rule} in the max-norm", self.perron("rank", "g.txt", *line).stdout
            )

    def test_trace(self):
        self.perron("rank", "example:three-node", "--steps", 2, "--trace", "t.csv")
        rows = list(csv.DictReader((self.folder / "t.csv").read_text().splitlines()))
        self.assertEqual([row["iteration"] for row in rows], ["0", "1", "2"])
        self.assertEqual(rows[0]["step"], "")
        self.assertAlmostEqual(float(rows[1]["step"]), 2 * (0.475 - 1 / 3))

    def test_published_pass_counts(self):
        line = ("rank", support.data("wb-cs.stanford.smat"), "--alpha", 0.99, "--solver", "power")
        for norm, published in {1: 1143, 2: 998}.items():
            result = self.json(*line, "--stop", "residual", "--norm", norm, "--tol", 1e-8)
            self.assertAlmostEqual(result["passes"], published, delta=1)


class Report(GraphCase):
    def test_table(self):
        result = self.perron("rank", "example:three-node")
        table, notes = result.stdout.split("\n\n")
        self.assertEqual(
            table.splitlines(),
            [
                "rank     score  in  out  in-degree rank  node",
                "   1  0.397400   2    1               1  3",
                "   2  0.387790   1    2               2  1",
                "   3  0.214811   1    1               2  2",
            ],
        )
        for fact in ("converged", "tolerance 1e-10", "first 3 of 3", "relative 1e-08"):
            self.assertIn(fact, notes)
        self.assertRegex(result.stderr, r"\A3 nodes, 4 links.*\n\Z")

    def test_json_has_the_promised_keys(self):
        result = self.json("rank", "g.txt", "--top", 2)
        graph = result["graph"]
        self.assertEqual((graph["nodes"], graph["links"], graph["dangling"]), (5, 6, 1))
        self.assertEqual((result["alpha"], result["status"]), (0.85, "converged"))
        self.assertLessEqual(result["error_bound"], 1e-10)
        self.assertGreater(min(result["passes"], *result["seconds"].values()), 0)
        self.assertEqual(result["seconds"].keys(), {"read", "solve"})
        rows = [(row["rank"], row["node"], row["in"], row["out"]) for row in result["ranks"]]
        self.assertEqual(rows, [(1, "c", 2, 2), (2, "a", 2, 2)])

    def test_csv_has_the_same_bits_and_says_the_bound_apart(self):
        rows = self.csv("rank", "example:campus", "--all")
        self.assertEqual(
            {r["node"]: float(r["score"]) for r in rows}, self.scores("example:campus")
        )
        self.assertIn("error <=", self.perron("rank", "g.txt", "--format", "csv").stderr)

    def test_ten_rows_by_default(self):
        self.assertEqual(len(self.csv("rank", "example:campus")), 10)

    def test_ties_share_a_rank(self):
        rows = self.json("rank", "example:link-farm", "--all")["ranks"]
        farm = [(row["node"], row["rank"]) for row in rows if row["node"].startswith("F")]
        self.assertEqual(farm, [(f"F{k}", farm[0][1]) for k in range(1, 6)])

    def test_a_loose_bound_proves_no_position(self):
        self.assertIn("first 0 of 5", self.perron("rank", "g.txt", "--steps", 1).stdout)

    def test_a_printed_bound_is_rounded_up(self):
        for steps in range(1, 9):
            line = ("rank", "g.txt", "--steps", steps)
            printed = float(re.search(r"error <= (\S+)", self.perron(*line).stdout)[1])
            bound = self.json(*line)["error_bound"]
            self.assertTrue(bound <= printed <= 1.1 * bound, f"{printed} for {bound}")

    def test_alpha_1_has_a_residual_in_place_of_a_bound(self):
        line = ("rank", "example:three-node", "--alpha", 1, "--solver", "power")
        result = self.json(*line)
        self.assertIsNone(result["error_bound"])
        self.assertLessEqual(result["residual"], 1e-10)
        self.assertNotEqual(result["solver"], "power")
        self.assert_scores(self.scores(*line[1:]), {"1": 0.4, "2": 0.2, "3": 0.4}, 1e-9)
        self.assertRegex(self.perron(*line).stdout, r"alpha 1: residual \d")

    def test_harvard(self):
        line = (support.data("harvard500.mat"), "--self-loops", "drop")
        first = self.perron("rank", *line).stdout.splitlines()[1].split()
        self.assertEqual(first, ["1", "0.084276", "195", "26", "1", "http://www.harvard.edu"])
        raw = self.json("rank", *line, "--scale", "raw")["ranks"][0]["score"]
        self.assertAlmostEqual(raw, 151.646658, places=6)


if __name__ == "__main__":
    support.main()
