"""The built-in examples have the scores that are known for them."""

import support


def named(nodes, scores):
    return dict(zip(nodes, scores, strict=True))


KNOWN = {
    "three-node": {"1": 686 / 1769, "2": 380 / 1769, "3": 703 / 1769},
    "six-node": named("ABCDEF", [0.148656, 0.088179, 0.290955, 0.186132, 0.183212, 0.102865]),
    "four-node": {"A": 0.379734, "B": 0.198887, "C": 0.383879, "D": 0.0375},
    "dangling": {"A": 0.184417, "B": 0.341171, "C": 0.474412},
}


class Examples(support.Case):
    def test_small_graphs(self):
        for name, scores in KNOWN.items():
            with self.subTest(name):
                self.assert_scores(self.scores(f"example:{name}"), scores, 5e-7)

    def test_tiny_web(self):
        scores = named("123456", [0.3210, 0.1705, 0.1066, 0.1368, 0.0643, 0.2007])
        self.assert_scores(self.scores("example:tiny-web"), scores, 5e-5)

    def test_eight_pages(self):
        scores = [0.130883, 0.048432, 0.145331, 0.033987, 0.166955, 0.203399, 0.053778, 0.217234]
        pages = [f"W{k}" for k in range(1, 9)]
        self.assert_scores(self.scores("example:eight-pages"), named(pages, scores), 5e-7)

    def test_the_farm_outranks_the_honest_leader(self):
        top = self.json("rank", "example:link-farm", "--top", 2)["ranks"]
        self.assert_scores(
            {row["node"]: row["score"] for row in top}, {"S": 0.283784, "C": 0.153551}, 5e-7
        )

    def test_campus_is_shaped_like_a_crawl(self):
        result = self.json("rank", "example:campus", "--all")
        self.assertEqual(result["graph"]["nodes"], 500)
        self.assertEqual(result["graph"]["dangling"], 125)
        self.assertAlmostEqual(result["graph"]["links"], 2600, delta=50)
        self.assertEqual(result["ranks"][0]["node"], "http://www.campus.example/")
        for row in result["ranks"]:
            self.assertRegex(row["node"], r"^http://[a-z]+\.campus\.example/")

    def test_campus_is_reached_from_its_home_page(self):
        scores = self.scores("example:campus", "--from", "http://www.campus.example/")
        self.assertGreater(min(scores.values()), 1e-9)

    def test_campus_has_closed_groups(self):
        self.refused("rank", "example:campus", "--alpha", 1, saying="3 closed classes")

    def test_reading_options_apply(self):
        backwards = self.scores("example:dangling", "--transpose")
        self.assert_scores(backwards, named("CBA", KNOWN["dangling"].values()), 5e-7)

    def test_a_wrong_name_lists_the_right_ones(self):
        self.refused("rank", "example:seven-node", saying="three-node, six-node")


if __name__ == "__main__":
    support.main()
