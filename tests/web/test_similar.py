"""perron similar, and merging duplicates."""

import hashlib
import math
import random
import statistics

import sites
from sites import page

import support


def shingles(words):
    return set(zip(words, words[1:], words[2:], strict=False))


def jaccard(a, b):
    return len(shingles(a) & shingles(b)) / len(shingles(a) | shingles(b))


class Similar(sites.Case):
    def setUp(self):
        super().setUp()
        self.chance = random.Random(1)

    def words(self, count):
        return [f"w{self.chance.randrange(10**6)}" for _ in range(count)]

    def edit(self, words, changes):
        changed = list(words)
        for place in self.chance.sample(range(len(words)), changes):
            changed[place] = self.words(1)[0]
        return changed

    def groups(self, *options):
        groups = {}
        for row in self.json("similar", "pages", *options)["duplicates"]:
            groups.setdefault(row["group"], []).append(row["page"])
        return list(groups.values())

    def test_the_measures_agree_with_their_definitions(self):
        original = self.words(400)
        texts = {f"{k}.txt": self.edit(original, 4 * k) for k in range(25)}
        paths = [self.write(name, " ".join(words)) for name, words in texts.items()]
        result = self.json("similar", *texts)
        for path, row in zip(paths, result["files"], strict=True):
            self.assertEqual(row["sha256"], hashlib.sha256(path.read_bytes()).hexdigest())
            self.assertEqual(row["shingles"], 398)
        simhash = {row["file"]: int(row["simhash"], 16) for row in result["files"]}
        surprises = []
        for pair in result["pairs"]:
            a, b, bits = pair["first"], pair["second"], pair["simhash_distance"]
            exact = jaccard(texts[a], texts[b])
            self.assertEqual(pair["jaccard"], exact)
            self.assertEqual(pair["kind"], "near" if exact >= 0.8 else "different")
            self.assertAlmostEqual(pair["minhash"], exact, delta=4 * math.sqrt(0.25 / 128))
            self.assertEqual(bits, (simhash[a] ^ simhash[b]).bit_count())
            # A bit differs with probability angle / pi, where the sets' cosine is 2J / (1 + J).
            surprises.append(bits - 64 * math.acos(2 * exact / (1 + exact)) / math.pi)
        self.assertLess(abs(statistics.mean(surprises)), 5)

    def test_what_counts_as_the_same_words(self):
        self.write("a.txt", "The café is open late")
        self.write("b.html", "<p>the <b>CAFE</b>, is<p>open late!<script>x</script>")
        self.write("copy.txt", "The café is open late")
        for name, text in {"empty": "", "dots": "...", "hi": "hi", "Hi": "Hi!", "ho": "ho"}.items():
            self.write(name + f"-{len(text)}", text)
        for first, second, kind, exact in [
            ("a.txt", "b.html", "near", 1),
            ("a.txt", "copy.txt", "exact", 1),
            ("empty-0", "empty-0", "exact", 1),
            ("empty-0", "dots-3", "different", 0),
            ("hi-2", "Hi-3", "near", 1),
            ("hi-2", "ho-2", "different", 0),
        ]:
            (pair,) = self.json("similar", first, second)["pairs"]
            self.assertEqual((pair["kind"], pair["jaccard"], pair["minhash"]), (kind, exact, exact))

    def test_banding_finds_what_all_pairs_would(self):
        template = self.words(100)
        exact = {}
        for k in range(300):
            original = template + self.words(100)
            copy = self.edit(original, 1 + k % 20)
            self.write(f"pages/a{k}.txt", " ".join(original))
            self.write(f"pages/b{k}.txt", " ".join(copy))
            exact[f"a{k}", f"b{k}"] = jaccard(original, copy)
        for threshold in [0.6, 0.8, 0.95]:
            found = {tuple(group) for group in self.groups("--threshold", threshold)}
            expected = {pair for pair, value in exact.items() if value >= threshold}
            self.assertLessEqual(found, expected)
            self.assertGreaterEqual(len(found), 0.99 * len(expected))

    def test_small_changes_do_not_chain(self):
        words = self.words(120)
        for k in range(4):
            self.write(f"pages/{k}.txt", " ".join(words[7 * k : 7 * k + 99]))
        self.assertEqual(self.groups(), [["0", "1"], ["2", "3"]])

    def test_merging_joins_the_links_of_a_group(self):
        words = self.words(100)
        copied = page("/near", "/end", text=" ".join(words))
        near = page("/", text=" ".join([*words, "more"]))
        site = self.serve({"/": page("/a", "/copy"), "/a": copied, "/copy": copied})
        site.routes |= {"/near": near, "/end": ""}
        summary = self.crawl(site, "--merge-duplicates")
        self.assertEqual(
            [(row["page"].removeprefix(site.url), row["kind"]) for row in summary["duplicates"]],
            [("/a", "first"), ("/copy", "exact"), ("/near", "near")],
        )
        self.assertEqual((summary["duplicate_groups"], len(summary["ranks"])), (1, 3))
        self.assertEqual(len(self.degrees()), 5)
        self.assertEqual(
            self.degrees("--merge-duplicates", prefix=site.url),
            {"/": (1, 1), "/a": (1, 2), "/end": (1, 0)},
        )

    def test_refusals(self):
        self.write("a.txt", "a")
        self.refused("similar", "a.txt", "b.txt", saying="b.txt: No such file")
        self.refused("similar", "a.txt", saying="two or more files")
        self.refused("similar", "a.txt", "a.txt", "--threshold", 0.2, saying="0.5", status=2)


support.main()
