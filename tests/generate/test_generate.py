"""perron generate: each kind has the shape that it is named for, and reads back."""

from collections import Counter

import support

KINDS = [
    "web",
    "rmat",
    "random",
    "attachment",
    "grid",
    "road",
    "path",
    "cycle",
    "star",
    "components",
]


class Generate(support.Case):
    def links(self, kind, nodes, *options):
        head, *lines = self.perron("generate", kind, "--nodes", nodes, *options).stdout.splitlines()
        self.assertEqual(head, f"{nodes} {len(lines)}")
        return [tuple(map(int, line.split())) for line in lines]

    def test_fixed_shapes(self):
        self.assertEqual(self.links("path", 3), [(0, 1), (1, 2)])
        self.assertEqual(self.links("cycle", 3), [(0, 1), (1, 2), (2, 0)])
        self.assertCountEqual(self.links("star", 3), [(0, 1), (1, 0), (0, 2), (2, 0)])
        square = [(0, 1), (0, 2), (1, 3), (2, 3)]
        self.assertCountEqual(self.links("grid", 4), square + [(b, a) for a, b in square])

    def test_attachment_is_acyclic_and_favours_hubs(self):
        links = self.links("attachment", 2000, "--degree", 3)
        self.assertEqual(len(links), 3 * 1999)
        self.assertTrue(all(target < source for source, target in links))
        # Attaching uniformly would give the oldest node about 3 ln 2000 = 23 links.
        self.assertGreater(Counter(target for _, target in links)[0], 100)

    def test_roads_are_symmetric_with_their_weights(self):
        links = self.links("road", 400, "--weighted", "--shuffle")
        self.assertCountEqual(links, [(b, a, weight) for a, b, weight in links])
        self.assertGreater(len({weight for _, _, weight in links}), 50)

    def test_the_seed_decides(self):
        first = self.links("web", 300, "--seed", 1)
        self.assertEqual(first, self.links("web", 300, "--seed", 1))
        self.assertNotEqual(first, self.links("web", 300, "--seed", 2))

    def test_shuffling_only_renumbers(self):
        self.assertNotEqual(self.links("rmat", 200), self.links("rmat", 200, "--shuffle"))
        scores = []
        for options in ([], ["--shuffle"]):
            self.perron("generate", "rmat", "--nodes", 200, *options, "-o", "graph.txt")
            scores.append(dict(enumerate(sorted(self.scores("graph.txt").values()))))
        self.assert_scores(*scores, tolerance=2e-10)

    def test_every_kind_reads_back(self):
        for kind in KINDS:
            for nodes, options in [(3, []), (97, []), (97, ["--weighted"]), (97, ["--shuffle"])]:
                with self.subTest(kind=kind, nodes=nodes, options=options):
                    distinct = {link[:2] for link in self.links(kind, nodes, *options)}
                    self.perron("generate", kind, "--nodes", nodes, *options, "-o", "graph.txt")
                    read = self.json("rank", "graph.txt")["graph"]
                    self.assertEqual((read["nodes"], read["links"]), (nodes, len(distinct)))

    def test_bad_recipes(self):
        self.refused("generate", "torus", saying="no kind of graph called 'torus'", status=2)
        self.refused("generate", "path", "--degree", 3, saying="set by its shape", status=2)
        self.refused("generate", "web", "--nodes", 0, saying="--nodes", status=2)

    def test_a_full_disk_is_an_error(self):
        self.refused("generate", "web", "-o", "/dev/full", saying="No space")


if __name__ == "__main__":
    support.main()
