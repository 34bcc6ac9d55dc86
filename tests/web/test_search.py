"""perron search."""

import contextlib
import math
import random
import sqlite3

import sites
from sites import page

import support

EXAMPLE = "example:eight-pages"


class Search(sites.Case):
    def found(self, *arguments):
        results = self.json("search", "--all", *arguments)["results"]
        scores = [hit["score"] for hit in results]
        self.assertEqual([round(s, 7) for s in scores], sorted(round(s, 7) for s in scores)[::-1])
        return {hit["page"]: hit["score"] for hit in results}

    def test_eight_pages_by_subgraph(self):
        for word, scores in {
            "movies": {"W5": 0.470608, "W2": 0.254383, "W4": 0.137504, "W6": 0.137504},
            "food": {"W3": 0.432749, "W1": 0.333333, "W5": 0.233918},
            "clothes": {"W8": 0.449765, "W6": 0.419800, "W1": 0.065217, "W3": 0.065217},
        }.items():
            self.assert_scores(self.found(EXAMPLE, word, "--by", "subgraph"), scores, 5e-7)
        rows = self.csv("search", EXAMPLE, "movies", "--by", "subgraph")
        self.assertEqual([row["rank"] for row in rows], ["1", "2", "3", "3"])

    def test_eight_pages_by_pagerank_as_an_example_and_as_a_folder(self):
        scores = {"W6": 0.203399, "W5": 0.166955, "W2": 0.048432, "W4": 0.033987}
        for site in [EXAMPLE, support.ROOT / "experiments/examples/eight-pages"]:
            self.assert_scores(self.found(site, "movies", "--by", "pagerank"), scores, 5e-7)

    def test_all_words_or_any(self):
        self.assertEqual(self.found(EXAMPLE, "food", "clothes").keys(), {"W1", "W3"})
        self.assertEqual(
            self.found(EXAMPLE, "news zebra animals", "--any").keys(), {"W1", "W2", "W5", "W7"}
        )
        self.assertEqual(self.found(EXAMPLE, "food", "zebra", "--by", "subgraph"), {})

    def test_text_is_bm25(self):
        chance = random.Random(1)
        pages = {}
        for k in range(40):
            title = chance.choices("abcdefgh", k=2)
            text = chance.choices("abcdefgh", [20, 9, 5, 3, 2, 1, 1, 1], k=chance.randrange(60))
            pages[f"{k}.html"] = title, text
            self.write(f"pages/{k}.html", f"<title>{' '.join(title)}</title>{' '.join(text)}")
        mean = sum(len(title + text) for title, text in pages.values()) / len(pages)
        expected = {}
        for word in "ag":
            holders = {name: parts for name, parts in pages.items() if word in parts[0] + parts[1]}
            idf = math.log(1 + (len(pages) - len(holders) + 0.5) / (len(holders) + 0.5))
            for name, (title, text) in holders.items():
                f = 10 * title.count(word) + text.count(word)
                gain = idf * f * 2.2 / (f + 1.2 * (0.25 + 0.75 * len(title + text) / mean))
                expected[name] = expected.get(name, 0) + gain
        self.perron("crawl", "pages", "-o", "site.db")
        self.assert_scores(self.found("site.db", "a", "g", "A", "--any", "--by", "text"), expected)
        both = {name: expected[name] for name, (t, x) in pages.items() if {"a", "g"} <= {*t, *x}}
        self.assert_scores(self.found("site.db", "a g", "--by", "text"), both)
        self.assertEqual(len(self.json("search", "site.db", "a")["results"]), 10)

    def test_fame_breaks_a_tie_but_does_not_beat_relevance(self):
        filler = "and so on " * 10
        self.write("pages/famous.html", page("known.html", text="eigenvalue " + filler))
        self.write("pages/a-obscure.html", page(text="eigenvalue " * 3 + filler))
        self.write("pages/known.html", page("famous.html", text="eigenvalue " * 3 + filler))
        for k in range(50):
            self.write(f"pages/{k}.html", page("famous.html", text=filler))
        self.assertEqual(
            next(iter(self.found("pages", "eigenvalue", "--by=pagerank"))), "famous.html"
        )
        results = self.json("search", "pages", "eigenvalue")["results"]
        order = [hit["page"] for hit in results]
        self.assertEqual(order, ["known.html", "a-obscure.html", "famous.html"])
        for hit in results:
            boost = 1 + 0.25 * hit["pagerank"] / (hit["pagerank"] + 1 / 53)
            self.assertAlmostEqual(hit["boost"], boost)
            self.assertAlmostEqual(hit["score"], hit["text"] * boost)

    def test_any_query_is_just_words(self):
        self.write("pages/a.txt", "Page-Rank in C++ is not near the Café's title, or so")
        self.write("pages/b.txt", "nothing")
        for query in [
            *("page-rank", "c++", '"page', "NOT rank", "NEAR(page rank)", "title:rank", "rank*"),
            *("-rank", "^rank", "page OR c", "cafe's", "CAFÉ", "');--rank", "{rank}", b"rank \xff"),
        ]:
            result = self.perron("search", "pages", "--", query)
            self.assertIn("1 of 2 pages match", result.stderr, query)
        for query in ["", '"', "+++", "ran", "rank OR nothing"]:
            self.assertEqual(self.found("pages", query), {}, query)
        self.refused("search", "pages", *range(65), saying="at most 64 words")

    def test_the_snippet_shows_the_words_together(self):
        filler = "été " * 100
        text = f"sparse {filler}a sparse Matrix is stored {filler}"
        self.write("pages/a.html", f"<title>Notes\x1b[2J</title>{text}")
        (hit,) = self.json("search", "pages", "matrix", "sparse")["results"]
        self.assertRegex(hit["snippet"], r"^… (été )+a sparse Matrix is stored (été )+…$")
        self.assertLess(len(hit["snippet"]), 170)
        shown = self.perron("search", "pages", "matrix", "sparse").stdout
        for part in ["Notes [2J", "a.html", hit["snippet"], "text", "boost", "pagerank 1"]:
            self.assertIn(part, shown)

    def test_scores_follow_a_crawl_that_goes_on(self):
        site = self.serve({"/": page("/a", text="word"), "/a": page("/", text="word")})
        self.crawl(site, "--max-pages", 1)
        self.assert_scores(self.found("site.db", "word", "--by=pagerank"), {site.url + "/": 1})
        self.crawl(site)
        both = {site.url + "/": 0.5, site.url + "/a": 0.5}
        self.assert_scores(self.found("site.db", "word", "--by=pagerank"), both)

    def test_subgraph_with_and_without_the_cache(self):
        self.write("pages/a.html", page("b.html", "c.html", "gone.html", text="word"))
        self.write("pages/b.html", page("a.html", "b.html", "c.html", text="word"))
        self.write("pages/c.html", page("a.html", text="other"))
        self.perron("crawl", "pages", "-o", "site.db")
        # Only a → b, b → a and b → b remain, so a = 0.075 + 0.425 (1 − a).
        expected = {"b.html": 1 - 0.5 / 1.425, "a.html": 0.5 / 1.425}
        self.assert_scores(self.found("site.db", "word", "--by=subgraph"), expected)
        with contextlib.closing(sqlite3.connect(self.folder / "site.db")) as site, site:
            site.execute("UPDATE cache SET value = x'7f7f7f7f' WHERE name LIKE 'links%'")
        self.refused("search", "site.db", "word", "--by=subgraph", saying="damaged")
        with contextlib.closing(sqlite3.connect(self.folder / "site.db")) as site, site:
            site.execute("DELETE FROM cache WHERE name LIKE 'links%'")
        self.assert_scores(self.found("site.db", "word", "--by=subgraph"), expected)

    def test_refusals(self):
        self.refused("search", "none.db", "word", saying="No such file")
        self.assertFalse((self.folder / "none.db").exists())
        self.refused("search", self.write("edges.txt", "a b"), "a", saying="perron crawl")
        self.refused("search", "example:three-node", "word", saying="no text")


support.main()
