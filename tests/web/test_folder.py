"""perron crawl DIR, on HTML pages and on text pages."""

import os

import sites
from sites import page

import support


class Folder(sites.Case):
    def read(self, *options):
        return self.json("crawl", "pages", "-o", "site.db", *options)

    def test_links_resolve_as_if_the_folder_were_served(self):
        other = self.serve()
        self.write("pages/index.html", page("sub/", "a%20b.html?x#y", "gone.html", other.url))
        self.write("pages/a b.html", page("sub", "/", "notes.txt"))
        self.write("pages/sub/index.html", page("../é%23.HTM", "/a b.html"))
        self.write("pages/é#.HTM", page("index.html", head="<base href=sub/>"))
        self.write("pages/orphan.html", "nothing links here")
        self.write("pages/notes.txt", "a download")
        self.write("pages/.git/hidden.html", "hidden")
        summary = self.read()
        self.assertEqual([summary[key] for key in ("pages", "failures", "outside")], [5, 1, 1])
        self.assertEqual(other.requests, [])
        expected = {
            "index.html": (1, 2),
            "a b.html": (2, 2),
            "sub/index.html": (3, 2),
            "é#.HTM": (1, 1),
            "orphan.html": (0, 0),
        }
        self.assertEqual(self.degrees(), expected)
        self.assertEqual(self.degrees(graph="pages"), expected)

    def test_it_stays_in_its_folder(self):
        secret = self.write("pages-private/secret.html", "secret")
        ways = ["../pages-private/secret.html", "..%2Fpages-private%2Fsecret.html", "link.html"]
        self.write("pages/index.html", page(*ways, secret, secret.as_uri(), "door/secret.html"))
        (self.folder / "pages/link.html").symlink_to(secret)
        (self.folder / "pages/door").symlink_to(secret.parent)
        (self.folder / "pages/loop").symlink_to(".")
        (self.folder / "pages/alias.html").symlink_to("index.html")
        os.mkfifo(self.folder / "pages/pipe.html")
        self.read()
        self.read("--retry")
        self.assertEqual(self.degrees().keys(), {"index.html", "alias.html"})

    def test_text_pages_as_people_save_them(self):
        self.write("pages/1.txt", "\ufeffred\r\n  LINKS: 2.txt,3 2\r\ngreen\r\n")
        self.write("pages/2.txt", "links:3\nblue".encode("utf-16"))
        self.write("pages/3.TXT", "more links: here\nlinks: 1\nlinks: nowhere")
        self.assertEqual(self.read()["failures"], 1)
        texts = [("1", "red green"), ("2", "blue"), ("3", "more links: here")]
        self.assertEqual(self.sql("SELECT title, text FROM pages"), texts)
        exact = {"1": 686 / 1769, "2": 380 / 1769, "3": 703 / 1769}
        self.assert_scores(self.scores("site.db"), exact)
        self.assert_scores(
            self.scores("site.db", "--duplicates", "count"),
            self.scores("-", "--duplicates", "count", stdin="1 2\n1 3\n1 2\n2 3\n3 1\n"),
        )

    def test_a_crawl_goes_on_unless_the_folder_has_changed(self):
        for k in range(120):
            self.write(f"pages/{k}.txt", f"old\nlinks: {(k + 1) % 120}")
        self.assertEqual(self.read("--max-pages", 5)["frontier"], 115)
        self.assertEqual(self.read()["links"], 120)
        self.write("pages/7.txt", "new")
        self.assertEqual(self.read()["links"], 119)
        self.assertEqual(self.json("search", "site.db", "old")["matches"], 119)

    def test_a_page_past_the_limit_fails_alone(self):
        self.write("pages/a.html", "a")
        self.write("pages/big.html", b" " * ((10 << 20) + 1))
        result = self.perron("crawl", "pages", "-o", "site.db")
        self.assertIn("big.html: larger than 10 MiB", result.stderr)
        self.assertEqual(self.degrees().keys(), {"a.html"})

    def test_a_folder_without_pages(self):
        self.write("pages/photo.jpg", "")
        self.refused("crawl", "pages", "-o", "site.db", saying="holds no pages")
        self.assertFalse((self.folder / "site.db").exists())


support.main()
