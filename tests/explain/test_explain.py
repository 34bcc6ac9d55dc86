"""perron explain, against published numbers and against Python's own fractions."""

import math
import random
import shutil
import subprocess
from fractions import Fraction

import support


def entries(table):
    return [[Fraction(entry) for entry in row["entries"]] for row in table]


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def closed_classes(matrix):
    """(size, period) of each, by following every walk: matrix[i][j] is a step from j to i."""
    nodes = range(len(matrix))
    reach, period = [{j} for j in nodes], [0] * len(matrix)
    for j in nodes:
        here = {j}
        for length in range(1, 3 * len(matrix) + 1):
            here = {i for i in nodes for k in here if matrix[i][k]}
            reach[j] |= here
            period[j] = math.gcd(period[j], length) if j in here else period[j]
    first = [j for j in nodes if j == min(reach[j]) and all(j in reach[i] for i in reach[j])]
    return sorted((len(reach[j]), period[j]) for j in first)


class WorkedExamples(support.Case):
    def lines(self, *arguments):
        text = self.perron("explain", *arguments).stdout
        return "\n".join(" ".join(line.split()) for line in text.splitlines())

    def test_three_node_in_decimals(self):
        text = self.lines("example:three-node", "--steps", 2)
        for part in (
            "A = 1 2 3\n1 0 0 1\n2 1 0 0\n3 1 1 0\n",
            "P = 1 2 3\n1 0 0 1\n2 0.5 0 0\n3 0.5 1 0\n",
            "G = 1 2 3\n1 0.05 0.05 0.9\n2 0.475 0.05 0.05\n3 0.475 0.9 0.05\n",
            "\n1 0.333333 0.191667 0.475000 1.55e-01 0.655\n",
            "\n2 0.453750 0.191667 0.354583 1.32e-01 0.850\n\n",
            "1 0.397400 2 1 3\n2 0.387790 1 2 1\n3 0.214811 1 1 2",
        ):
            self.assertIn(part, text)

    def test_three_node_in_fractions(self):
        text = self.lines("example:three-node", "--exact")
        for part in ("α = 17/20", "2 19/40 1/20 1/20", "686/1769", "380/1769", "703/1769"):
            self.assertIn(part, text)

    def test_errors_of_bryan_and_leise(self):
        self.write("web.txt", "1 2\n2 1\n3 4\n4 3\n5 3\n5 4\n")
        self.write("start.txt", "1 .24\n2 .31\n3 .08\n4 .18\n5 .19\n")
        result = self.json("explain", "web.txt", "--start", "start.txt", "--steps", 50)
        for step, error in {0: 0.62, 1: 0.255, 5: 0.133, 10: 0.0591, 50: 8.87e-5}.items():
            self.assertAlmostEqual(result["iterates"][step]["error"] / error, 1, delta=0.004)
        self.assertAlmostEqual(result["iterates"][50]["ratio"], 0.85, places=8)

    def test_decimals_mean_what_was_typed(self):
        self.write("web.txt", "a b 0.1\na b 0.2\na c 0.1234567891\nb a 1e3\n")
        for alpha in ("0.85", "0.9999999", "0.999999999999999", "0"):
            result = self.json("explain", "web.txt", "--exact", "--alpha", alpha)
            self.assertEqual(Fraction(result["system"][0]["entries"][1]), -Fraction(alpha))
        column = [row[0] for row in entries(result["A"])]
        self.assertEqual(column, [0, Fraction(3, 10), Fraction("0.1234567891")])

    def test_prose_fits_the_screen(self):
        text = self.perron(
            "explain", "example:dangling", "--node", "C", "--solver", "jacobi"
        ).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertNotRegex(text, "[$@]")


