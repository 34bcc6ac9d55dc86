"""The public files give their published counts and scores, or the refusal that they deserve."""

import support
from support import data

COUNTS = {
    "harvard500.mat": (500, 2636),
    "Harvard500.mtx": (500, 2636),
    "cnr-2000.txt.gz": (325557, 3216152),
    "web-NotreDame.txt.gz": (325729, 1497134),
    "wb-cs.stanford.smat": (9914, 36854),
    "hollins.dat": (6012, 23875),
    "wiki-Vote.txt": (7115, 103689),
    "wikispeedia-links.tsv.gz": (4589, 119879),
    "polblogs.gml": (1490, 19025),
    "minnesota.mtx": (2642, 3303),
    "airports.mtx": (456, 71959),
    "formats/Ragusa16.mtx": (24, 81),
    "formats/cover.mtx": (7, 12),
    "formats/full.mtx": (3, 9),
    "formats/full_symmetric.mtx": (4, 10),
    "formats/karate.mtx": (34, 78),
    "formats/lesmiserables.gml": (77, 254),
    "formats/pajek1.net": (10, 9),
    "formats/pajek_arcslist.net": (18, 55),
    "formats/utf8_with_bom.net": (10, 6),
    "formats/test.graphml": (6, 7),
    "formats/graphml-yed.xml": (3, 2),
    "formats/screamingfrog-all_inlinks.csv": (58, 1463),
}


class PublicData(support.Case):
    def test_counts(self):
        for name, counts in COUNTS.items():
            path = data(name)
            with self.subTest(name):
                graph = self.json("rank", path, "--solver", "power", "--steps", 1)["graph"]
                self.assertEqual((graph["nodes"], graph["links"]), counts)

    def test_refusals(self):
        self.refused("rank", data("formats/lp_afiro.mtx"), saying="not square")
        self.refused("rank", data("formats/west0067.mtx"), saying="negative")
        self.refused("rank", data("formats/skew_fp64.mtx"), saying="negative")

    def test_harvard_in_both_forms(self):
        moler = self.scores(data("harvard500.mat"))
        self.assertAlmostEqual(moler["http://www.harvard.edu"], 0.082343, delta=1e-6)
        names = data("harvard500-urls.txt")
        self.assert_scores(
            self.scores(data("Harvard500.mtx"), "--transpose", "--nodes", names), moler
        )

    def test_damaged_matlab_file(self):
        whole = data("harvard500.mat").read_bytes()
        for size in (130, 200, 5000, 30000, len(whole) - 9):
            with self.subTest(size):
                self.refused("rank", self.write("cut.mat", whole[:size]), saying="truncated")

    def test_ldbc(self):
        adjacency = ["--input", "adjacency"]
        for graph, output, steps, options in (
            ("dir-input", "dir-output", 14, adjacency),
            ("undir-input", "undir-output", 26, [*adjacency, "--undirected"]),
            ("example-directed.e", "example-directed-PR", 2, []),
            ("example-undirected.e", "example-undirected-PR", 2, ["--undirected"]),
        ):
            path = data(f"ldbc/{graph}")
            nodes = ["--nodes", path.with_suffix(".v")] if path.suffix else []
            expected = dict(map(str.split, data(f"ldbc/{output}").read_text().splitlines()))
            power = ["--solver", "power", "--steps", steps, "--weights", "ignore"]
            scores = self.scores(path, *power, *options, *nodes)
            self.assertEqual(scores.keys(), expected.keys())
            for node, score in expected.items():
                self.assertAlmostEqual(scores[node] / float(score), 1, delta=1e-4, msg=graph)


if __name__ == "__main__":
    support.main()
