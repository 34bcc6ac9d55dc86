"""Nothing is lost: resuming, files that are not ours, and the stored format."""

import contextlib
import random
import resource
import signal
import sqlite3
import subprocess
import threading
from pathlib import Path

import sites
from sites import after, page, redirect

import support

TABLES = {
    "urls": "*",
    "pages": "id, sha256, words, title, text",
    "links": "*",
    "redirects": "*",
    "cache": "*",
    "words('word7')": "rowid",
}


def tangle():
    """A site of 60 pages, with redirects and broken links."""
    chance = random.Random(1)
    routes = {"/": page("/0", "/1")}
    for k in range(80):
        size = 2000 if k % 5 == 0 else 100  # a large page is parsed on another thread
        text = " ".join(f"word{chance.randrange(5000)}" for _ in range(size))
        links = [f"/{chance.randrange(90)}" for _ in range(5)]
        routes[f"/{k}"] = redirect(links[0]) if k % 4 == 3 else page(*links, text=text)
    return routes


class Resume(sites.Case):
    def contents(self, database):
        self.assertEqual(self.sql("PRAGMA integrity_check", database), [("ok",)])
        return [self.sql(f"SELECT {what} FROM {name}", database) for name, what in TABLES.items()]

    def begin(self, site, path):
        """Starts a crawl, and returns it once it is stuck asking for `path`."""
        reached, release = threading.Event(), threading.Event()
        self.addCleanup(release.set)
        usual = site.routes.get(path, sites.answer(status=404))
        site.routes[path] = after(lambda: (reached.set(), release.wait()), usual)
        line = support.command("crawl", site.url, "-o", "site.db", "--delay", 0)
        process = self.enterContext(subprocess.Popen(line, cwd=self.folder, stderr=subprocess.PIPE))
        self.addCleanup(process.kill)
        self.assertTrue(reached.wait(60))
        site.routes[path] = usual
        return process

    def unbroken(self):
        """A site crawled into whole.db, and its paths in the order of their recording."""
        site = self.serve(tangle())
        self.assertGreater(self.crawl(site, database="whole.db")["pages"], 50)
        rows = self.sql("SELECT url FROM urls ORDER BY turn, hops", "whole.db")
        return site, [url.removeprefix(site.url) for (url,) in rows]

    def test_after_kill_9(self):
        site, paths = self.unbroken()
        for path in [paths[0], *paths[10::15]]:
            process = self.begin(site, path)
            process.kill()
            process.wait()
        self.assertGreater(self.json("search", "site.db", "word7", "word8", "--any")["pages"], 0)
        self.crawl(site)
        self.assertEqual(self.contents("site.db"), self.contents("whole.db"))

    def test_after_ctrl_c_no_recorded_page_is_fetched_again(self):
        site, paths = self.unbroken()
        process = self.begin(site, paths[30])
        process.send_signal(signal.SIGINT)
        self.assertIn(b"the same command resumes", process.communicate()[1])
        self.assertEqual(process.returncode, 1)
        rows = self.sql("SELECT url FROM urls WHERE state != 'queued'")
        recorded = {url.removeprefix(site.url) for (url,) in rows}
        self.assertIn("/", recorded)
        site.requests.clear()
        self.crawl(site)
        self.assertCountEqual(site.paths(), set(paths) - recorded)
        self.assertEqual(self.contents("site.db"), self.contents("whole.db"))

    def test_after_a_full_disk(self):
        site, _ = self.unbroken()
        size = (self.folder / "whole.db").stat().st_size
        for limit in [0, 5000, size // 4, size // 2, size * 3 // 4]:
            self.refused(
                *("crawl", site.url, "-o", "site.db", "--delay", 0),
                saying="site.db: ",
                preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),
            )
        self.crawl(site)
        self.assertEqual(self.contents("site.db"), self.contents("whole.db"))

    def test_two_crawls_do_not_share_a_file(self):
        site = self.serve({"/": page("/a")})
        self.begin(site, "/a")
        self.refused("crawl", site.url, "-o", "site.db", saying="another crawl")

    def test_other_files_are_left_as_they_are(self):
        site = self.serve({"/": "home"})
        self.crawl(site)
        self.write("notes.db", "my notes")
        self.write("pages/a.html", "a")
        self.sql("CREATE TABLE pages (id)", "other.db")
        for start, name, options, saying in [
            (site.url, "notes.db", [], "not a crawl database"),
            (site.url, "other.db", [], "not a crawl database"),
            (site.url + "/a", "site.db", [], "another site"),
            ("pages", "site.db", [], "another site"),
            (site.url, "site.db", ["--scope", "any"], "another scope"),
            (site.url, "site.db", ["--sort-query"], "other URL options"),
        ]:
            before = (self.folder / name).read_bytes()
            self.refused("crawl", start, "-o", name, *options, saying=saying)
            self.assertEqual((self.folder / name).read_bytes(), before)
        self.refused("rank", "example:three-node", "-o", "site.db", saying="never replaced")
        self.assertEqual(self.sql("SELECT text FROM pages"), [("home",)])
        self.refused("crawl", site.url, "-o", "pages", saying="not a crawl database")
        self.refused("crawl", site.url, "-o", "no/site.db", saying="No such file")

    def test_names_that_sqlite_would_treat_specially(self):
        site = self.serve({"/": "home"})
        for name in [":memory:", "file:a.db?mode=memory"]:
            self.crawl(site, database=name)
            self.assertEqual(self.sql("SELECT text FROM pages", name), [("home",)])


class Format(sites.Case):
    def setUp(self):
        super().setUp()
        with contextlib.closing(sqlite3.connect(self.folder / "site.db")) as connection:
            connection.executescript(Path(__file__).with_name("format-1.sql").read_text())

    def test_format_1_is_read(self):
        home = "http://uni.example/"
        exact = {home: 686 / 1769, home + "maths/": 380 / 1769, home + "library": 703 / 1769}
        self.assert_scores(self.scores("site.db"), exact)
        self.assertEqual(len(self.scores("site.db", "--keep-unfetched")), 7)
        (hit,) = self.json("search", "site.db", "cafe")["results"]
        self.assertEqual((hit["page"], hit["title"]), (home + "library", "Library"))
        self.assertAlmostEqual(hit["pagerank"], 703 / 1769)
        self.assertEqual(self.json("similar", "site.db")["duplicates"], [])

    def test_format_1_is_resumed(self):
        site = self.serve({"/news": page("/library", text="news")})
        self.sql(f"UPDATE urls SET url = replace(url, 'http://uni.example', '{site.url}')")
        self.sql(f"UPDATE crawl SET start = '{site.url}/', began_public = 0")
        self.assertEqual(self.crawl(site)["pages"], 4)
        self.assertEqual(site.paths(), ["/news"])

    def test_a_newer_format_is_refused(self):
        self.sql("PRAGMA user_version = 2")
        before = (self.folder / "site.db").read_bytes()
        self.refused("rank", "site.db", saying="format 2")
        self.refused("search", "site.db", "word", saying="newer Perron")
        self.refused("crawl", self.serve().url, "-o", "site.db", saying="format 2")
        self.assertEqual((self.folder / "site.db").read_bytes(), before)

    def test_damage_is_reported(self):
        self.write("cut.db", (self.folder / "site.db").read_bytes()[:9000])
        self.refused("rank", "cut.db", saying="cut.db")
        self.sql("INSERT INTO links VALUES (1, 99, 1)")
        self.refused("rank", "site.db", saying="damaged")
        self.refused("search", "site.db", "maths", saying="damaged")


support.main()
