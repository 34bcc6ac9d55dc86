"""The command line itself: help, options, and mistakes in them."""

import re
import shlex

import support

GRAPH = "example:three-node"


class Help(support.Case):
    def commands(self):
        listing = self.perron("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return re.findall(r"^  (\w+) ", listing, re.MULTILINE)

    def options(self, command):
        text = self.perron(command, "--help").stdout
        return re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)

    def test_every_command_file_is_listed(self):
        files = (support.ROOT / "src/cli/commands").glob("*.c")
        self.assertEqual(self.commands(), sorted(path.stem for path in files))

    def test_every_command_has_an_example_and_distinct_options(self):
        for command in self.commands():
            with self.subTest(command):
                result = self.perron(command, "--help")
                self.assertIn(f"Example:\n  perron {command}", result.stdout)
                self.assertEqual(result.stderr, "")
                options = self.options(command)
                self.assertEqual(len(options), len(set(options)))

    def test_examples_in_help_run(self):
        for command in ("rank", "solvers", "examples"):
            lines = re.findall(r"^  perron (.*)", self.perron(command, "-h").stdout, re.MULTILINE)
            self.assertTrue(lines)
            for line in lines:
                self.assertTrue(self.perron(*shlex.split(line)).stdout)

    def test_the_manual_has_every_command_and_every_option_of_rank(self):
        manual = (support.ROOT / "docs/commands.md").read_text()
        for command in self.commands():
            self.assertIn(f"`perron {command}", manual)
        for option in self.options("rank"):
            self.assertRegex(manual, re.escape(option) + "[ `]")

    def test_ways_to_ask(self):
        self.assertEqual(self.perron("help").stdout, self.perron("-h").stdout)
        expected = self.perron("rank", "--help").stdout
        self.assertEqual(self.perron("help", "rank").stdout, expected)
        self.assertEqual(self.perron("rank", "absent.txt", "--top", 3, "-h").stdout, expected)

    def test_version(self):
        version = re.search(r"perron VERSION (\S+)", (support.ROOT / "CMakeLists.txt").read_text())
        for line in (["--version"], ["rank", "--version"]):
            self.assertEqual(self.perron(*line).stdout, f"perron {version[1]}\n")


class Options(support.Case):
    def test_options_go_anywhere(self):
        expected = self.perron("rank", GRAPH, "--alpha", "0.5", "--format", "csv").stdout
        for line in (
            f"rank --alpha=0.5 {GRAPH} --format=CSV",
            f"--format csv rank --alpha .5 -- {GRAPH}",
            f"rank --alpha 0.9 --alph 5e-1 --format csv {GRAPH}",
        ):
            self.assertEqual(self.perron(*line.split()).stdout, expected)

    def test_a_file_may_look_like_an_option_or_a_command(self):
        for name in ("--all", "rank"):
            self.write(name, "a b\n")
            self.assertIn("2 nodes", self.perron("rank", "--", name).stderr)

    def test_counts_may_have_exponents(self):
        self.assertEqual(len(self.json("rank", "example:campus", "--top", "1e2")["ranks"]), 100)

    def test_mistakes_exit_2_and_name_the_cause(self):
        self.refused(saying="Usage: perron", status=2)
        self.refused("rnak", GRAPH, saying="no command 'rnak'", status=2)
        self.refused("rank", saying="rank needs GRAPH", status=2)
        self.refused("solvers", "x", saying="'x' is one word too many", status=2)
        mistakes = {
            "extra": "'extra' is one word too many",
            "--alhpa 1": "no option --alhpa; did you mean",
            "--tolerance=1": "no option --tolerance; did you mean --tol?",
            "--to 1": "did you mean --tol or --top?",
            "-x": "no option -x",
            "--alpha": "--alpha needs a value",
            "--all=yes": "--all takes no value",
            "--alpha 1.01": "--alpha must be a number from 0 to 1, not '1.01'",
            "--alpha -0.1": "from 0 to 1",
            "--alpha 0,85": "not '0,85'",
            "--alpha nan": "not 'nan'",
            "--alpha=": "not ''",
            "--tol 0": "above 0",
            "--tol inf": "not 'inf'",
            "--top 0": "at least 1",
            "--top 2.5": "whole number",
            "--steps -1": "whole number",
            "--seed 18446744073709551616": "below 2^64",
            "--threads 0": "from 1 to",
            "--subspace 99999999999": "from 2 to",
            "--solver gauss-seidel --relaxation 2": "strictly between 0 and 2",
            "--solver nope": "power",
            "--format xml": "one of table|csv|json",
            "--self-loops no": "one of keep|drop",
            "--output=": "needs a name",
            "--top 3 --all": "not both",
            "--from 1 --teleport v": "not both",
            "--from 1 --from-each f": "cannot go with",
            "--trace t --from-each f": "one vector",
            "--steps 3 --max-passes 2": "cannot go with",
            "--norm 2": "--norm needs --stop",
            "--relaxation 1.1": "auto has no use for --relaxation",
            "--solver gmres --relaxation 1.1": "gmres has no use for --relaxation",
            "--solver bicgstab --subspace 4": "no use for --subspace",
            "--solver arnoldi --precondition": "no use for --precondition",
            "--teleport - --start -": "only once",
            "--trace x -o x": "both write to x",
        }
        for words, cause in mistakes.items():
            with self.subTest(words):
                result = self.refused("rank", GRAPH, *words.split(), saying=cause, status=2)
                self.assertIn("perron rank --help", result.stderr)


class Lists(support.Case):
    def test_every_listed_solver_is_accepted(self):
        names = [solver["name"] for solver in self.json("solvers")["solvers"]]
        self.assertLessEqual({"auto", "dense-lu", "power", "gauss-seidel", "arnoldi"}, set(names))
        self.assertEqual(self.json("rank", GRAPH)["solver"], names[0])
        for name in names:
            result = self.json("rank", GRAPH, "--undirected", "--solver", name, "--tol", 0.1)
            self.assertEqual(result["solver"], name)

    def test_every_listed_example_is_read_as_listed(self):
        examples = self.json("examples")["examples"]
        self.assertIn(("six-node", 6, 10), [(e["name"], e["nodes"], e["links"]) for e in examples])
        for example in examples:
            graph = self.json("rank", "example:" + example["name"])["graph"]
            self.assertEqual((graph["nodes"], graph["links"]), (example["nodes"], example["links"]))


if __name__ == "__main__":
    support.main()