class RandomGraphs(support.Case):
    def draw(self, seed):
        """Writes a problem. Returns its arguments, and α, v and the filled P as fractions."""
        chance = random.Random(seed)
        n = chance.randint(2, 9)
        weights = [[Fraction(0)] * n for _ in range(n)]
        lines = [f"{j} {j} 0" for j in range(n)]
        for _ in range(chance.randint(1, 2 * n)):
            j, i, weight = chance.randrange(n), chance.randrange(n), chance.choice(["1", "3", ".7"])
            weights[i][j] += Fraction(weight)
            lines.append(f"{j} {i} {weight}")
        jumps = [1] + [chance.choice([0, 0, 1, 2, 7]) if seed % 2 else 1 for _ in range(n - 1)]
        self.write("web.txt", "\n".join(["from to weight", *lines]))
        self.write("v.txt", "".join(f"{i} {weight}\n" for i, weight in enumerate(jumps)))
        alpha = chance.choice(["0.5", "0.85", "0.99"])
        arguments = ["web.txt", "--alpha", alpha, "--teleport", "v.txt"]
        arguments += ["--dangling", "uniform"] if seed % 3 == 0 else []
        v = [Fraction(weight, sum(jumps)) for weight in jumps]
        u = [Fraction(1, n)] * n if seed % 3 == 0 else v
        out = [sum(column) for column in zip(*weights, strict=True)]
        filled = [[weights[i][j] / out[j] if out[j] else u[i] for j in range(n)] for i in range(n)]
        return arguments, Fraction(alpha), v, filled

    def test_every_number_is_exact(self):
        for seed in range(18):
            with self.subTest(seed=seed):
                arguments, alpha, v, filled = self.draw(seed)
                result = self.json("explain", *arguments, "--exact", "--steps", 3, "--node", 1)
                google = [
                    [alpha * p + (1 - alpha) * v[i] for p in filled[i]] for i in range(len(v))
                ]
                self.assertEqual(entries(result["P"]), filled)
                self.assertEqual(entries(result["G"]), google)

                ranks = sorted(result["ranks"], key=lambda row: int(row["node"]))
                x = [Fraction(row["score"]) for row in ranks]
                self.assertEqual((times(google, x), sum(x)), (x, 1))
                y = [Fraction(row["y"]) for row in result["system"]]
                self.assertEqual(times(entries(result["system"]), y), v)
                self.assertEqual([each / sum(y) for each in y], x)

                iterate = v
                for row in result["iterates"]:
                    self.assertEqual(list(map(Fraction, row["scores"])), iterate)
                    error = sum(abs(a - b) for a, b in zip(iterate, x, strict=True))
                    self.assertAlmostEqual(row["error"], float(error), places=14)
                    iterate = times(google, iterate)

                *terms, total = [Fraction(row["brings"]) for row in result["terms"]]
                self.assertEqual((sum(terms), total), (x[1], x[1]))
                found = sorted((row["size"], row["period"]) for row in result["graph"]["classes"])
                self.assertEqual(found, closed_classes(filled))

    def test_iterates_are_those_of_rank(self):
        for seed, solver in zip(
            (1, 2, 4, 5, 7, 8), ("power", "jacobi", "gauss-seidel") * 2, strict=True
        ):
            with self.subTest(seed=seed):
                arguments = [*self.draw(seed)[0], "--solver", solver, "--steps", 3]
                self.write("start.txt", "0 1\n1 2\n")
                arguments += ["--start", "start.txt"] if seed > 4 else []
                scores = self.json("explain", *arguments)["iterates"][3]["scores"]
                expected = {str(node): score for node, score in enumerate(scores)}
                self.assert_scores(self.scores(*arguments), expected, 1e-14)


