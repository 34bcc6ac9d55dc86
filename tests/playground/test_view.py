"""perron view, as far as it can be checked without a browser."""

import json
import re

import support


class View(support.Case):
    def setUp(self):
        super().setUp()
        result = self.perron("view", status=None)
        if "no playground" in result.stderr:
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn("wasi-libc", result.stderr)
            self.skipTest("this build has no playground")

    def scenes(self, *arguments, **options):
        page = self.perron("view", *arguments, **options).stdout
        return json.loads(re.search(r'<script id="scenes"[^>]*>(.*?)</script', page, re.DOTALL)[1])

    def test_it_opens_on_six_node_and_has_each_example_once(self):
        titles = [scene["title"] for scene in self.scenes()]
        self.assertEqual(titles[0], "six-node")
        listed = [next(iter(row.values())) for row in self.csv("examples")]
        self.assertCountEqual(titles, [name.removeprefix("example:") for name in listed])

    def test_the_page_is_under_a_megabyte(self):
        self.perron("view", "example:campus", "-o", "page.html")
        self.assertLess((self.folder / "page.html").stat().st_size, 1e6)

    def test_labels_cannot_end_the_script_and_the_path_stays_private(self):
        path = self.write("private/links.txt", "</script> <!--<script>\n")
        scene = self.scenes(path)[0]
        self.assertEqual(scene["names"], ["</script>", "<!--<script>"])
        self.assertEqual(scene["title"], "links.txt")

    def test_a_big_graph_is_cut_to_its_top(self):
        text = "".join(f"{k} {k // 2}\n" for k in range(1, 1001))
        scene = self.scenes("-", stdin=text)[0]
        ranks = self.json("rank", "-", "--top", 150, stdin=text)["ranks"]
        self.assertEqual(scene["names"], [row["node"] for row in ranks])
        self.assertEqual(scene["whole"]["nodes"], 1001)
        self.assertEqual(scene["whole"]["standings"][::5], [row["score"] for row in ranks])
        names, links = [int(name) for name in scene["names"]], scene["links"]
        self.assertCountEqual(
            [(names[a], names[b]) for a, b in zip(links[::3], links[1::3], strict=True)],
            [(k, k // 2) for k in names if k and k // 2 in names],
        )

    def test_a_dense_graph_is_cut_to_the_limit_on_links(self):
        text = "".join(f"{a} {b}\n" for a in range(160) for b in range(160))
        scene = self.scenes("-", stdin=text)[0]
        self.assertEqual(len(scene["links"]), 3 * len(scene["names"]) ** 2)
        self.assertTrue(10000 < len(scene["links"]) // 3 <= 20000)

    def test_a_failure_keeps_the_old_page(self):
        page = self.write("page.html", "old")
        self.refused("view", "--from", "Z", "-o", page, saying="--from")
        self.refused("view", "--top", 1001, "-o", page, saying="--top", status=2)
        self.assertEqual(page.read_text(), "old")
        self.refused("view", "-o", "/dev/full", saying="No space left")


if __name__ == "__main__":
    support.main()
