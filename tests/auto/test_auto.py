"""auto's own short cuts, on graphs built to reach them. A fault in one would still be caught by the
bound, and mended by a second round or more passes: so these tests count those too."""

import random

import support


def site_with_a_menu(weighted, self_loops):
    """Six menu pages have the same 20,000 links in, some of them from another component."""
    draw = random.Random(1)
    lines = []
    for page in range(20_000):
        weight = f" {draw.randint(1, 9)}" if weighted else ""
        targets = [item for item in range(6) if self_loops or item != page]
        targets += [child for child in range(4 * page + 6, 4 * page + 10) if child < 19_000]
        lines += [f"{page} {target}{weight}\n" for target in targets]
    return "".join(lines)


class Auto(support.Case):
    def check(self, path, most_passes, *options):
        expected = self.scores(path, "--solver", "power", *options)
        for threads in (1, 3):
            with self.subTest(threads=threads):
                run = self.json("rank", path, "--all", "--threads", threads, *options)
                scores = {row["node"]: row["score"] for row in run["ranks"]}
                self.assert_scores(scores, expected, tolerance=2e-10)
                self.assertEqual(run["iterations"], 1)
                self.assertLessEqual(run["passes"], most_passes)

    def generate(self, kind, nodes, *options):
        self.perron("generate", kind, "--nodes", nodes, *options, "-o", "graph.txt")
        return "graph.txt"

    def test_rows_that_share_a_sum(self):
        for weighted, self_loops in [(False, True), (True, True), (False, False)]:
            with self.subTest(weighted=weighted, self_loops=self_loops):
                self.check(self.write("menu.txt", site_with_a_menu(weighted, self_loops)), 25)

    def test_rows_that_are_nearly_the_same(self):
        # Cliques without self-loops, with stray links. The second half feeds the first.
        draw = random.Random(2)
        links = []
        for first in range(0, 4_000, 80):
            site = range(first, first + 80)
            links += [(i, j) for i in site for j in site if i != j and draw.random() < 0.995]
            links += [(i, first // 2 + i % 3) for i in site[:40]]
        path = self.write("sites.txt", "".join(f"{i} {j}\n" for i, j in links))
        self.check(path, 45)
        self.check(path, 30, "--from", 3_999)

    def test_links_that_all_flow_one_way_take_one_pass(self):
        self.check(self.generate("attachment", 5_000), 1)
        self.check("graph.txt", 1, "--transpose")
        loops = "".join(f"{i} {i + 1}\n{i} {i - i % 2 + 1}\n" for i in range(200))
        self.check(self.write("loops.txt", loops), 1)
        self.check("loops.txt", 1, "--transpose")

    def test_a_shuffled_graph_without_cycles_takes_one_pass(self):
        self.check(self.generate("attachment", 5_000, "--shuffle", "--weighted"), 1)
        self.check(self.generate("attachment", 5_000, "--shuffle"), 1, "--from", 11)
        self.check(self.generate("path", 120_000, "--shuffle"), 1)

    def test_a_cycle_that_the_probe_misses(self):
        draw = random.Random(4)
        name = draw.sample(range(5_000), 5_000)
        cites = [(name[i], name[draw.randrange(i)]) for i in range(1, 5_000) for _ in range(3)]
        for cycle in ([(name[4_000], name[4_000])], [(name[0], name[1])]):
            with self.subTest(cycle=cycle):
                text = "".join(f"{i} {j}\n" for i, j in cites + cycle)
                self.check(self.write("cites.txt", text), 40)

    def test_a_breadth_first_crawl(self):
        # Page p finds pages 3p + 1 to 3p + 3, which link back to it, and some to the home page.
        links = [(i // 3, i + 1) for i in range(30_000)]
        links += [(i + 1, i // 3) for i in range(30_000) if i % 5]
        links += [(i, 0) for i in range(7, 30_000, 90)]
        self.check(self.write("crawl.txt", "".join(f"{i} {j}\n" for i, j in links)), 45)

    def test_weights_beyond_the_range_of_floats(self):
        draw = random.Random(3)
        links = (f"{i} {draw.randrange(900)} 1e{i % 7 * 20 - 60}\n" for i in [*range(900)] * 6)
        self.check(self.write("wide.txt", "".join(links)), 25)

    def test_pieces_with_a_halo(self):
        self.check(self.generate("grid", 22_500, "--weighted"), 45)

    def test_tangled_pieces_keep_their_mass_at_high_damping(self):
        self.check(self.generate("random", 20_000), 30, "--alpha", 0.99)

    def test_without_the_search(self):
        self.check(self.generate("web", 10_000), 22, "--alpha", 0.5)

    def test_a_long_cycle_is_swept_in_its_order(self):
        # The error dies away over 2,750 nodes, which is 230 sweeps at the usual 12 a sweep.
        self.check(self.generate("cycle", 5_000, "--shuffle"), 40, "--alpha", 0.99, "--from", 7)

    def test_a_start_far_above_what_enters_a_block(self):
        ring = "".join(f"{i} {(i + 1) % 41} 1e-100\n{i} 98 1e-101\n" for i in range(41))
        self.write("start.txt", "".join(f"{i} 1\n" for i in range(41)))
        graph = self.write("ring.txt", ring + "99 99 1\n99 0 1e-250\n")
        scores = self.scores(graph, "--from", 99, "--start", "start.txt")
        self.assertTrue(0.8e-250 < scores["0"] < 1e-248, scores["0"])

    def test_a_weighted_path_at_alpha_next_to_one_is_rescued(self):
        draw = random.Random(1)
        ends = [pair for i in range(399) for pair in ((i, i + 1), (i + 1, i))]
        path = self.write("path.txt", "".join(f"{i} {j} {draw.randint(1, 99)}\n" for i, j in ends))
        for options in (["--alpha", 0.999999], ["--alpha", 0.999999, "--from", 7]):
            with self.subTest(options=options):
                expected = self.scores(path, "--solver", "dense-lu", *options)
                self.assert_scores(self.scores(path, *options), expected, tolerance=1e-8)

    def test_two_solves_reach_the_finest_default_tolerance(self):
        # Each solve gets half of it, which is less than the allowance for rounding.
        problem = ["--alpha", 0.999999, "--from", 0, "--dangling", "uniform"]
        for seed in (53, 70, 79):
            pick = random.Random(seed).randrange
            links = (f"{pick(60)} {pick(70)} {pick(1, 10)}e{pick(-8, 9)}\n" for _ in range(280))
            graph = self.write("graph.txt", "".join(links))
            for solver in ("auto", "gauss-seidel"):
                with self.subTest(seed=seed, solver=solver):
                    run = self.json("rank", graph, "--solver", solver, *problem)
                    self.assertEqual(run["status"], "converged")


if __name__ == "__main__":
    support.main()