class Structure(support.Case):
    def test_periods(self):
        for links, options, classes in (
            ("a b\nb c\nc a\n", [], [(3, 3)]),
            ("a b\nb c\nc d\nd a\nb a\n", [], [(4, 2)]),
            ("a b\nb c\n", [], [(3, 1)]),
            ("a b\nb c\n", ["--from", "a"], [(3, 3)]),
            ("a b\nb a\nc c\nd a\n", [], [(2, 2), (1, 1)]),
        ):
            graph = self.json("explain", "-", *options, stdin=links)["graph"]
            self.assertEqual([(row["size"], row["period"]) for row in graph["classes"]], classes)

    def test_without_damping(self):
        result = self.json("explain", "-", "--alpha", 1, "--exact", stdin="a b\nb a\nc a\n")
        self.assertEqual([row["score"] for row in result["ranks"]], ["1/2", "1/2", "0"])
        self.assertEqual(result["iterates"][5]["ratio"], 1)
        two = {"stdin": "a b\nb a\nc d\nd c\n"}
        result = self.json("explain", "-", "--alpha", 1, **two)
        self.assertNotIn("ranks", result)
        self.assertIsNone(result["iterates"][1]["error"])
        self.refused("explain", "-", "--alpha", 1, "--node", "a", saying="closed classes", **two)

    def test_a_large_graph_without_damping_still_shows_its_closed_classes(self):
        campus = ("explain", "example:campus", "--alpha", 1)
        result = self.json(*campus)
        self.assertEqual(result["graph"]["closed_classes"], 3)
        self.assertNotIn("ranks", result)
        self.refused(*campus, "--node", "http://tour.campus.example/", saying="3 closed classes")

    def test_a_node_of_a_large_graph(self):
        leaves = 5000
        self.write("star.txt", "".join(f"leaf{k} hub\n" for k in range(leaves)))
        result = self.json("explain", "star.txt", "--node", "hub", "--top", 3)
        leaf = 1 / (1 + 1.85 * leaves)
        hub = 1 - leaves * leaf
        flows = [0.85 * leaf] * 3 + [0.85 * leaf * (leaves - 3)]
        flows += [0.85 * hub / (leaves + 1), 0.15 / (leaves + 1), hub]
        for row, flow in zip(result["terms"], flows, strict=True):
            self.assertAlmostEqual(row["brings"], flow, places=10)
        self.assertEqual(result["graph"]["components"], leaves + 1)
        self.assertIn("up to 20 nodes", self.perron("explain", "star.txt").stdout)


class Output(support.Case):
    ODD = "a_1 b&c\nb&c [x]\nb&c \\input{z}\n[x] a_1\n[x] $5%^~@\n[x] =1+1\n"

    def test_latex_keeps_labels_as_text(self):
        self.perron("explain", "-", "--exact", "--node", "a_1", "-o", "out.tex", stdin=self.ODD)
        text = (self.folder / "out.tex").read_text()
        self.assertIn("\\frac{17}{20}", text)
        self.assertIn("\\text{b\\&c}", text)
        self.assertNotIn("\\input", text)
        self.assertTrue(text.isascii())

    def test_latex_compiles(self):
        if not shutil.which("pdflatex"):
            self.skipTest("pdflatex is not installed")
        options = ["--exact", "--steps", 50, "--node", "a_1", "-o", "out.tex"]
        self.perron("explain", "-", *options, stdin=self.ODD)
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stdout[-1000:])

    def test_csv_keeps_labels_as_text(self):
        text = self.perron("explain", "-", "--format", "csv", stdin=self.ODD).stdout
        self.assertIn("'=1+1", text)
        self.assertNotRegex(text, '[,"\n]=')
        self.assertEqual(
            [table.split(",")[0] for table in text.split("\n\n")],
            ["A", "P", "G", "step", "system", "rank"],
        )

    def test_refusals(self):
        three = ("explain", "example:three-node")
        self.refused(*three, "--node", 4, saying="no node '4'")
        self.refused(*three, "--exact", "--steps", 51, saying="up to 50 steps")
        wild = "a a 1e-300\na b 1\nb a 1\nb b 3e-299\n"
        steps = ["--exact", "--steps", 50, "-o", "out.txt"]
        self.refused("explain", "-", *steps, saying="over 10000 digits", stdin=wild)
        self.refused(*three, "--alpha", 1, "--solver", "jacobi", saying="singular")
        self.refused(*three, "--solver", "gmres", saying="gauss-seidel", status=2)


if __name__ == "__main__":
    support.main()
